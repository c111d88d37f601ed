"""Players' cards: what each phone is shown, and what it may do, beyond a seat's view and commands."""
