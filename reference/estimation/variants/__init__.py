"""Typical mistakes, other right answers and slow oracles for the estimation sheet."""
