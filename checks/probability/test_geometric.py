from grader import derivation, formula

COIN = {"theta": "(0, 1)"}

test_partial_sum = formula("partial_sum", {**COIN, "n": "integer [1, oo)"}, closed=True)
test_sums_to_one = derivation(
    "sums_to_one", "Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))", "1", COIN
)
test_mean = formula("mean", COIN, closed=True)
test_second_moment = formula("second_moment", COIN, closed=True)
test_variance = formula("variance", COIN, closed=True)
