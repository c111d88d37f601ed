"""The threads that turn pictures into throws and surveys."""
