"""The built-in opponent as an engine that speaks version 2 of the Go Text Protocol."""
