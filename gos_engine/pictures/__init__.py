"""One layout of a board, drawn as text and as SVG. The environments draw it as pixels."""
