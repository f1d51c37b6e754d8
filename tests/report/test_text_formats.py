"""The terminal, JUnit and GitHub."""

import re
import subprocess
import sys
from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from grader.report.github import annotations, job_summary
from grader.report.junit import junit_xml
from grader.report.terminal import terminal_text
from grader.results import Failure
from tests.report.examples import HOSTILE, OUTLINE, mixed, report, result, transposed, unmarked

MARKDOWN = MarkdownIt("commonmark").enable("table")


def lines_of(report):
    return terminal_text(report, OUTLINE, colour=False).split("\n")


def many_failures(count, reason="Wrong."):
    part = transposed(failure=Failure(reason))
    return report(*(replace(part, id=f"markov.part_{number}") for number in range(count)))


def saying(text):
    failure = Failure(*[text] * 8, line=3)
    parts = [
        transposed(failure=failure, comment=text),
        result("clt.meaning", "pending", message=text),
    ]
    return report(*parts, name=text, notes=[text])


def test_the_terminal_gives_failures_in_full_and_the_rest_in_brief():
    text = terminal_text(mixed(), OUTLINE, colour=False)
    assert text.isascii()
    for line in transposed().message.split("\n"):
        assert text.count(line) == 1
    assert "FAILED   markov.m_step  0 / 3  student_template/markov.py:12\n" in text
    assert "ok       geometric: mean\n" in text
    coloured = terminal_text(mixed(), OUTLINE, colour=True)
    assert coloured != text == re.sub(r"\x1b\[[\d;]+m", "", coloured)


def test_unanswered_parts_take_one_line():
    parts = [result(id, "unanswered") for id in OUTLINE.questions()]
    assert lines_of(report(*parts[:-1], result("markov.m_step")))[4:-2] == [
        "to do    geometric (all 3), clt (all 4), markov.p_two_steps"
    ]


def test_the_last_line_claims_only_what_was_checked():
    assert lines_of(report(result("markov.m_step")))[-1] == (
        "3 / 3: 1 part passed the checks run here. This covers 1 of the assignment's 9 parts."
    )
    last = lines_of(mixed())[-1]
    assert last.startswith("6.3 / 17 so far (after 0.7 off for lateness): 3 parts passed")
    assert "1 needs another line from you; 1 waits for a person or the instructor's run" in last
    assert lines_of(unmarked())[-1] == "No score yet."
    assert lines_of(report(result("clt.meaning", "pending")))[-1].startswith("No score yet: 1 part")


def test_the_terminal_imports_nothing_heavy():
    code = "import sys, grader.report.terminal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jinja2", "markupsafe", "numpy", "lark"} & set(loaded)


def test_junit_has_one_stable_case_for_each_part():
    suite = ElementTree.fromstring(junit_xml(mixed())).find("testsuite")
    cases = {f"{c.get('classname')}.{c.get('name')}": c[0] for c in suite.iter("testcase")}
    assert {id: outcome.tag for id, outcome in cases.items() if outcome.tag != "system-out"} == {
        "geometric.sums_to_one": "failure",
        "geometric.variance": "failure",
        "clt.statement": "failure",
        "clt.sample_means": "error",
        "clt.meaning": "skipped",
        "markov.m_step": "failure",
    }
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("9411")
    assert cases["markov.m_step"].text == f"Failed: 0 / 3 points\n{transposed().message}"


def test_an_annotation_points_at_the_line():
    failure = Failure("50% off:\nsee, here", file="a,b:c.py", line=7)
    assert annotations(report(transposed(failure=failure, hint="")), root="./work/") == [
        "::error file=work/a%2Cb%3Ac.py,line=7,title=markov.m_step%3A Failed (0 / 3)"
        "::50%25 off:%0Asee, here"
    ]


def test_annotations_keep_to_ten_of_a_kind_and_name_the_rest():
    assert "markov.part_9" in annotations(many_failures(10))[-1]
    commands = annotations(many_failures(12))
    assert len(commands) == 10
    assert commands[-1].endswith("markov.part_9, markov.part_10, markov.part_11.")
    assert len(annotations(unmarked())) == 1


def test_the_summary_has_a_table_of_scores():
    html = MARKDOWN.render(job_summary(mixed()))
    assert html.count("<tr>") == 1 + 3 + 9
    assert "p_two_steps" in html and "? / 1" in html and "You took a column" in html


def test_floods_stay_within_the_platforms_limits():
    flood = "start" + "θ" * 100_000 + "end"
    summary = job_summary(many_failures(200, flood))
    assert len(summary.encode()) < 2**20 and "The log has the details" in summary
    one = many_failures(1, flood)
    for text in (job_summary(one), junit_xml(one), *annotations(one)):
        assert len(text) < 150_000 and "start" in text and "θend" in text.replace("&#952;", "θ")


PIECES = st.sampled_from([*HOSTILE.split(" "), "\n", "\r", ":", "#", "[", "`", "~~~", " ", "\x85"])


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(
    st.lists(PIECES | st.characters(exclude_categories=[]), min_size=1).map("".join).filter(bool)
)
@example(HOSTILE)
def test_students_text_stays_text(text):
    hostile = saying(text)

    printed = terminal_text(hostile, OUTLINE, colour=False)
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|^\s*::|##\[", printed, re.MULTILINE)
    printed.encode()

    assert len(ElementTree.fromstring(junit_xml(hostile)).findall(".//testcase")) == 2

    (command,) = annotations(hostile)
    assert len(command.encode().decode().splitlines()) == 1
    assert re.match(r"::error file=[^:,]+,line=3,title=[^:,]+::", command)

    def structure(report):
        tokens = MARKDOWN.parse(job_summary(report).encode().decode())
        return [(token.type, "" if token.type == "fence" else token.content) for token in tokens]

    assert structure(hostile) == structure(saying("plain"))
