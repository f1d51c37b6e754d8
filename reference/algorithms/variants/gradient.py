"""Other answers to `gradient`."""

from grader import right, wrong

right("error", "e0*(-1)^n*(eta*alpha - 1)^n")
wrong(
    "error",
    "Abs(1 - alpha*eta)**n*e0",
    "The error has a sign. What happens to it when a step overshoots the minimum?",
)
wrong("error", "(1 - eta)**n*e0", "The slope of f, and so the step, depends on alpha.")
wrong("error", "(1 + alpha*eta)**n*e0", "This climbs. Descent steps against the slope.")
wrong("error", "(1 - alpha*eta)**(n + 1)*e0", "This is one step ahead. Try n = 0.")

right("converges", "Abs(1 - alpha*eta) < 1")
right("converges", "2 > eta*alpha > 0")
wrong(
    "converges",
    "0 < eta <= 2/alpha",
    "Try the upper end itself. An error that keeps its size does not tend to 0.",
)
wrong(
    "converges",
    "0 < eta < 1/alpha",
    "A step may overshoot the minimum, as long as it lands closer than it started.",
)
wrong("converges", "0 <= eta < 2/alpha", "Try the lower end itself. Does x move at all?")
wrong("converges", "eta < 2/alpha", "Write the lower end of the range too.")
wrong("converges", "0 < eta < 2*alpha", "Does a steeper f allow longer steps, or shorter ones?")

right("best_eta", "alpha**(-1)")
wrong("best_eta", "2/alpha", "The longest step is not the best. How small can one step make e_n?")
wrong("best_eta", "alpha", "Does a steeper f call for longer steps, or shorter ones?")
wrong("best_eta", "1/(2*alpha)", "Check f': the 2 from the square meets the 1/2 in front.")

right("momentum_step", "(1 + beta - alpha*eta)*x - beta*x_prev + alpha*eta*x_star")
wrong(
    "momentum_step",
    "x - eta*alpha*x + beta*(x - x_prev)",
    "The slope of f should vanish at x_star, which need not be 0.",
)
wrong(
    "momentum_step",
    "x - eta*alpha*(x - x_star) - beta*(x - x_prev)",
    "Momentum carries on in the direction of the last step.",
)
wrong(
    "momentum_step",
    "x - eta*(x - x_star) + beta*(x - x_prev)",
    "The slope of f depends on alpha.",
)

right(
    "recursion",
    """
    x_next - x_star
    = x - eta*alpha*(x - x_star) + beta*(x - x_prev) - x_star
    = (e + x_star) - eta*alpha*e + beta*((e + x_star) - (e_prev + x_star)) - x_star
    = (1 - alpha*eta + beta)*e - beta*e_prev
    """,
)
right(
    "recursion",
    """
    (1 - alpha*eta + beta)*e - beta*e_prev
    = (1 - alpha*eta + beta)*(x - x_star) - beta*(x_prev - x_star)
    = (x - alpha*eta*(x - x_star) + beta*(x - x_prev)) - x_star
    = x_next - x_star
    """,
)
wrong(
    "recursion",
    """
    x_next - x_star
    = x - eta*alpha*(x - x_star) + beta*(x - x_prev) - x_star
    = e - eta*alpha*e + beta*(e + e_prev)
    = (1 - alpha*eta + beta)*e - beta*e_prev
    """,
    "Watch the signs when you write x - x_prev in terms of the errors.",
)
wrong(
    "recursion",
    "x_next - x_star = (1 - alpha*eta + beta)*e - beta*e_prev",
    "This restates the claim. Write out the update first.",
)
wrong(
    "recursion",
    """
    x_next - x_star
    = -x_star + x_next
    = e - alpha*eta*e + beta*e - beta*e_prev
    = (1 - alpha*eta + beta)*e - beta*e_prev
    """,
    "None of these lines writes out the update.",
)

right("characteristic", "(c - 1)*(c - beta) + alpha*eta*c")
wrong(
    "characteristic",
    "c**2 - (1 - alpha*eta + beta)*c - beta",
    "Check the sign of the constant term, after everything has moved to one side.",
)
wrong(
    "characteristic",
    "c**2 + (1 - alpha*eta + beta)*c - beta",
    "Terms change their sign when they move to the other side of the equation.",
)
wrong(
    "characteristic",
    "(1 - alpha*eta + beta)*c - beta - c**2",
    "This has the right roots, but the coefficient of c^2 should be 1.",
)

right("rates", [0.333, 0.556])
wrong("rates", (5 / 9, 1 / 3), "The factor with momentum comes first.")
wrong(
    "rates",
    (2 / 3, 5 / 9),
    "The first is a coefficient of the recursion. The factor c solves the quadratic.",
)
wrong(
    "rates",
    (1 / 3, 4 / 9),
    "The second is the share of the error that a step removes, not the share that is left.",
)
