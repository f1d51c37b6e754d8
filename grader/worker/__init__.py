"""The side that runs students' code. It never sees the reference, the bank or a verdict."""
