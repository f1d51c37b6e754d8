"""The closed forms of the learning sheet, derived with sympy."""
