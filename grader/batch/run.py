"""One pass over a class, which marks only what the last one has not."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from grader.batch.jobs import Job, Judges, reports_for
from grader.batch.saved import Entry, Saved
from grader.course.outline import Outline
from grader.intake.collect import collect
from grader.intake.handin import HandIn
from grader.results import Report

JUDGE_DIED = "The grader's own process died twice while it marked this. Run it again."


def mark_class(
    handins: Iterable[HandIn],
    outline: Outline,
    saved: Saved,
    judges: Judges,
    deliver: Callable[[Report], None],
) -> int:
    """Deliver one report for each hand-in. Gives the number that had to be marked."""
    under_way: dict[str, Entry] = {}

    def jobs() -> Iterator[Job]:
        for handin in handins:
            submission = collect(handin, outline)
            entry = saved.recall(handin.student, submission)
            if problems := saved.missing(entry):
                under_way[handin.student] = entry
                yield Job(handin.student, submission, problems)
            else:
                deliver(entry.report)

    def give_up(job: Job) -> Report:
        problems = [problem for problem in outline.problems if problem.name in job.problems]
        return replace(outline, problems=problems).blank_report(job.student, "error", JUDGE_DIED)

    count = 0
    for report in reports_for(jobs(), judges, give_up):
        deliver(saved.complete(under_way.pop(report.student), report))
        count += 1
    return count
