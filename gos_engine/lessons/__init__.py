"""The course, the puzzles, and anyone's problems: all SGF, all tried in the same way."""
