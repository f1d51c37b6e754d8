"""Random expressions, and rewrites of them that are equal or unequal by construction.

Every expression is positive on the domain, so that each identity below holds for each of them.
"""

DOMAIN = {"x": "real", "s": "positive", "p": "(0, 1)", "n": "integer [1, oo)", "w": "positive n"}

LEAVES = ["s", "p", "n", "(1 - p)", "(1 + x^2)", "2", "3", "pi", "0.25", "w[1]", "sum(w)"]
SHAPES = [
    "({a} + {b})",
    "({a}*{b})",
    "({a}/{b})",
    "({a}^2)",
    "sqrt({a})",
    "log(1 + {a})",
    "({a}^p)",
    "Max({a}, {b})",
    "exp(-{a}/({a} + {b}))",
]
SAME = [
    "(({a} + {b}) - {b})",
    "({b} {a}/{b})",
    r"\frac{{1}}{{\frac{{1}}{{{a}}}}}",
    "exp(ln({a}))",
    "√({a}²)",
    "|-{a}|",
    "((({a} + 1)^2 - {a}**2 - 1)/2)",
    "(Min({a}, {b}) + Max({a}, {b}) - {b})",
    "({a}·(cos(x)^2 + sin(x)^2))",
    "({a} p + {a} (1 − p))",
    "(Sum({a} k, (k, 1, 3))/3!)",
    "({a} Gamma(p + 1)/(p Gamma(p)))",
    "({a} Derivative(x^3 + 3x, x)/(3 + 3x^2))",
]
DIFFERENT = [
    "({a} + {b})",
    "(-{a})",
    "({a} (1 + 1e-25))",
    "({a} (1 + p^20))",
    "({a} sign(x))",
    "({a} Max(n, 2)/n)",
    "({a} Min(s, 500)/s)",
    "({a} w[n]/w[1])",
    "({a} 3 * 0.33333333333333333333)",
    "({a} sqrt(x)^2/x)",
]


def expression(rng, depth=3):
    """An expression, and an equal one in which some parts at every level are rewritten."""
    if depth == 0 or rng.random() < 0.15:
        plain = rewritten = rng.choice(LEAVES)
    else:
        (a, new_a), (b, new_b) = expression(rng, depth - 1), expression(rng, depth - 1)
        shape = rng.choice(SHAPES)
        plain, rewritten = shape.format(a=a, b=b), shape.format(a=new_a, b=new_b)
    if rng.random() < 0.4 and len(rewritten) < 120:
        rewritten = f"({rng.choice(SAME).format(a=f'({rewritten})', b=rng.choice(LEAVES))})"
    return plain, rewritten


def spoiled(rng, text):
    return rng.choice(DIFFERENT).format(a=text, b=rng.choice(LEAVES))
