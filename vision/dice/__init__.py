"""Reading dice in one picture."""
