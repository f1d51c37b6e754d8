"""Notebooks in place of modules."""

import pytest
from msgspec.structs import replace

from grader.intake.limits import Allowance
from grader.intake.notebook import read_code
from tests.downloads import notebook
from tests.intake.homework import BLANK, COINS, DICE, OUTLINE, texts


def run(source):
    names = {}
    exec(source, names)
    return names


@pytest.mark.parametrize(
    "cell",
    [
        "%%time\nx = 1",
        "\n%%capture out\nx = 1",
        "%matplotlib inline\n!pip install 'a \\\n  b\nx = 1",
        "pip install numpy\nx = 1",
        "files = !ls\nx = 1",
        "%time x = 1",
        "x = %time int('1')",
        "for i in [0]:\n    !echo it's\nx = 1",
        "len?\n??len\nx = 1",
        "x = (7\n%2)\n%pwd",
        "n = 2\nx = 7 \\\n%n",
        "x = int(0\n!= 1)",
        "x = '''\n%magic\n!'''.count('%magic')",
        "# Why?\nx = 1  # (really?\n%pwd",
        "  x = 0\n  x += 1",
        "x = 0\r\n%pwd\r\nx = 1\r\n",
    ],
)
def test_magics_break_nothing_and_keep_the_lines(cell):
    code = read_code(notebook(cell, "y = 2").encode(), Allowance())
    assert run(code.text)["x"] == 1
    assert code.cells == [(1, 1), (len(cell.splitlines()) + 1, 2)]
    assert code.text.splitlines()[code.cells[1][0] - 1] == "y = 2"


def test_an_unsupported_magic_is_named(hand_in):
    submission = hand_in({"coins.ipynb": notebook("%%bash\nls -l", "%run a.py", COINS)})
    assert run(submission.files["coins.py"])["p_heads"] == 0.5
    assert "`%%bash`, `%run`" in submission.notes[-1]


def test_a_syntax_error_can_be_traced_to_its_cell(hand_in):
    submission = hand_in({"hw1 (1).ipynb": notebook(COINS, "", "a = 1\nb = = 2")})
    with pytest.raises(SyntaxError) as caught:
        run(submission.files["coins.py"])
    assert submission.cells["coins.py"][2] == (caught.value.lineno - 1, 3)


def test_one_notebook_for_all_problems_runs_from_top_to_bottom(hand_in):
    book = notebook(BLANK, COINS, DICE, "p_heads = 0.75")
    files = texts(hand_in({"coins.py": BLANK, "homework.ipynb": book}))
    assert run(files["coins.py"])["p_heads"] == 0.75
    assert run(files["dice.py"])["roll"]() == 4


def test_a_name_that_two_problems_share_is_not_guessed(hand_in):
    coins, dice = OUTLINE.problems
    dice = replace(dice, questions=[*dice.questions, coins.questions[1]])
    outline = replace(OUTLINE, problems=[coins, dice])
    book = notebook(COINS, DICE, "def toss(n):\n    return [6] * n")
    assert list(hand_in({"homework.ipynb": book}, outline).ambiguous) == ["coins", "dice"]


@pytest.mark.parametrize(
    "broken", [notebook(COINS)[:-40], '{"cells": [1]}', '{"a":' * 50_000], ids=len
)
def test_a_broken_notebook_waits_for_staff(hand_in, broken):
    submission = hand_in({"coins.ipynb": broken, "dice.py": DICE})
    assert texts(submission) == {"dice.py": DICE}
    assert "not a whole notebook" in submission.ambiguous["coins"]
