"""The words and signs that a formula may hold, in each of the ways that people write them."""

# ruff: noqa: SIM905

import unicodedata

ARITY: dict[str, range] = {
    **dict.fromkeys(
        "exp log2 log10 log1p expm1 sqrt cbrt sin cos tan asin acos atan sinh cosh tanh asinh "
        "acosh atanh sech sigmoid logit Abs sign floor ceiling factorial Gamma loggamma digamma "
        "erf erfc inv det trace transpose norm diag eye len factorial2 E Var".split(),
        range(1, 2),
    ),
    **dict.fromkeys(["Beta", "binomial", "root", "Cov"], range(2, 3)),
    "log": range(1, 3),
    "Piecewise": range(1, 21),  # Values and their conditions in turn. The last may have none.
    "Min": range(1, 11),
    "Max": range(1, 11),
}
"""The functions that stand in a tree, and how many arguments each takes."""

REWRITTEN = "Sum Product Integral Derivative mean range pow dot Rational square rf ff".split()
"""Called like functions, but read as other nodes."""

COMPARISONS = {"Eq": "=", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="}
CONDITIONS = {*COMPARISONS, "And", "Or", "Not"}
"""Sympy's functions for conditions, which are read only as they are spelt here."""

_SYNONYMS = {
    "log": "ln",
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "asinh": "arcsinh arsinh",
    "acosh": "arccosh arcosh",
    "atanh": "arctanh artanh",
    "sigmoid": "expit",
    "sqrt": "sqrtm",
    "Abs": "fabs absolute",
    "sign": "sgn",
    "ceiling": "ceil",
    "factorial": "fact",
    "rf": "risingfactorial poch pochhammer",
    "ff": "fallingfactorial perm",
    "loggamma": "lgamma gammaln",
    "binomial": "binom comb choose ncr",
    "inv": "inverse",
    "det": "determinant",
    "trace": "tr",
    "eye": "identity",
    "Min": "minimum",
    "Max": "maximum",
    "E": "expectation",
    "Var": "variance",
    "Cov": "covariance",
    "Sum": "summation fsum",
    "Product": "prod",
    "Integral": "integrate int",
    "Derivative": "diff",
    "pow": "power matrixpower",
    "dot": "matmul",
    "Rational": "fraction",
}
FUNCTIONS = {name.lower(): name for name in [*ARITY, *REWRITTEN] if name != "E"} | {
    synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms.split()
}
"""By their spelling in lower case."""

LETTER_FUNCTIONS = {"E": "E", "B": "Beta", "C": "binomial"}
"""These are functions only before a bracket, but E always is where a variable is random."""

CONSTANTS = {
    "pi": "pi",
    "Pi": "pi",
    "PI": "pi",
    "e": "e",
    "E": "e",
    "I": "I",
    "True": "True",
} | dict.fromkeys(["oo", "inf", "Inf", "infty", "infinity", "Infinity"], "oo")

KEYWORDS = {word: word.upper() for word in "and or not in for choose if else".split()}

GREEK = {
    spelling: letter
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for word in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
    for spelling in [word.title() if letter.isupper() else word]
}

NICKNAMES = {
    "lam": "lambda",
    "lamda": "lambda",
    "lmbda": "lambda",
    "Lam": "Lambda",
    "eps": "epsilon",
}
"""Other spellings of a declared name."""

ACCENTS = {"bar": "bar", "overline": "bar", "hat": "hat", "widehat": "hat", "tilde": "tilde"}
COMBINING_ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde"}

# Each token's type, then the signs and LaTeX commands that give it, by the text that it carries.
_SIGNS = {
    ("PLUS", "+"): "+",
    ("MINUS", "-"): "- − – — ‐ ‑",
    ("TIMES", "*"): r"* × ∗ \times \ast",
    ("TIMES", "·"): r"· ⋅ • ∙ \cdot",
    ("TIMES", "@"): "@",
    ("OVER", "/"): r"/ ÷ ⁄ ∕ \div",
    ("POWER", "^"): "^ ** ˆ",
    ("SUB", "_"): "_",
    ("BANG", "!"): "!",
    ("BANG", "!!"): "!! ‼",
    ("COMMA", ","): ",",
    ("DOTS", ".."): "..",
    ("TRANSPOSE", "T"): "' ′ ’ .T ᵀ .transpose()",
    ("INVERSE", "inv"): ".I .inv()",
    ("BAR", "|"): r"| ∣ \vert \lvert \rvert \mid",
    ("BAR", "‖"): r"‖ \| \Vert \lVert \rVert",
    ("OPEN", "("): "(",
    ("OPEN", "["): r"[ \lbrack",
    ("OPEN", "{"): r"{ \{ \lbrace",
    ("OPEN", "⌊"): r"⌊ \lfloor",
    ("OPEN", "⌈"): r"⌈ \lceil",
    ("CLOSE", ")"): ")",
    ("CLOSE", "]"): r"] \rbrack",
    ("CLOSE", "}"): r"} \} \rbrace",
    ("CLOSE", "⌋"): r"⌋ \rfloor",
    ("CLOSE", "⌉"): r"⌉ \rceil",
    ("RELATION", "<"): r"< \lt",
    ("RELATION", ">"): r"> \gt",
    ("RELATION", "<="): r"<= =< ≤ ⩽ ≦ \le \leq \leqslant",
    ("RELATION", ">="): r">= ≥ ⩾ ≧ \ge \geq \geqslant",
    ("RELATION", "="): "= ==",
    ("RELATION", "!="): r"!= ≠ \ne \neq",
    ("AND", "and"): r"& && ∧ \land \wedge",
    ("OR", "or"): r"∨ \lor \vee",
    ("NOT", "not"): r"¬ \neg \lnot",
    ("IN", "in"): r"∈ \in",
    ("UNION", "∪"): r"∪ \cup",
    ("BIG", "Sum"): r"∑ \sum",
    ("BIG", "Product"): r"∏ \prod",
    ("INTEGRAL", "Integral"): r"∫ \int",
    ("FRACTION", "/"): r"\frac \dfrac \tfrac \cfrac",
    ("FRACTION", "binomial"): r"\binom \dbinom \tbinom",
    ("CHOOSE", "choose"): r"\choose",
    ("ROOT", "sqrt"): r"√ \sqrt",
    ("ROOT", "cbrt"): "∛",
    ("CONSTANT", "oo"): "∞",
    ("WORD", "partial"): "∂",
    ("WORD", "top"): r"⊤ \intercal",
    ("WORD", "star"): "⋆",
}
SIGNS = {sign: token for token, signs in _SIGNS.items() for sign in signs.split()}

LAYOUT = set(
    r"\left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \Biggl \Biggr "
    r"\quad \qquad \, \; \: \! \( \) \[ \] $ \displaystyle \textstyle \limits \nolimits".split()
)
"""LaTeX that changes only the look."""

FONTS = (
    "mathrm mathbf mathit mathbb mathcal mathsf boldsymbol bm vec text textrm operatorname".split()
)
