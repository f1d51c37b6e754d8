"""The checks of the assignment `probability`."""
