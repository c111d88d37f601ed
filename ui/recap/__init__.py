"""A finished match as one self-contained web page."""
