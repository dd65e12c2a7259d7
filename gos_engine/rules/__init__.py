"""What is legal, what is captured and who has won. No I/O."""
