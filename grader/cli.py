"""The `grader` command: its arguments. Each command's module is imported only when it is run."""

import argparse
import gc
import importlib
import io
import os
import sys
from pathlib import Path

from grader.errors import GraderError

COULD_NOT, INTERRUPTED = 2, 130


def main(arguments: list[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    if args.command == "grade" and arguments is None and sys.getfilesystemencoding() != "utf-8":
        # Students' names become folders, whatever letters this locale has.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A console may lack a student's letters.
    from grader.pools import ONE_THREAD

    os.environ.update(ONE_THREAD)
    gc.set_threshold(50_000)  # Importing libraries makes many objects and next to no garbage.
    try:
        return importlib.import_module(f"grader.commands.{args.command}").run(args)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (GraderError, OSError) as error:
        print(f"grader: {error}", file=sys.stderr)
    except Exception:  # Python's own exit status would read as "a part failed".
        sys.excepthook(*sys.exc_info())
        print("grader: this is a fault of the grader's, not of any submission.", file=sys.stderr)
    finally:
        gc.freeze()  # Or Python would go through them all once more as it exits.
    return COULD_NOT


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grader",
        description="Mark mathematical homework: code, formulas and derivations.",
        epilog="New here? Try `grader demo`.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, assignment: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=f"grader {name}: {purpose}.")
        if assignment:
            sub.add_argument("--assignment", "-a", metavar="NAME", help="which assignment")
            path(sub, "--course", "DIR", "the course (default: the one here, else the built-in)")
        return sub

    def path(sub: argparse.ArgumentParser, name: str, shown: str, what: str, **more) -> None:  # type: ignore[no-untyped-def]
        sub.add_argument(name, type=Path, metavar=shown, help=what, **more)

    def output(sub: argparse.ArgumentParser, name: str, suffix: str, what: str, **more) -> None:  # type: ignore[no-untyped-def]
        def file(text: str) -> Path:
            """Or `--html coins.py` would write over the work that it was meant to check."""
            if not text.lower().endswith(suffix):
                raise argparse.ArgumentTypeError(f"{text} does not end in {suffix}")
            return Path(text)

        sub.add_argument(name, type=file, metavar=f"FILE{suffix}", help=what, **more)

    def flag(sub: argparse.ArgumentParser, name: str, what: str) -> None:
        sub.add_argument(name, action="store_true", help=what)

    def jobs(sub: argparse.ArgumentParser) -> None:
        sub.add_argument("--jobs", "-j", type=_count, metavar="N", help="default: all cores")

    sub = command("check", "check one submission and say what is wrong")
    what = "a folder, zip or file, or the name of one problem or part (default: the work here)"
    path(sub, "submission", "SUBMISSION", what, nargs="?")
    sub.add_argument("--format", choices=["text", "json", "junit"], default="text")
    what = "only this problem or problem.part (may be repeated)"
    sub.add_argument("--only", action="append", default=[], metavar="NAME", help=what)
    flag(sub, "--watch", "check again whenever a file is saved")
    output(sub, "--html", ".html", "also write the report as a page")
    output(sub, "--junit", ".xml", "also write the report as JUnit XML")
    flag(sub, "--github", "also write a GitHub Actions job summary and annotations")

    sub = command("pack", "make the zip to hand in")
    path(sub, "submission", "SUBMISSION", "default: the work here", nargs="?")
    output(sub, "--out", ".zip", "default: <assignment>.zip")

    sub = command("grade", "grade a class, from the download to the gradebook")
    path(sub, "submissions", "SUBMISSIONS", "a platform's download, or a folder of submissions")
    path(sub, "--out", "DIR", "the folder for the results", required=True)
    jobs(sub)
    path(sub, "--roster", "FILE", "a class list, or an export of the platform's gradebook")
    path(sub, "--policy", "FILE", "deadlines and late penalties (default: the course's own file)")
    sub.add_argument("--canvas-column", default="", metavar="NAME", help="the column to fill in")
    flag(sub, "--include-incomplete", "upload the scores so far of those with unmarked parts")
    sub.add_argument("--cluster", metavar="ADDRESS", help="grade on this Dask scheduler's workers")
    flag(sub, "--unconfined", "run submissions with all your own rights (unsafe)")

    sub = command("gradebook", "join the results of several assignments", assignment=False)
    path(sub, "runs", "RESULTS", "the --out folder of each assignment", nargs="+")
    output(sub, "--out", ".csv", "the table to write", required=True)
    sub.add_argument("--drop-lowest", type=int, metavar="N", help="default: the course file's")
    flag(sub, "--include-incomplete", "count the scores so far of those with unmarked parts")
    path(sub, "--course", "DIR", "the course whose file says how many to drop")

    sub = command("demo", "make up a small class and grade it")
    path(sub, "--out", "DIR", "default: %(default)s", default=Path("propgrade-demo"))
    sub.add_argument("--students", type=_count, default=12, metavar="N", help="default: 12")

    sub = command("kit", "write what students are handed: no answer is in it")
    path(sub, "--out", "DIR", "the folder to write", required=True)

    sub = command("gradescope", "build the autograder zip for Gradescope")
    output(sub, "--out", ".zip", "the zip to write", required=True)

    sub = command("solutions", "typeset the worked solutions")
    output(sub, "--out", ".html", "default: <assignment>-solutions.html")

    sub = command("new", "start a course of your own", assignment=False)
    path(sub, "folder", "DIR", "where to put it")

    sub = command("template", "write student_template/ from the reference")
    flag(sub, "--check", "write nothing, and fail if the template is out of date")

    sub = command("audit", "test how far a course's checks can be trusted")
    what = "only this problem (may be repeated)"
    sub.add_argument("--only", action="append", default=[], metavar="NAME", help=what)
    sub.add_argument("--seeds", type=_count, metavar="N", help="how many seeds to try")
    flag(sub, "--no-mutants", "leave out the mutants, which take longest")
    jobs(sub)

    sub = command("compare", "say which pairs of formulas are equal", assignment=False)
    path(sub, "pairs", "PAIRS.jsonl", "one pair a line, with expected, answer and domain")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)
