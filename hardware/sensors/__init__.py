"""What every input device has in common, and how their readings are joined."""
