"""Opponents, all behind the `Player` protocol."""
