"""Typical mistakes, other right answers and oracles for the `algorithms` sheet."""
