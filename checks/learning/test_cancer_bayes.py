"""Cancer, asbestos and smoking: Bayesian inference."""

from grader import number

test_predictive_roots = number("predictive_roots")
test_predictive_c = number("predictive_c")
