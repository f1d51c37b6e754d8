"""Which changes make mutants, and which parts answer for them."""

import pytest

from grader.audit.mutants import mutants_of
from grader.audit.reach import Modules, Name


def mutated(line, kind="function"):
    source = f'def f(x: Annotated[int, 1 + 2]) -> T[3]:\n    """Add 1 + 1."""\n    {line}\n'
    mutants = mutants_of(Modules({"m.py": source.encode()}), {Name("m", "f"): kind})
    return {mutant.after.strip() for mutant in mutants}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("θ = (α + β) * c", {"θ = (α - β) * c", "θ = (α + β) / c"}),
        ("A.T @ x", {"A @ x", "A.T * x", "x @ A.T"}),
        ("x += y", {"x -= y", "x = y"}),
        (
            "a < b and not c",
            {"a <= b and not c", "a > b and not c", "a < b or not c", "a < b and c"},
        ),
        ("A[i, 1]", {"A[1, i]", "A[i, 0]", "A[i, 2]"}),
        ("x[-1]", {"x[-2]", "x[0]"}),
        ("x.sum(axis=-1)", {"x.sum(axis=0)", "x.mean(axis=-1)"}),
        ("solve(A, b)", {"solve(b, A)"}),
        ("max(a, b)", {"min(a, b)"}),
        ("abs(a - b)", {"(a - b)", "abs(a + b)"}),
        ("range(n)", {"range(n - 1)"}),
        ("f(0.5, flag=True)", {"f(1.0, flag=True)", "f(0.5, flag=False)"}),
        ("raise ValueError(1 + 1)", set()),
        ("A[i, i]", set()),
    ],
)
def test_the_mutants_of_a_line(line, expected):
    assert mutated(line) == expected


def test_a_plots_styling_is_left_alone():
    line = "axes.bar(x, y, alpha=0.5, label=a + b); axes.set_xlim(0, 1)"
    assert mutated(line, "plot") == {line.replace("x, y", "y, x")}


def test_a_type_alias_is_left_alone():
    modules = Modules({"m.py": b"Table = dict[int, float]\ndef f(x: Table) -> Table: return x\n"})
    assert not list(mutants_of(modules, {Name("m", "f"): "function"}))


def test_a_formulas_text_is_changed():
    modules = Modules({"m.py": b'f = "x1**2/y - 0.5"\n"""Find 1 + 1."""\n'})
    changed = {mutant.after for mutant in mutants_of(modules, {Name("m", "f"): "formula"})}
    assert changed == {'f = "x1**3/y - 0.5"', 'f = "x1**2*y - 0.5"', 'f = "x1**2/y + 0.5"'}


def test_a_part_answers_for_itself_and_for_the_helpers_that_it_uses():
    modules = Modules(
        {
            "_tools.py": b"def used(): return 5\ndef unused(): return 5\n",
            "a.py": b"from ._tools import used\ndef f(): return -used()\ndef g(used): used\n",
            "b.py": b"from . import a\ndef h(): return a.f()\n",
        }
    )
    kinds = dict.fromkeys([Name("a", "f"), Name("a", "g"), Name("b", "h")], "function")
    found = {str(m.home): list(map(str, m.parts)) for m in mutants_of(modules, kinds)}
    assert found == {"_tools.used": ["a.f", "b.h"], "a.f": ["a.f"]}
