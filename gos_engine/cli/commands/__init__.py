"""One module a subcommand. Each has a function `command`."""
