"""Finds puzzles, solves them exactly, and writes them as SGF. Playing one needs none of this."""
