"""What every game shares: the seats, the bottom bar, a panel for each kind of question, the log and the table."""
