"""Making the networks that the search uses. `python -m training --help` says how."""
