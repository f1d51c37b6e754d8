"""Typical mistakes with their hints, other right answers, and the oracles of the checks."""
