"""Compiled boards, playouts and search. They propose moves; the rules decide."""
