"""An autograder for mathematical homework."""
