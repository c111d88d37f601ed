"""Setting the table up, step by step, with no screen in sight."""
