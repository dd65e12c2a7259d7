"""Matches of many games between computer players."""
