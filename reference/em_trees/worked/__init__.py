"""The closed forms, derived in sympy from the definitions."""
