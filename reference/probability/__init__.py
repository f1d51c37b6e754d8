"""Probability.

Adapted from Homework 1 of CS 274A, Probabilistic Learning: Theory and Algorithms, winter 2024.

Replace each `...` and each `raise NotImplementedError` with your answer.

- A function gets numpy arrays and must leave them unchanged. It may return arrays or lists. States
  and indices in code count from 0. Results must be right to 1e-6 relative or 1e-9 absolute.
- A function with an argument `rng` takes all its randomness from that numpy Generator.
- A plot is a function that returns its matplotlib Figure. The data count, and the style does not.
- A number must be right to within 0.001. A choice is a letter in quotes, such as `"a"`.
- A formula is a string in the variables that its question lists, such as `"exp(-x**2)/sqrt(pi)"`.
  Write a sum as `Sum(w[k]**2, (k, 1, K))`, with both ends included. A closed form has no `Sum`.
- A derivation is a string in triple quotes. Its first line is the given start, each further line
  begins with `=` and makes one move, and its last line is the given end.
"""

PROBLEMS = [
    "geometric",
    "moments",
    "clt",
    "logistic",
    "mixture",
    "markov",
    "absorbing",
    "graphical",
]
