from grader import number

# FORMULAS
test_rates = number("rates")
