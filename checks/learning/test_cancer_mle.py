"""Cancer, asbestos and smoking: maximum likelihood."""

from grader import number

test_theta_roots = number("theta_roots")
test_theta_c = number("theta_c")
