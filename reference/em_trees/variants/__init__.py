"""Typical mistakes with their hints, other right answers, and slow oracles for the checks."""
