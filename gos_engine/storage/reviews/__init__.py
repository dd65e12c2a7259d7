"""A review written out for people: as an SGF with comments, and as a page to print."""
