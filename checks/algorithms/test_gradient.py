from grader import derivation, formula, number

PLAIN = {"alpha": "positive", "eta": "positive"}
MOMENTUM = {**PLAIN, "beta": "positive"}
ITERATES = {"x": "real", "x_prev": "real", "x_star": "real", **MOMENTUM}

test_error = formula("error", {"e0": "real", **PLAIN, "n": "integer [0, oo)"}, closed=True)
test_converges = formula("converges", {"eta": "real", "alpha": "positive"})
test_best_eta = formula("best_eta", {"alpha": "positive"})
test_momentum_step = formula("momentum_step", ITERATES, closed=True)
test_recursion = derivation(
    "recursion",
    "x_next - x_star",
    "(1 - alpha*eta + beta)*e - beta*e_prev",
    {**ITERATES, "x_next": "= momentum_step", "e": "= x - x_star", "e_prev": "= x_prev - x_star"},
    uses=["momentum_step"],
)
test_characteristic = formula("characteristic", {"c": "real", **MOMENTUM})
test_rates = number("rates")
