"""The elements that screens are built from."""
