"""Bayesian inference for the Bernoulli model."""

from grader import derivation, formula

SHAPES = {"alpha": "positive", "beta": "positive"}
MODEL = {
    "alpha0": "positive",
    "beta0": "positive",
    "n1": "integer [0, oo)",
    "n0": "integer [0, oo)",
}

test_evidence = formula("evidence", MODEL, without=["Integral"])
test_beta_moment = formula("beta_moment", SHAPES | {"r": "positive"}, without=["Integral"])
test_beta_mean = formula("beta_mean", SHAPES, without=["Gamma", "Integral"])
test_next_two_ones = formula("next_two_ones", MODEL, without=["Integral"])
test_predictive_steps = derivation(
    "predictive_steps",
    "B(alpha0 + n1 + 1, beta0 + n0)/B(alpha0 + n1, beta0 + n0)",
    "(alpha0 + n1)/(alpha0 + beta0 + n1 + n0)",
    MODEL,
)
