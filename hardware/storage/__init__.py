"""How matches, settings and the table's set-up are kept on disk."""
