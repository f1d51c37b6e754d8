"""Worked solutions: sympy derives each closed form from its definition."""
