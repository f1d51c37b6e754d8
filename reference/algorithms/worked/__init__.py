"""The closed forms of the `algorithms` sheet, derived in sympy from the definitions."""
