"""The opponents that need no key and no network connection."""
