"""Pictures, letters and sounds, made by code. Nothing here needs a window."""
