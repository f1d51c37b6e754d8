r"""How fast gradient descent converges.

The function $f(x) = (\alpha / 2) (x - x_*)^2$, with $\alpha > 0$, has its minimum at $x_*$.
Gradient descent with a step size $\eta > 0$ looks for it by the rule
$x_{n+1} = x_n - \eta f'(x_n)$. The error after $n$ steps is $e_n = x_n - x_*$.

With momentum $\beta > 0$, the term $\beta (x_n - x_{n-1})$ is added to each step.
"""

# (2 points) Without momentum, what is e_n? Write a formula in closed form, in the real initial
# error `e0`, `alpha` > 0, `eta` > 0 and the integer `n` >= 0.
error = ...

# (2 points) Without momentum, for which step sizes does x_n tend to the minimum from every start?
# Write a range of `eta` in terms of `alpha` > 0, with both its lower and its upper end.
converges = ...

# (1 point) Without momentum, which step size converges fastest? Write a formula in `alpha` > 0.
best_eta = ...

# (1 point) With momentum, what is x_(n+1)? Fill in the derivative of this f. Write a formula in
# the real numbers `x` (which is x_n), `x_prev` (which is x_(n-1)) and `x_star` (the minimum), and
# the positive `alpha`, `eta` and `beta`.
momentum_step = ...

# (1 point) Find the recursion that the error obeys with momentum. Beside the variables of
# `momentum_step`, `x_next` is x_(n+1), `e` is `x - x_star` and `e_prev` is `x_prev - x_star`.
# Write a derivation from `x_next - x_star`
# to `(1 - alpha*eta + beta)*e - beta*e_prev`.
recursion = ...

# (1 point) The sequence e_n = c^n e_0 solves that recursion when a certain quadratic in c is
# zero. Write the quadratic, with 1 as the coefficient of c^2 and without "= 0", as a formula in the
# real `c` and the positive `alpha`, `eta` and `beta`.
characteristic = ...

# (2 points) Let alpha = 1 and eta = 4/9. In a solution e_n = c^n e_0, each step multiplies the
# error by c. Give a tuple of two numbers, each right to within 0.001: this factor with momentum
# beta = 1/9, and then the factor for plain gradient descent (beta = 0).
rates = ...
