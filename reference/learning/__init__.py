"""Learning: maximum likelihood and Bayesian inference.

From Series 6 of the course Probabilistic Modelling and Reasoning, spring 2024. The
exercises are adapted from Michael U. Gutmann, "Pen and Paper Exercises in Machine Learning"
(arXiv:2206.13446), licensed under CC BY 4.0. They have been reworded and recast for automatic
grading. A model, graph or table marked "recovered" follows that book.

Put each answer in place of its `...` or its `raise NotImplementedError`.

- A function gets its arrays as numpy arrays and must leave them unchanged. It may return lists,
  tuples or arrays. Indices count from 0. Unless a question says otherwise, a result must be right
  to 1e-6 relative or 1e-9 absolute.
- A number is a constant such as `3/8`, or a tuple of them, right to within 0.001.
- A formula is a string such as `"exp(-a**2)/sqrt(2*pi)"`, in the variables that its question
  lists. `log` is the natural logarithm and `gamma(a)` the Gamma function. Write sums and products
  as `Sum(x[i], (i, 1, n))` and `Product(x[i], (i, 1, n))`. With matrices, `*` is the matrix
  product, `.T` the transpose and `inv(...)` the inverse. Any equal form is right.
- A derivation is a string in triple quotes. Its first line is the start, each later line begins
  with `=`, and its last line is the end. Take any route, and make one move a line.
- A choice is the letter of an option, as a string such as `"e"`.
"""

PROBLEMS = [
    "gaussian_mle",
    "gaussian_posterior",
    "table_mle",
    "cancer_mle",
    "beta_bernoulli",
    "table_bayes",
    "cancer_bayes",
    "chest",
    "factor",
    "ica",
    "ising",
]
