"""Graphical models, exponential families, densities and covariances.

Adapted from Assignment 3 of 10-702, Statistical Machine Learning.
That sheet works in R and cites class notes. Here the work is in Python, and a setting that stands
in for the notes is marked as reconstructed.

How to answer:

- A function gets its arrays as numpy arrays and leaves its arguments unchanged. It may return
  lists, tuples or arrays. Indices and states count from 0. Unless the question says otherwise, a
  result is right to within 1e-6 relative or 1e-9 absolute.
- A formula is a string in the variables that its question lists, such as `"x**2*exp(-x)/2"`. Any
  equal form is right. `log` is the natural logarithm. A sum is `Sum(w[i]**2, (i, 1, N))`, with
  both ends included, and a closed form has no `Sum` or `Product` in it.
- A derivation is a string of several lines. The first is the given start, each further line is
  `=` and the result of one step, and the last is the given end.
- A choice is the letter of one option, such as `"e"`.
"""

PROBLEMS = ["undirected", "expfam", "density", "covariance"]
