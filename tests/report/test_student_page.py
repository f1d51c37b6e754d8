from msgspec.structs import replace

from grader.report.student import student_page
from tests.report.examples import OUTLINE, mixed, report, result, transposed, unmarked


def part_text(page, id):
    return page.locator(f'[id="{id}"]').inner_text()


def test_lost_points_come_first_with_their_reasons(visit):
    page = visit(student_page(mixed(), OUTLINE))
    order = page.eval_on_selector_all(".part", "parts => parts.map(part => part.id)")
    assert order[:3] == ["geometric.variance", "clt.statement", "markov.m_step"]
    assert sorted(order) == sorted(OUTLINE.questions())
    shown = part_text(page, "markov.m_step")
    for piece in ["0 / 3", "m_step(A, i, m)", "Return the", "array([0.7, 0.1])", "markov.py:12"]:
        assert piece in shown
    assert shown.count("You took a column") == shown.count("Entry 1 is 0.1") == 1
    assert "The method is right" in part_text(page, "geometric.variance")
    assert page.locator('[id="geometric.variance"] .answer mfrac').is_visible()
    assert page.locator("img").evaluate("image => image.naturalWidth") == 480


def test_the_raw_score_stands_beside_the_penalty(visit):
    page = visit(student_page(mixed(), OUTLINE))
    assert page.inner_text(".score") == "6.3 / 17 so far"
    assert "Raw score 7, less a late penalty of 0.7. Handed in 1 day" in page.inner_text("main")
    assert "Markov (1).py was read as markov.py." in page.inner_text("main")


def test_what_has_no_mark_is_not_a_zero(visit):
    page = visit(student_page(mixed(), OUTLINE))
    for id in ["clt.meaning", "clt.sample_means", "geometric.sums_to_one"]:
        assert "? /" in part_text(page, id) and "not a zero" in part_text(page, id)
    assert "not a zero" in part_text(page, "clt.sample_means")

    page = visit(student_page(unmarked(), OUTLINE))
    assert page.inner_text(".score") == "Not marked yet"
    assert page.inner_text("main").count("The archive is damaged.") == 1


def test_a_person_can_mark_a_submission_that_the_grader_could_not(visit):
    rescued = result("markov.m_step", by_person=True, comment="Read on paper.")
    page = visit(student_page(report(*unmarked().parts[:-1], rescued, error="Damaged."), OUTLINE))
    assert page.inner_text(".score") == "3 / 17 so far"
    assert "Read on paper." in part_text(page, "markov.m_step")


def test_full_marks_from_a_person_hide_the_failure(visit):
    forgiven = transposed(score=3, by_person=True, comment="The sheet was unclear.")
    page = visit(student_page(report(forgiven), OUTLINE))
    shown = page.inner_text("main")
    assert "Passed, marked by a person" in shown and "The sheet was unclear." in shown
    assert "Entry 1" not in shown and "lost" not in shown


def test_a_report_on_some_parts_says_so(visit):
    page = visit(student_page(report(result("markov.m_step")), OUTLINE))
    assert "1 part passed. This covers 1 of the assignment's 9 parts." in page.inner_text("main")


def test_a_hint_inside_the_message_is_shown_once():
    part = transposed(failure=None, hint="Mind the rows.", message="Wrong.\nHint: Mind the rows.")
    html = student_page(report(part), OUTLINE)
    assert html.count("Mind the rows.") == html.count("Wrong.") == 1


def test_a_failure_that_waits_for_a_person_says_why():
    wrong = transposed()
    stale = replace(wrong, status="pending", message=f"The answer has changed.\n{wrong.message}")
    html = student_page(report(stale), OUTLINE)
    assert html.count("The answer has changed.") == html.count("Entry 1 is 0.1") == 1


def test_nothing_carries_over_from_the_page_before():
    student_page(mixed(), OUTLINE)
    markov = OUTLINE.problems[2]
    reworded = replace(markov, questions=[replace(markov.questions[1], text="A new question.")])
    html = student_page(report(transposed(score=2)), replace(OUTLINE, problems=[reworded]))
    assert "A new question." in html and "2 / 3" in html
    assert "Return the distribution" not in html and "Ada Example" not in html
