"""What the kiosk shows, one screen or sheet to a module."""
