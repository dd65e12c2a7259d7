"""Judging positions: the `Analyst` interface, and those who answer to it."""
