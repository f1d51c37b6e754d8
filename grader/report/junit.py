"""A report as JUnit XML, in the form that GitLab reads."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.report.standing import LABELS, feedback, mark, standing, verdict
from grader.report.text import clipped, visible
from grader.results import Report

_TEXT_LIMIT = 20_000  # GitLab refuses a file of 30 MB.

# An unfinished derivation fails here as it fails `grader check`: the student has work to do.
_ELEMENTS = {
    "passed": "system-out",
    "partial": "failure",
    "failed": "failure",
    "unanswered": "failure",
    "unfinished": "failure",
    "pending": "skipped",
    "error": "error",
}


def junit_xml(report: Report) -> str:
    """One test case for each part. Branches are compared by name, so points go in the text."""
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=visible(report.assignment))
    for part in report.parts:
        case = SubElement(suite, "testcase", classname=part.problem, name=part.name)
        if part.failure and part.failure.file:
            case.set("file", visible(part.failure.file))
        state = standing(part)
        headline = f"{LABELS[state]}: {mark([part])} points"
        outcome = SubElement(case, _ELEMENTS[state])
        if state != "passed":
            outcome.set("message", headline)
        outcome.text = _text([headline, "" if state == "passed" else feedback(part)])
    suite.set("tests", str(len(report.parts)))
    for count, element in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(count, str(len(suite.findall(f"testcase/{element}"))))
    SubElement(suite, "system-out").text = _text([report.error, *report.notes, verdict(report)])
    indent(root)
    # Character references keep the file valid whatever the encoding of the console that prints it.
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "us-ascii").decode() + "\n"


def _text(lines: list[str]) -> str:
    return visible(clipped("\n".join(filter(None, lines)), _TEXT_LIMIT))
