from grader.report.overview import Notices, class_pages
from grader.report.student import student_page
from tests.report.examples import (
    CRASH,
    NOTICES,
    OUTLINE,
    hostile,
    leap,
    made_up_class,
    mixed,
    report,
    result,
    transposed,
    unmarked,
)


def pages_of(reports, notices=None):
    return dict(class_pages(reports, OUTLINE, notices or Notices()))


def class_of(*parts):
    return [report(part, student=f"s{number}") for number, part in enumerate(parts)]


def column(page, number):
    return page.locator(f"tbody tr:visible > :nth-child({number})").all_inner_texts()


def test_wrong_answers_are_grouped_largest_first(visit):
    crash = result("markov.m_step", "failed", failure=CRASH, behaviour="c81d")
    slim = transposed(failure=None, message="")
    forgiven = transposed(failure=None, score=3, by_person=True)
    odd = result("markov.m_step", "failed", message="Something else.")
    reports = class_of(crash, slim, transposed(), forgiven, crash, odd, result("markov.m_step"))
    page = visit(pages_of(reports))
    first, second = page.locator(".mistakes li").all_inner_texts()
    assert first.split()[:5] == ["3", "students", "You", "took", "a"]
    assert second.split()[:2] == ["2", "students"] and "IndexError" in second

    page.click(".mistakes a >> nth=0")
    assert page.locator(".group .label").all_inner_texts() == ["k3f9", "c81d"]
    assert page.locator("#group-1 .names a").all_inner_texts() == ["s1", "s2", "s3"]
    assert "array([0.7, 0.1])" in page.inner_text("#group-1")
    assert "1 marked by a person" in page.inner_text("#group-1")
    assert page.inner_text("section:has-text('Other wrong answers') .names") == "s5"


def test_groups_with_one_hint_are_one_mistake(visit):
    page = visit(pages_of(class_of(transposed(), transposed(behaviour="zz99"))))
    assert page.locator(".mistakes .count b").all_inner_texts() == ["2"]


def test_a_group_given_full_marks_keeps_its_label_but_is_no_mistake():
    forgiven = result("markov.m_step", by_person=True, behaviour="k3f9")
    pages = pages_of(class_of(forgiven, forgiven))
    assert "k3f9" in pages["parts/markov.m_step.html"]
    assert "No two students made the same mistake." in pages["index.html"]


def test_text_and_leaps_are_read_side_by_side(visit):
    marked = result("clt.meaning", answer="Marked already.", by_person=True, comment="Good.")
    pages = pages_of(class_of(marked, result("clt.meaning", "pending", answer="Waiting."), leap()))
    page = visit(pages["parts/clt.meaning.html"])
    assert page.locator(".written").all_inner_texts() == ["Waiting.", "Marked already."]
    left, right = (card.bounding_box() for card in page.locator("article").all())
    assert left["y"] == right["y"] and left["x"] < right["x"]
    page = visit(pages["parts/geometric.sums_to_one.html"])
    assert page.locator("article math").count() == 2 and "too far" in page.inner_text("article")


def test_figures_leave_out_what_has_no_mark(visit):
    right, waiting = result("markov.m_step"), result("markov.m_step", "pending")
    page = visit(pages_of([*class_of(right, right, transposed(), waiting), unmarked()]))
    assert page.locator(".figures dd").all_inner_texts()[:2] == ["5", "3 / 5"]
    assert [text.split()[0] for text in page.locator(".figures dd").all_inner_texts()[2:]] == [
        "3",
        "2",
    ]
    assert page.locator(".histogram b").all_inner_texts() == ["1", *[""] * 9, "2"]
    assert page.locator(".difficulty .mark").all_inner_texts() == ["67%"]


def test_the_table_sorts_by_number_with_no_mark_last(visit):
    reports = [report(transposed(), student=f"s{score}", score=score) for score in (10, 9, 0)]
    page = visit(pages_of([unmarked(), *reports]))
    page.click("th >> text=Score")
    assert column(page, 3) == ["0", "9", "10", "?"]
    page.click("th >> text=Score")
    assert column(page, 3) == ["10", "9", "0", "?"]


def test_a_large_class_shows_its_first_rows_and_is_searched_whole(visit):
    page = visit(next(class_pages(made_up_class(3000), OUTLINE, Notices()))[1])
    assert page.inner_text("[role=status]") == "Showing 30 of 3000."
    assert len(column(page, 1)) == 30
    page.fill("input", "s2996 EMILE")
    assert column(page, 1) == ["Émile Example 2996 s2996"]
    page.fill("input", "hana")
    page.click("button >> text=Show all")
    assert len(column(page, 1)) == 375


def test_links_reach_a_student_with_an_awkward_name(visit):
    student = hostile()
    own = {f"students/{student.student}/report.html": student_page(student, OUTLINE)}
    page = visit(pages_of([student]) | own)
    page.click("tbody a")
    assert student.student in page.inner_text("header")
    page.go_back()
    page.click(".difficulty a:has-text('markov.m_step')")
    page.click(".names a")
    page.wait_for_selector('.part[id="markov.m_step"]:target', timeout=5000)


def test_namesakes_are_told_apart():
    twins = [report(transposed(), student=id, name="Ada Example") for id in ("a1", "a2")]
    html = pages_of(twins)["parts/markov.m_step.html"]
    assert "Ada Example (a1)" in html and "Ada Example (a2)" in html


def test_every_notice_is_shown(visit):
    shown = visit(pages_of([*made_up_class(3), mixed(), unmarked()], NOTICES)).inner_text("main")
    for piece in [
        "2 students handed in nothing",
        "Chidi Example 2: from 9 to 12 markov.m_step",
        "Zed Example: The archive is damaged.",
        "clt.sample_means: 1 answer",
        "late: 7 − 0.7",
        *NOTICES.flagged,
        *NOTICES.faults,
        *NOTICES.notes,
        NOTICES.exports[0].purpose,
    ]:
        assert piece in shown


def test_all_is_called_done_only_when_it_is():
    done = "Every part of every submission has its mark."
    assert done in pages_of(class_of(transposed()))["index.html"]
    for reports in ([], [unmarked()], class_of(leap())):
        assert done not in pages_of(reports)["index.html"]


def test_the_order_of_the_reports_changes_nothing():
    reports = made_up_class(20)
    assert pages_of(reports) == pages_of(reports[::-1])
    assert set(pages_of(reports)) == {
        "index.html",
        *map("parts/{}.html".format, OUTLINE.questions()),
    }
