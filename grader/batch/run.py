"""One pass over a class, which marks only what the last one has not."""

from collections.abc import Callable, Iterable, Iterator

from grader.batch.jobs import Job, Judges, reports_for
from grader.batch.saved import Entry, Saved
from grader.course.outline import Outline
from grader.intake.collect import collect
from grader.intake.handin import HandIn
from grader.results import PartResult, Report, report_of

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
        parts = [
            PartResult(id, 0, question.points, "error", JUDGE_DIED, question.kind)
            for id, question in outline.questions().items()
            if id.partition(".")[0] in job.problems
        ]
        return report_of(job.student, outline.name, parts)

    count = 0
    for report in reports_for(jobs(), judges, give_up):
        deliver(saved.complete(under_way.pop(report.student), report))
        count += 1
    return count
