"""Claustrophobia!, Rodney Sloan's gnome role-playing game, by its Combat Update. G and GR numbers are in the guide."""
