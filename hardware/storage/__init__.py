"""How matches and small files are kept on disk. The rest of the app uses `hardware.saves` and `hardware.settings`."""
