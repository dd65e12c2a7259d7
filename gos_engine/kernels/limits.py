"""Which boards the search takes. This module does not import numba."""

# Beyond this, a turn buys fewer playouts than there are moves to try. 11^3 and 6^4 are within it.
SEARCH_POINTS = 1400
PLANE_POINTS = 25 * 25
