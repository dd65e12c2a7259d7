"""Games on disk: the game folder, SGF, nested arrays and SVG."""
