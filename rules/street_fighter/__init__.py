"""Michael Redford's house rules for Street Fighter: The Storytelling Game."""
