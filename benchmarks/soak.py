"""Grade 2,000 submissions, one in five with an accident: quietly, and then beside a busy core.

python -m benchmarks.soak [--students N]
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks.measure import GRADER, watched, write_files
from tests.engine.test_accidents import FATAL, HARMLESS, RIGHT, SKIPPED, UNPLACED, at_top, in_mean
from tests.running import EXAMPLE, reports_in

ACCIDENTS = [in_mean(body) for body, _ in (FATAL | UNPLACED).values()]
ACCIDENTS += [at_top(code) for code, _ in SKIPPED.values()]
OTHERS = [RIGHT, in_mean("return sum(xs) / (len(xs) - 1)"), in_mean("return sum(xs) / len(xs)")]
OTHERS += HARMLESS.values()


def run(home: Path, name: str) -> dict[str, list[tuple[str, float]]]:
    temporary, out = home / f"{name}-tmp", home / name
    temporary.mkdir()
    command = [*GRADER, "grade", home / "class", "-a", "basics", "--course", EXAMPLE, "--out", out]
    seen = watched(*command, env={"TMPDIR": str(temporary)})
    places = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    strays = sum(place.startswith(str(temporary)) for place in places)
    files = len([*temporary.iterdir(), *out.rglob("*.draft")])
    print(
        f"{name}: {seen.wall:.0f} s; at most {seen.descriptors} descriptors in a process; "
        f"left behind: {strays} processes, {files} temporary files"
    )
    reports = reports_in(out).items()
    return {who: [(p["status"], p["score"]) for p in report["parts"]] for who, report in reports}


def main(home: Path, size: int) -> int:
    accidents, others = itertools.cycle(ACCIDENTS), itertools.cycle(OTHERS)
    for number in range(size):
        write_files(home / "class" / f"s{number:04}", next(others if number % 5 else accidents))
    quiet = run(home, "quiet")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as load:
        try:
            busy = run(home, "busy")
        finally:
            load.kill()
    differing = [student for student in quiet if quiet[student] != busy.get(student)]
    errors = sum(status == "error" for parts in busy.values() for status, _ in parts)
    print(f"{len(busy)} reports, {errors} errors, {len(differing)} that differ", *differing[:20])
    return int(bool(differing or errors))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder), parser.parse_args().students))
