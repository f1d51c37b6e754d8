"""The checks of the learning sheet."""
