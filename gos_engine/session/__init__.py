"""A game in play (`Table`), and someone looking at it (`Viewer`)."""
