"""One look of a network in plain Python and numpy, which needs nothing compiled."""
