"""A game with its files and its players: whose turn, thinking, cancelling."""
