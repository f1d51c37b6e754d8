"""MathML, which a browser sets with no script, font or network."""

import re
from html import escape, unescape
from xml.etree.ElementTree import tostring

from grader.maths.tree import (
    Apply,
    Binary,
    Binder,
    Call,
    Compare,
    Constant,
    Derivative,
    Index,
    Logic,
    Name,
    Negate,
    Node,
    Number,
)
from grader.maths.vocabulary import GREEK, NICKNAMES

# How tightly each shape holds together. It gets brackets where a tighter one is needed.
_LOGIC, _COMPARISON, _SUM, _OPERATOR, _PRODUCT, _FRACTION, _POWER, _ATOM = range(8)
_SIGNS = {"-": "−", "<=": "≤", ">=": "≥", "!=": "≠", "Sum": "∑", "Product": "∏", "Integral": "∫"}
_FENCES = {"Abs": "||", "norm": "‖‖", "floor": "⌊⌋", "ceiling": "⌈⌉"}
_LABELS = {"Gamma": "Γ", "Beta": "B", "Min": "min", "Max": "max", "trace": "tr"}
_ACCENTS = {"bar": "¯", "hat": "^", "tilde": "~"}

_PLAIN_WORD = re.compile(
    r"\\(?:text|mathrm|operatorname)\w*\s*\{[^}]*\}|\\[A-Za-z]+|"
    rf"(?<![A-Za-z])({'|'.join(GREEK)}|exp|log|ln|sin|cos|tanh|cosh|min|max|det|sum|prod)(?![A-Za-z])"
)
_PLAIN_SIGNS = {"**": "^", "<=": r"\le ", ">=": r"\ge ", "...": r"\dots "}


def mathml(tree: Node) -> str:
    """The formula as it was read, as a <math> element. All text in it is escaped."""
    return f'<math displaystyle="true">{_set(tree)}</math>'


def typeset_text(text: str) -> str:
    """An author's LaTeX as a <math> element. Greek names and ^(...) need no backslash or braces."""
    from latex2mathml.converter import convert_to_element  # Slow to import, and only pages need it.

    text = _PLAIN_WORD.sub(lambda word: f"\\{word[1]}" if word[1] else word[0], text)
    for plain, latex in _PLAIN_SIGNS.items():
        text = text.replace(plain, latex)
    text = re.sub(r"([_^])\(((?:[^()]|\([^()]*\))*)\)", r"\1{\2}", text)
    math = convert_to_element(text)
    math.attrib.clear()
    for element in math.iter():
        # The converter leaves character references in the text, and would not escape the rest.
        element.text = element.text and unescape(element.text)
        for attribute in ("href", "style", "class"):
            element.attrib.pop(attribute, None)
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _tag(name: str, *parts: str) -> str:
    return f"<{name}>{''.join(parts)}</{name}>"


def _sign(text: str) -> str:
    return _tag("mo", escape(_SIGNS.get(text, text)))


def _word(text: str) -> str:
    return f'<mi mathvariant="normal">{escape(text)}</mi>'


def _fenced(inside: str, brackets: str = "()") -> str:
    return _tag("mrow", _sign(brackets[0]), inside, _sign(brackets[1]))


def _listed(nodes: tuple[Node, ...]) -> str:
    return _tag("mrow", _sign(",").join(map(_set, nodes)))


def _name(name: str) -> str:
    if (parts := re.fullmatch("(.+?)_?(bar|hat|tilde)", name)) and (
        parts[1] in GREEK or not parts[1][1:]
    ):
        return f'<mover accent="true">{_name(parts[1])}{_sign(_ACCENTS[parts[2]])}</mover>'
    if parts := re.fullmatch(r"([A-Za-z]+)(?:_([A-Za-z0-9]+)|([0-9]+))", name):
        script = parts[2] or parts[3]
        return _tag(
            "msub", _name(parts[1]), _tag("mn", script) if script.isdigit() else _name(script)
        )
    return _tag("mi", escape(GREEK.get(NICKNAMES.get(name, name), name)))


def _set(node: Node, needed: int = _LOGIC) -> str:
    markup, holds = _shape(node)
    return markup if holds >= needed else _fenced(markup)


def _shape(node: Node) -> tuple[str, int]:
    match node:
        case Number(text):
            return _tag("mn", escape(text)), _ATOM
        case Name(name):
            return _name(name), _ATOM
        case Constant(name):
            return _word({"pi": "π", "oo": "∞"}.get(name, name)), _ATOM
        case Negate(operand):
            return _tag("mrow", _sign("-"), _set(operand, _OPERATOR)), _SUM
        case Binary():
            return _binary(node)
        case Call():
            return _call(node)
        case Apply(name, arguments):
            return _tag("mrow", _name(name), _fenced(_listed(arguments))), _ATOM
        case Index(base, indices):
            return _tag("msub", _set(base, _ATOM), _listed(indices)), _ATOM
        case Binder("Integral", body, variable, lower, upper):
            sign = _tag("msubsup", _sign("Integral"), _set(lower), _set(upper))
            return _tag(
                "mrow", sign, _set(body, _OPERATOR), _SPACE, _word("d"), _name(variable)
            ), _OPERATOR
        case Binder("Limit", body, variable, _, end):
            sign = _tag(
                "munder", _word("lim"), _tag("mrow", _name(variable), _sign("→"), _set(end))
            )
            return _tag("mrow", sign, _SPACE, _set(body, _OPERATOR)), _OPERATOR
        case Binder(kind, body, variable, lower, upper):
            start = _tag("mrow", _name(variable), _sign("="), _set(lower))
            sign = _tag("munderover", _sign(kind), start, _set(upper))
            return _tag("mrow", sign, _set(body, _OPERATOR)), _OPERATOR
        case Derivative(body, variable, order):
            top, bottom = _word("∂"), _name(variable)
            if order > 1:
                top, bottom = (_tag("msup", x, _tag("mn", str(order))) for x in (top, bottom))
            sign = _tag("mfrac", top, _tag("mrow", _word("∂"), bottom))
            return _tag("mrow", sign, _set(body, _POWER)), _OPERATOR
        case Compare(operators, (first, *rest)):
            links = (_sign(operator) + _set(side) for operator, side in zip(operators, rest))
            return _tag("mrow", _set(first), *links), _COMPARISON
        case Logic(operator, parts):
            word = _tag("mtext", f"\u2002{operator}\u2002")
            return _tag(
                "mrow", word * (operator == "not"), word.join(_set(p, _COMPARISON) for p in parts)
            ), _LOGIC
    raise TypeError(f"{type(node).__name__} is no part of a finished tree")


_SPACE = '<mspace width="0.17em"></mspace>'


def _binary(node: Binary) -> tuple[str, int]:
    left, right = node.left, node.right
    if node.operator == "/":
        return _tag("mfrac", _set(left), _set(right)), _FRACTION
    if node.operator == "^":
        return _tag("msup", _set(left, _ATOM), _set(right)), _POWER
    if node.operator in "+-":
        return _tag("mrow", _set(left, _SUM), _sign(node.operator), _set(right, _OPERATOR)), _SUM
    negative = isinstance(left, Negate)
    second, holds = _shape(right)
    if holds < _OPERATOR:
        second, holds = _fenced(second), _ATOM
    # A dot keeps 2*3 from looking like 23, and 2*(1/3) from looking like a mixed number.
    numeric = re.match(r"(<m(row|sup|frac)>)*<mn>", second)
    between = _sign("⋅") if numeric or node.operator == "@" else _SPACE
    first = _set(left, _SUM if negative else _PRODUCT)
    return _tag("mrow", first, between, second), _SUM if negative else min(holds, _PRODUCT)


def _call(node: Call) -> tuple[str, int]:
    function, first = node.function, node.arguments[0]
    if function in _FENCES:
        return _fenced(_set(first), _FENCES[function]), _ATOM
    match function, node.arguments[1:]:
        case "sqrt", _:
            return _tag("msqrt", _set(first)), _POWER
        case "root", (degree,):
            return _tag("mroot", _set(first), _set(degree)), _POWER
        case "factorial" | "factorial2", _:
            sign = f'<mo lspace="0" rspace="0">{"!" if function == "factorial" else "!!"}</mo>'
            return _tag("mrow", _set(first, _ATOM), sign), _POWER
        case "transpose", _:
            return _tag("msup", _set(first, _ATOM), _word("T")), _POWER
        case "inv", _:
            return _tag("msup", _set(first, _ATOM), _set(Negate(Number("1")))), _POWER
        case "binomial", (bottom,):
            return _fenced(f'<mfrac linethickness="0">{_set(first)}{_set(bottom)}</mfrac>'), _ATOM
        case "log", (base,):
            return _tag("mrow", _tag("msub", _word("log"), _set(base)), _fenced(_set(first))), _ATOM
    brackets = "[]" if function in ("E", "Var", "Cov") else "()"
    return _tag(
        "mrow", _word(_LABELS.get(function, function)), _fenced(_listed(node.arguments), brackets)
    ), _ATOM
