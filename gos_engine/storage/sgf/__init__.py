"""SGF: bytes to text (encoding), text to nodes (grammar), nodes to a game (reader), and back."""
