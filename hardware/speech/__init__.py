"""Speaking in the computer's own voice."""
