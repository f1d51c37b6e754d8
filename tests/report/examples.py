"""A made-up assignment and class, with every kind of result in it."""

import random
from functools import cache
from io import BytesIO

from msgspec.structs import replace

from grader.course.outline import Outline, Problem, Question
from grader.report.notices import Export, Move, Notices
from grader.results import Failure, PartResult, report_of

HOSTILE = (
    "<script>document.title='run'</script><img src=x> \"'&amp; ]]> {{ 7*7 }} \x00\x1b[2J\x9b\r"
    "\u202e\udc80\ud800\uffff\n::error::forged\n  ::stop-commands::x ##[error]y\n````\n"
    "# [link](page.html) | **bold** 100%0A θ"
)

OUTLINE = Outline(
    "probability",
    "Homework 1: Probability",
    "Adapted from a made-up sheet, for the tests.\n\nWrite each answer in its module.",
    [
        Problem(
            "geometric",
            "The geometric distribution",
            "A coin shows heads with probability $theta$. Let $X$ count the tosses up to the\n"
            "first head, so that $x$ tosses have probability $(1-theta)^(x-1)*theta$.",
            [
                Question("sums_to_one", "derivation", 1, "Show that these add up to $1$."),
                Question("mean", "formula", 3, "Find the mean of $X$, in terms of `theta`."),
                Question("variance", "formula", 3, "Find the variance of $X$ in closed form."),
            ],
        ),
        Problem(
            "clt",
            "The central limit theorem",
            "Let $Y$ be the average of $n$ independent uniform variables.",
            [
                Question(
                    "statement",
                    "choice",
                    1,
                    "What happens as $n$ grows?\n(a) Each term becomes normal.\n"
                    "(b) The distribution function of $\\sqrt{n}(Y - mu)/sigma$ tends to the\n"
                    "standard normal one at every point.\n(c) The average is exactly normal.",
                ),
                Question("sample_means", "sampler", 2, "Draw $Y$.", "sample_means(n, reps, rng)"),
                Question("histograms", "plot", 2, "Plot each sample.", "histograms(samples)"),
                Question("meaning", "text", 1, "Say in words why the histograms narrow."),
            ],
        ),
        Problem(
            "markov",
            "Markov chains",
            "`A[i, j]` is the chance of a move from $i$ to $j$:\n\n    0.7  0.3\n    0.1  0.9",
            [
                Question("p_two_steps", "number", 1, "Find the chance of staying put twice."),
                Question(
                    "m_step",
                    "function",
                    3,
                    "Return the distribution $m$ steps after state $i$, with shape `(K,)`.",
                    "m_step(A, i, m)",
                ),
            ],
        ),
    ],
)

MEAN = "<math><mfrac><mn>1</mn><mi>θ</mi></mfrac></math>"
SQUARE = "<math><mfrac><mn>1</mn><msup><mi>θ</mi><mn>2</mn></msup></mfrac></math>"
SERIES = (
    "<math><munderover><mo>∑</mo><mrow><mi>x</mi><mo>=</mo><mn>1</mn></mrow><mi>∞</mi>"
    "</munderover><msup><mrow><mo>(</mo><mn>1</mn><mo>−</mo><mi>θ</mi><mo>)</mo></mrow>"
    "<mrow><mi>x</mi><mo>−</mo><mn>1</mn></mrow></msup><mi>θ</mi></math>"
)
TRANSPOSED = "You took a column of the matrix power. Row `i` holds the moves out of state $i$."
WRONG_ROW = Failure(
    "Entry 1 is 0.1, where 0.3 was expected.",
    property="One more step multiplies the distribution by `A`.",
    call="m_step(np.array([[0.7, 0.3],\n                 [0.1, 0.9]]), 0, 1)",
    got="array([0.7, 0.1])",
    expected="array([0.7, 0.3])",
    file="student_template/markov.py",
    line=12,
)
CRASH = Failure(
    "Your code raised IndexError: index 2 is out of bounds for axis 0 with size 2.",
    call="m_step(np.eye(2), 1, 1)",
    traceback='File "markov.py", line 14, in m_step\n    return power[i + 1]',
    printed="debug: m = 1",
    file="student_template/markov.py",
    line=14,
)


def result(id, status="passed", score=None, **details):
    question = OUTLINE.questions()[id]
    if score is None:
        score = question.points if status == "passed" else 0
    failure, hint = details.get("failure"), details.get("hint")
    message = "\n".join(filter(None, [failure and failure.text(), hint and f"Hint: {hint}"]))
    details.setdefault("message", message)
    return PartResult(id, score, question.points, status, kind=question.kind, **details)


def report(*parts, student="ada", **details):
    return replace(report_of(student, "probability", list(parts)), **details)


@cache
def picture():
    from PIL import Image, ImageDraw

    image, file = Image.new("RGB", (480, 200), "white"), BytesIO()
    for i, height in enumerate([8, 30, 80, 140, 170, 135, 85, 28, 10]):
        ImageDraw.Draw(image).rectangle((40 + 45 * i, 190 - height, 82 + 45 * i, 190), "#1f77b4")
    image.save(file, "PNG")
    return file.getvalue()


def leap():
    return result(
        "geometric.sums_to_one",
        "pending",
        unfinished=True,
        message="Line 2 is true, but too far from line 1 to check. Add a line in between.",
        typeset=[SERIES, "<math><mn>1</mn></math>"],
    )


def transposed(**details):
    details = {"failure": WRONG_ROW, "hint": TRANSPOSED, "behaviour": "k3f9"} | details
    return result("markov.m_step", "failed", **details)


def mixed():
    """A report with a part in each standing, handed in late."""
    parts = [
        leap(),
        result("geometric.mean", answer="1/theta", typeset=[MEAN]),
        result(
            "geometric.variance",
            "failed",
            1,
            failure=Failure("At theta = 0.25 your formula gives 16, which is not the variance."),
            typeset=[SQUARE],
            behaviour="p2x7",
            comment="The method is right, but the factor from the tails went missing.",
            by_person=True,
        ),
        result("clt.statement", "unanswered"),
        result("clt.sample_means", "error", message="The check raised KeyError: 'reps'."),
        result("clt.histograms", picture=picture()),
        result("clt.meaning", "pending", answer="Errors cancel, so the variance falls like 1/n."),
        result("markov.p_two_steps", answer="0.49"),
        transposed(),
    ]
    return report(
        *parts,
        name="Ada Example",
        score=6.3,
        penalty=0.7,
        penalty_reason="Handed in 1 day late, at 10% a day.",
        notes=["Markov (1).py was read as markov.py."],
    )


def hostile():
    """A report with troublesome text in every place that a student can reach."""
    failure = Failure(*[HOSTILE] * 8, line=3)
    texts = {"message": HOSTILE, "answer": HOSTILE, "comment": HOSTILE}
    return report(
        result("markov.m_step", "failed", failure=failure, behaviour=HOSTILE, **texts),
        result("markov.p_two_steps", "failed", **texts),
        result("clt.meaning", "pending", **texts),
        result("clt.sample_means", "error", **texts),
        student="o'hara #1 & 50%?",
        name=HOSTILE,
        notes=[HOSTILE],
        penalty=1,
        penalty_reason=HOSTILE,
    )


def unmarked(error="The archive is damaged."):
    parts = [result(id, "error", message=error) for id in OUTLINE.questions()]
    return report(*parts, student="zed", name="Zed Example", error=error)


def made_up_class(size):
    rng = random.Random(0)
    first = ["Ada", "Bo", "Chidi", "Dara", "Émile", "Farah", "Goran", "Hana"]
    crash = result("markov.m_step", "failed", failure=CRASH, behaviour="c81d")
    wrong = {
        part.id: [part] for part in mixed().parts if part.status == "failed" or part.unfinished
    }
    wrong["markov.m_step"] += [transposed(), crash]
    prose = "Averaging cancels the errors, so the variance of the mean falls like 1/n. "

    def answer(id, skill):
        if id == "clt.meaning":
            text = prose * rng.randint(1, 3)
            if rng.random() < 0.3:
                return result(id, "pending", answer=text)
            return result(id, answer=text, by_person=True)
        if rng.random() < skill - 0.2 * (id in wrong):
            return result(id)
        return rng.choice(wrong.get(id) or [result(id, "unanswered")])

    return [
        report(
            *(answer(id, skill) for id in OUTLINE.questions()),
            student=f"s{number:04}",
            name=f"{first[number % 8]} Example {number}",
        )
        for number in range(size)
        for skill in [rng.uniform(0.6, 1.1)]
    ]


NOTICES = Notices(
    missing=["Ivo Example", "Jun Example"],
    flagged=["marks.csv, row 4 does not count: the answer has changed since."],
    moved=[Move("s0002", 9, 12, ["markov.m_step"])],
    faults=["A check of clt.sample_means raised KeyError."],
    exports=[Export("grades.csv", "Every mark, one row for each student.")],
    notes=["The download was read as Canvas's."],
)
