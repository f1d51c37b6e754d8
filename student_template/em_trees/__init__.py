"""EM and tree-dependent distributions.

Adapted from Problem Set 7 of CS446: Machine Learning (University of Illinois at Urbana-Champaign,
spring 2017), by the staff of that course. The questions are reworded, and some ask for code.

Write a formula as a string, using only the variables that its question lists:
`"a**2*log(b[1])/(1 - a)"`. `log` is the natural logarithm. Sums and products include both ends, as
in `Sum(b[k], (k, 1, K))` and `Product(b[k], (k, 1, K))`. Any form with the right value will do.

Write a derivation as a string of several lines. The first is the given start, each later line is
`=` and then one step, and the last is the given end. Write a choice as its letter, such as `"b"`.

A function gets its arrays as numpy arrays and must leave all its arguments unchanged. It may return
lists in place of arrays. Results must be right to a relative 1e-6 or an absolute 1e-9.
"""
