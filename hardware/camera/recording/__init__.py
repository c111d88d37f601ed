"""Recordings of throws: the frames around each, kept so that a misread can be replayed."""
