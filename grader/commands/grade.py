"""`grader grade`: a class, from the platform's download to the gradebook."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.batch.folder import ResultsFolder, refuse_strangers
from grader.batch.jobs import Judges
from grader.batch.local import LocalJudges
from grader.batch.run import mark_class
from grader.batch.saved import Saved, earlier_problems
from grader.batch.summary import notices_of, summary_of
from grader.course.bank import Bank
from grader.course.folders import Course
from grader.course.store import load_bank, load_outline
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.intake.download import open_download
from grader.pools import cores
from grader.results import Report
from grader.sandbox.launch import Terms, Unconfinable

WAYS_FORWARD = """\
Without confinement a submission could read the answers and your files, so nothing more was run.
You can:
  - grade on Linux 5.13 or later with Landlock and libseccomp (a virtual machine will do);
  - send the work to such machines, with --cluster;
  - let Gradescope run it, with `grader gradescope`;
  - or, if you trust every submission, add --unconfined."""


def run(args: Namespace) -> int:
    course = Course.find(args.course).with_reference("grade")
    assignment = course.choose(args.assignment)
    out: Path = args.out
    refuse_strangers(out, assignment, args.submissions)
    private = (*course.secrets, str(args.submissions), str(out))
    terms = Terms("none" if args.unconfined else "landlock", private)

    with open_download(args.submissions, load_outline(course, assignment), out) as handins:
        bank = load_bank(course, assignment, earlier=earlier_problems(out, assignment))
        outline = bank.outline()
        book = Gradebook(
            out,
            outline,
            handins,
            roster=args.roster,
            course=course.root,
            policy=args.policy,
            canvas_column=args.canvas_column,
            include_incomplete=args.include_incomplete,
        )
        folder, saved = ResultsFolder(out, outline), Saved(out, bank, terms.confinement)
        with _judges(args, course, bank, terms, len(handins)) as judges, _bar(len(handins)) as tick:

            def deliver(report: Report) -> None:
                folder.add(book.finalise(report))
                tick()

            marked = mark_class(handins, outline, saved, judges, deliver)

    gone = folder.clear_all_but({handin.student for handin in handins})
    outcome = book.write(folder.reports)
    notices = notices_of(book, outcome, folder.moved, bank.faults(), gone)
    folder.write_class_pages(notices)
    print(summary_of(folder.reports, marked, notices, out))
    return 0


@contextmanager
def _judges(
    args: Namespace, course: Course, bank: Bank, terms: Terms, class_size: int
) -> Iterator[Judges]:
    if args.cluster:
        try:
            from grader.batch.cluster import ClusterJudges
        except ImportError:
            raise GraderError("--cluster needs Dask: install propgrade[cluster].") from None
    try:
        with closing(
            ClusterJudges(args.cluster, course, bank, terms.confinement)
            if args.cluster
            else LocalJudges(course, bank, terms, min(args.jobs or cores(), class_size))
        ) as judges:
            yield judges
    except Unconfinable as reason:
        raise GraderError(f"Submissions cannot be confined: {reason}.\n{WAYS_FORWARD}") from None


@contextmanager
def _bar(size: int) -> Iterator[Callable[[], object]]:
    """Gives the function that advances a progress bar. A log file gets no bar."""
    if not sys.stderr.isatty():
        yield object
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would be running while the judges are forked.
    with tqdm(total=size, desc="Grading", unit=" submissions", leave=False) as bar:
        yield bar.update
