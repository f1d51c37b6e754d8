"""The instructor's pages: one for the class, and one for each part."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean, median
from urllib.parse import quote

from markupsafe import Markup, escape
from msgspec import Struct

from grader.course.outline import Outline
from grader.report.analysis import PartSummary, distribution, misconceptions, summaries
from grader.report.notices import Export, Move, Notices
from grader.report.page import page
from grader.report.standing import by_problem, scored
from grader.report.text import visible
from grader.results import PartResult, Report, points, total

__all__ = ["Export", "Move", "Notices", "class_pages"]


class Row(Struct):
    """One student's line in the table."""

    report: Report
    scored: bool
    waiting: int
    problems: Markup
    """A cell for each problem."""


Addresses = dict[str, tuple[str, str]]
"""Each student's report as a URL and their name as HTML, made once for all the pages."""


class Links(Struct):
    """Links from one page to students' reports."""

    addresses: Addresses
    up: str = ""
    fragment: str = ""

    def to(self, student: str) -> Markup:
        """A link, or the bare name of someone who has no report."""
        return self.to_all([student]) if student in self.addresses else escape(visible(student))

    def to_all(self, students: list[str]) -> Markup:
        links = (
            f'<a href="{self.up}{url}{self.fragment}">{name}</a>'
            for url, name in map(self.addresses.__getitem__, students)
        )
        return Markup(" ".join(links))


def class_pages(
    reports: list[Report], outline: Outline, notices: Notices
) -> Iterator[tuple[str, str]]:
    """Each page's path, relative to the results folder, and its HTML."""
    reports = sorted(reports, key=lambda r: ((r.name or r.student).casefold(), r.student))
    questions = outline.questions()
    # A submission that could not be marked at all is listed once, and not under every part.
    parts = summaries(
        [report for report in reports if scored(report) or not report.error], list(questions)
    )
    addresses = _addresses(reports)
    yield "index.html", _index(reports, parts, outline, notices, Links(addresses))

    problems = {problem.name: problem for problem in outline.problems}
    ids = ["", *(part.id for part in parts), ""]
    for previous, part, following in zip(ids, parts, ids[2:]):
        html = page(
            "part.html",
            f"{part.id}: {outline.title}",
            "class.css",
            outline=outline,
            part=part,
            question=questions.get(part.id),
            problem=problems.get(part.id.partition(".")[0]),
            previous=previous,
            following=following,
            links=Links(addresses, "../", f"#{_url(part.id)}"),
        )
        yield f"parts/{part.id}.html", html


def _index(
    reports: list[Report],
    parts: list[PartSummary],
    outline: Outline,
    notices: Notices,
    links: Links,
) -> str:
    problems = list(dict.fromkeys(part.id.partition(".")[0] for part in parts))
    rows = [_row(report, problems) for report in reports]
    with_score = [row.report for row in rows if row.scored]
    scores = [report.score for report in with_score]
    bins = distribution(with_score)
    return page(
        "index.html",
        f"{outline.title}: class results",
        "class.css",
        "table.js",
        outline=outline,
        notices=notices,
        rows=rows,
        problems=problems,
        links=links,
        url=_url,
        complete=sum(report.complete for report in reports),
        max_score=max((report.max_score for report in reports), default=0),
        median=round(median(scores), 2) if scores else None,
        mean=round(fmean(scores), 1) if scores else None,
        bins=bins,
        tallest=max(bin.final + bin.so_far for bin in bins),
        unmarked=[report for report in reports if report.error and not report.complete],
        parts={part.id: part for part in parts},
        faulty=[part for part in parts if part.faults],
        waiting=[part for part in parts if part.count("pending", "unfinished")],
        hardest=sorted(parts, key=lambda part: (part.share is None, part.share)),
        misconceptions=misconceptions(parts),
    )


def _row(report: Report, problems: list[str]) -> Row:
    answered = by_problem(report.parts)
    waiting = sum(not part.marked for part in report.parts)
    cells = "".join(_cell(answered.get(problem, [])) for problem in problems)
    return Row(report, scored(report), waiting, Markup(cells))


def _cell(parts: list[PartResult]) -> str:
    marked = [part.score for part in parts if part.marked]
    if not marked:
        return f"<td>{'?' if parts else ''}</td>"
    return f"<td>{points(total(marked))}{'+?' if len(marked) < len(parts) else ''}</td>"


def _addresses(reports: list[Report]) -> Addresses:
    namesakes = Counter(report.name for report in reports)
    addresses = {}
    for report in reports:
        name = report.name or report.student
        if report.name and namesakes[report.name] > 1:
            name += f" ({report.student})"
        url = f"students/{_url(report.student)}/report.html"
        addresses[report.student] = url, str(escape(visible(name)))
    return addresses


def _url(path: str) -> str:
    """A path as a relative URL. A lone surrogate stands for a byte of a file name."""
    try:
        return quote(path, errors="surrogateescape")
    except UnicodeEncodeError:
        return quote(path, errors="surrogatepass")
