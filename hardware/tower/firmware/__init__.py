"""Programs for the tower itself. They run on MicroPython, and their logic on CPython too."""
