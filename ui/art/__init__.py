"""The theme, clay, icons, lettering and sounds, for every front end."""
