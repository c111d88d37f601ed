"""The screens of Street Fighter."""
