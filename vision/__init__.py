"""What is in a picture: stillness, dice and figures. It knows no game."""
