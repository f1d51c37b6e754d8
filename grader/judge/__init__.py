"""Deciding marks. Verdicts, points and expected values never leave this side."""
