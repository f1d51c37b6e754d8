"""A small assignment, and a student's work on it."""

from grader.course.outline import Outline, Problem, Question


def _problem(name, *parts):
    return Problem(name, name, "", [Question(part, "function", 1, "") for part in parts])


OUTLINE = Outline(
    "chance", "Chance", "", [_problem("coins", "p_heads", "toss"), _problem("dice", "roll")]
)
HOME = "student_template/chance"

BLANK = '''"""Coins."""

p_heads = ...
"""The chance of heads."""


def toss(
    n: int,
) -> list[int]:
    """Toss n coins.

p_heads = 1 would be unfair:
    """
    # Your code here.
    raise NotImplementedError
'''
COINS = "p_heads = 0.5\n\n\ndef toss(n):\n    return [0] * n\n"
OTHER_COINS = COINS.replace("0.5", "0.25")
DICE = "def roll():\n    return 4\n"
WORK = {"coins.py": COINS, "dice.py": DICE}


def texts(submission):
    return {path: content.decode() for path, content in submission.files.items()}
