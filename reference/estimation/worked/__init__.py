"""The closed forms of the estimation sheet, derived in sympy from their definitions."""
