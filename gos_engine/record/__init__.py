"""The record of a game: its tree, cursors in it, and edits that can be taken back. No I/O."""
