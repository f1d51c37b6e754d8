"""Judge damaged formulas for a while, and list those that crash the judge or take it long."""

import argparse
import random
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.maths.fuzzing import cases, check


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    outcomes: Counter[str] = Counter()
    slowest = 0.0, ""
    deadline = time.monotonic() + args.seconds
    for formula, key, answer in cases(random.Random(args.seed)):
        if time.monotonic() > deadline:
            break
        start = time.process_time()
        try:
            outcomes[check(formula, key, answer).outcome] += 1
        except Exception as fault:
            outcomes["crashed"] += 1
            print(f"{answer!a}: {fault!a}")
        slowest = max(slowest, (time.process_time() - start, answer))
    print(dict(outcomes), f"slowest, at {slowest[0]:.2f} s: {slowest[1]!a}")
    return 1 if outcomes["crashed"] else 0


if __name__ == "__main__":
    sys.exit(main())
