"""The checks of the estimation sheet."""
