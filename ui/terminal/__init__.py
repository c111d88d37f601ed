"""The referee in a terminal, for people and for scripts."""
