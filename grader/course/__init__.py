"""A course on disk: its questions, its template and the bank of cases recorded from it."""
