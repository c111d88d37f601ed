"""What `claymaster doctor` finds out about the cameras, the serial ports and the save folder."""
