"""The checks of the `algorithms` sheet."""
