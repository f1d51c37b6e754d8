"""One of each kind."""
