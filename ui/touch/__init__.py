"""The touchscreen: the only part that imports Kivy."""
