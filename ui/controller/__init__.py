"""The app without a screen: the only way from a front end to a match."""
