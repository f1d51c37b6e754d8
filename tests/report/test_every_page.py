"""What holds for all pages: they are readable anywhere, and people's text stays text."""

from functools import cache

import pytest

from grader.report.notices import Export, Move, Notices
from grader.report.overview import class_pages
from grader.report.questions import questions_page
from grader.report.solutions import Step, Worked, solutions_page
from grader.report.student import student_page
from tests.report import examples
from tests.report.examples import HOSTILE, NOTICES, OUTLINE, hostile, mixed, unmarked

# Each text with less than the 4.5:1 contrast of WCAG AA. A canvas resolves any CSS colour.
FAINT_TEXT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const rgba = (colour) => {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
  };
  const linear = (v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
  const weights = [0.2126, 0.7152, 0.0722];
  const light = (c) => weights.reduce((sum, w, i) => sum + w * linear(c[i] / 255), 0.05);
  const behind = (element) => {
    const colour = rgba(getComputedStyle(element).backgroundColor);
    return colour[3] ? colour : behind(element.parentElement);
  };
  return [...document.querySelectorAll("main *")].filter((element) => {
    if (!element.textContent.trim() && !element.matches(".icon")) return false;
    const ratio = light(rgba(getComputedStyle(element).color)) / light(behind(element));
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((element) => element.outerHTML.slice(0, 80));
}"""


@cache
def ordinary_pages():
    reports = [*examples.made_up_class(12), mixed(), unmarked()]
    wide = "<math>" + "<mi>x</mi><mo>+</mo>" * 60 + "</math>"
    worked = [Worked("geometric.mean", "The mean", [Step("Add them up.", [wide])])]
    student = mixed()
    student.parts[0].typeset.append(wide)
    student.parts[-1] = examples.transposed(hint="x" * 300)
    return dict(class_pages(reports, OUTLINE, NOTICES)) | {
        "student": student_page(student, OUTLINE),
        "questions": questions_page(OUTLINE),
        "solutions": solutions_page(OUTLINE, worked),
    }


@pytest.mark.parametrize(
    "name",
    [
        "student",
        "questions",
        "solutions",
        "index.html",
        "parts/markov.m_step.html",
        "parts/clt.meaning.html",
    ],
)
def test_a_page_reads_in_light_and_dark_and_on_a_phone(visit, name):
    page = visit(ordinary_pages()[name])
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(FAINT_TEXT) == []
    assert len(backgrounds) == 2
    page.set_viewport_size({"width": 340, "height": 700})
    page.eval_on_selector_all("details", "all => all.forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_print_is_on_white_with_nothing_folded_away(visit):
    page = visit(ordinary_pages()["student"])
    folded = page.locator('[id="markov.p_two_steps"] .answer')
    assert not folded.evaluate("answer => answer.checkVisibility()")
    page.emulate_media(media="print", color_scheme="dark")
    assert folded.evaluate("answer => answer.checkVisibility()")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_students_text_stays_text(visit):
    notices = Notices(
        missing=[HOSTILE],
        flagged=[HOSTILE],
        moved=[Move(HOSTILE, 1, 2, [HOSTILE])],
        faults=[HOSTILE],
        exports=[Export(HOSTILE, HOSTILE)],
        notes=[HOSTILE],
    )
    twin = examples.report(*hostile().parts, student=HOSTILE)
    pages = [
        html for _, html in class_pages([hostile(), twin, unmarked(HOSTILE)], OUTLINE, notices)
    ]
    for html in [
        *pages,
        student_page(hostile(), OUTLINE),
        student_page(unmarked(HOSTILE), OUTLINE),
    ]:
        assert not set(html) & set("\x00\x1b\x9b\r\u202e\udc80\ud800\uffff")
        page = visit(html)
        assert page.locator("main script, img").count() == 0
        assert "<script>document.title='run'</script>" in page.text_content("main")
