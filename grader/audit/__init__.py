"""Testing the checks themselves: on right answers, known mistakes, other seeds and mutants."""
