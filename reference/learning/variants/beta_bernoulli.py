"""Other answers on Bayesian inference for the Bernoulli model."""

from grader import right, wrong

from .. import beta_bernoulli as model

right(
    "evidence",
    "Gamma(alpha0 + beta0)/Gamma(alpha0 + beta0 + n0 + n1) * Product(alpha0 + k - 1, (k, 1, n1))"
    " * Product(beta0 + k - 1, (k, 1, n0))",
)
right("evidence", "Beta(alpha0 + n1, beta0 + n0)/Beta(alpha0, beta0)")
wrong(
    "evidence",
    "gamma(alpha0 + n1)*gamma(beta0 + n0)/gamma(alpha0 + beta0 + n1 + n0)",
    "With no data the evidence must be 1. The prior has a normalising constant of its own.",
)
wrong(
    "evidence",
    f"gamma(n1 + n0 + 1)/(gamma(n1 + 1)*gamma(n0 + 1)) * {model.evidence}",
    "This counts every order of the bits. The question is about the one order that was observed.",
)
wrong(
    "evidence",
    f"1/({model.evidence})",
    "This exceeds 1. It is the factor by which you multiply, and not the one by which you divide.",
)

right(
    "beta_moment", "(Gamma(r + alpha)/Gamma(alpha)) / (Gamma(r + alpha + beta)/Gamma(alpha+beta))"
)
right("beta_moment", "Beta(alpha + r, beta)/Beta(alpha, beta)")
wrong("beta_moment", "(alpha/(alpha + beta))**r", "The mean of a power is not a power of the mean.")
wrong(
    "beta_moment",
    "gamma(alpha + r)*gamma(beta)/gamma(alpha + beta + r)",
    "As r goes to 0 the moment must go to 1. Did you normalise the density?",
)
wrong(
    "beta_moment",
    "gamma(beta + r)*gamma(alpha + beta)/(gamma(beta)*gamma(alpha + beta + r))",
    "This is a moment of 1 - f. Which parameter stands in the power of f?",
)

right("beta_mean", "1/(1 + beta/alpha)")
wrong("beta_mean", "(alpha - 1)/(alpha + beta - 2)", "This is the mode, and not the mean.")
wrong("beta_mean", "beta/(alpha + beta)", "This is the mean of 1 - f.")
wrong("beta_mean", "alpha/beta", "This can exceed 1, and f cannot.")

right(
    "next_two_ones",
    "gamma(alpha0 + n1 + 2)*gamma(alpha0 + beta0 + n1 + n0)"
    "/(gamma(alpha0 + n1)*gamma(alpha0 + beta0 + n1 + n0 + 2))",
)
right(
    "next_two_ones",
    "(1 - (beta0 + n0)/(alpha0+beta0+n0+n1)) (1 - (beta0 + n0)/(1+alpha0+beta0+n0+n1))",
)
wrong(
    "next_two_ones",
    "((alpha0 + n1)/(alpha0 + beta0 + n1 + n0))**2",
    "The bits are independent only given theta. The first of the two teaches you about the second.",
)
wrong(
    "next_two_ones",
    "(alpha0 + n1)*(alpha0 + n1 + 1)/(alpha0 + beta0 + n1 + n0)**2",
    "One more 1 is also one more observation in all.",
)
wrong(
    "next_two_ones",
    "alpha0*(alpha0 + 1)/((alpha0 + beta0)*(alpha0 + beta0 + 1))",
    "This is the probability before any data. Take the expectation under the posterior.",
)

START = "B(alpha0+n1+1, beta0+n0)/B(alpha0+n1, beta0+n0)"
END = "(alpha0+n1)/(alpha0+beta0+n1+n0)"
TOTAL = "alpha0+beta0+n1+n0"

right(
    "predictive_steps",
    f"""
    {START}
    = gamma(alpha0+n1+1)*gamma(beta0+n0)/gamma({TOTAL}+1) / B(alpha0+n1, beta0+n0)
    = (alpha0+n1)*gamma(alpha0+n1)*gamma(beta0+n0)/(({TOTAL})*gamma({TOTAL}))/B(alpha0+n1, beta0+n0)
    = (alpha0+n1)/({TOTAL}) * B(alpha0+n1, beta0+n0)/B(alpha0+n1, beta0+n0)
    = {END}
    """,
)
right(
    "predictive_steps",
    f"""
    {END}
    = (alpha0+n1)*gamma(alpha0+n1)*gamma({TOTAL})/(gamma(alpha0+n1)*({TOTAL})*gamma({TOTAL}))
    = gamma(alpha0+n1+1)*gamma({TOTAL})/(gamma(alpha0+n1)*gamma({TOTAL}+1))
    = {START}
    """,
)
wrong(
    "predictive_steps",
    f"""
    {START}
    = gamma(alpha0+n1+1)/gamma(alpha0+n1) * gamma({TOTAL})/gamma({TOTAL}+1)
    = (alpha0+n1+1)/({TOTAL}+1)
    = {END}
    """,
    "Check by which factor the Gamma function grows when its argument grows by 1.",
)
wrong("predictive_steps", f"{START} = {END}", "This restates the claim. Show the steps.")
wrong(
    "predictive_steps",
    f"{START}\n= 1*{START}\n= 2*{END}/2\n= {END} + 0\n= {END}",
    "These lines only rewrite the two ends. Use what you know about the Beta function.",
)
