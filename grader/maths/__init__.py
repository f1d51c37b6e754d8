"""Formulas: read as people type them, and compared by evaluation. There is no computer algebra."""
