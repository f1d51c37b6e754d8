"""Alter workers' replies at random, and list whatever is not a verdict or a clear refusal.

python -m benchmarks.fuzz_replies --seconds 600
"""

import argparse
import itertools
import sys
import time
from collections import Counter

from tests.engine.tampering import tampered_reports


def main(seconds: float) -> int:
    end = time.monotonic() + seconds
    seeds = itertools.takewhile(lambda _: time.monotonic() < end, itertools.count())
    statuses: Counter[str] = Counter()
    for report in tampered_reports(seeds):
        statuses.update(["submissions", *(part.status for part in report.parts)])
        for part in report.parts:
            if part.status == "error":
                print(report.student, part.id, part.message)
    print(dict(statuses))
    return int(statuses["error"] > 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    sys.exit(main(parser.parse_args().seconds))
