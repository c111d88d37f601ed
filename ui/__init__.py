"""Everything that faces people: the kiosk, the terminal and the commands."""
