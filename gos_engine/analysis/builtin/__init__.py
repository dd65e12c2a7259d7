"""The built-in search and local reading."""
