"""Rebuilds the weights in `vision/models`. The app never imports this."""
