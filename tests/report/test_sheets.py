"""The handout, the worked solutions, and the author's text in them."""

import pytest

from grader.report.prose import prose
from grader.report.questions import questions_page
from grader.report.solutions import Step, Worked, solutions_page
from tests.report.examples import MEAN, OUTLINE


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("", ""),
        ("One\nline.\n\nTwo & <b>.", "<p>One line.</p><p>Two &amp; &lt;b&gt;.</p>"),
        ("Call `f(a <\nb)`.", "<p>Call <code>f(a &lt; b)</code>.</p>"),
        ("Set `x\n- y` here.", "<p>Set <code>x - y</code> here.</p>"),
        ("Win $5 or lose $10.", "<p>Win $5 or lose $10.</p>"),
        ("Type `$x$`, not `.", "<p>Type <code>$x$</code>, not `.</p>"),
        ("Not $x^1^2 <2$.", "<p>Not <code>x^1^2 &lt;2</code>.</p>"),
        ("So:\n- a\n  b\n- c\n\nEnd.", "<p>So:</p><ul><li>a b</li><li>c</li></ul><p>End.</p>"),
        ("(a) Yes,\nso.", '<ul><li><span class="letter">(a)</span> Yes, so.</li></ul>'),
        (
            "As:\n    a  $b$\n    - c\n\n      d\nEnd.",
            "<p>As:</p><pre>a  $b$\n- c\n\n  d</pre><p>End.</p>",
        ),
    ],
)
def test_an_authors_text_is_laid_out(text, html):
    assert prose(text) == html


def test_the_handout_has_every_question_typeset_and_the_credit(visit):
    page = visit(questions_page(OUTLINE))
    ids = page.eval_on_selector_all("article", "all => all.map(article => article.id)")
    assert ids == list(OUTLINE.questions())
    assert "3 problems · 17 points" in page.inner_text("header")
    assert "Adapted from a made-up sheet" in page.inner_text("header")
    assert page.locator('[id="clt.statement"] li').count() == 3
    assert page.locator('[id="clt.statement"] li msqrt').is_visible()


def test_solutions_follow_the_outline(visit):
    worked = [
        Worked("markov.p_two_steps", "Staying put", [Step("Square it.")]),
        Worked("geometric.mean", "The mean", [Step("Write it out."), Step("Sum it.", [MEAN])]),
    ]
    page = visit(solutions_page(OUTLINE, worked))
    headings = page.locator("h2").all_inner_texts()
    assert headings == ["1. The geometric distribution", "3. Markov chains"]
    assert page.locator("#geometric .steps > li").count() == 2
    assert page.locator("#geometric .steps mfrac").is_visible()
