"""Tablets and phones: a web server for the screen, the camera and the players' cards."""
