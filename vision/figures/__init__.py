"""Finding clay figures on the mat, and measuring between them."""
