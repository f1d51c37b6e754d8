"""Algorithms: sampling, Markov chains, maximum likelihood and optimisation.

The problems are reworded from Assignment 3 of the course CSE 291d, whose sheet names no author.

Replace each `...` and each `raise NotImplementedError` with your answer.

- A function gets numpy arrays and must leave them unchanged. It may return arrays or lists.
  Indices and states in code count from 0. Unless the question says otherwise, a result must be
  right to a relative 1e-6 or an absolute 1e-9.
- A formula is a string such as `"2*a**3/(1 + exp(-b))"`, in the variables that its question lists.
  Any equal form is right. Sums and products are `Sum(term, (k, 1, n))` and
  `Product(term, (k, 1, n))`, with both ends included, and a closed form has neither. A range is a
  chain of inequalities such as `"a <= x < 3*a"`.
- A derivation is a string of several lines in triple quotes. The first line is the start, each
  later one begins with `=` and makes one move, and the last is the end. Any route will do.
- A number is a Python number, and a choice is a letter such as `"e"`.
"""

PROBLEMS = ["stochastic", "markov_power", "chain_mle", "gradient", "newton"]
