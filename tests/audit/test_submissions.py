"""A variant, written into a submission, does what it did in its own file."""

import ast
import importlib
import sys

import numpy as np
import pytest

from grader.audit.submissions import reference_files, submission_files, variants_of
from grader.course.folders import Course
from grader.errors import CourseError
from tests.audit.courses import write_course
from tests.downloads import write_folder

REFERENCE = {
    "_tools": "def twice(x):\n    return 2 * x\n",
    "stats": '''\
        """Statistics."""

        import numpy as np

        from ._tools import twice

        _SCALE = 10


        def mean(x: list[float]) -> float:
            """The mean."""
            return np.sum(x) / len(x)


        def centred(x):
            """About the mean."""
            return np.array(x) - mean(x)  # This comment stays.


        def max(x):
            """A part with a built-in's name."""
            mean = sorted(x)
            return mean[-1]


        middle = mean([1, 3])
        """A number."""

        double = twice(middle)
        """Another."""
        ''',
    "more": '''\
        from . import stats
        from .stats import mean


        def both(x):
            """Two ways to call a sibling."""
            return mean(x) + stats.mean(x)
        ''',
}
VARIANTS = {
    "_shared": "import math\n\nSHIFT = 100\n\ndef shifted(x):\n    return math.fsum(x) + SHIFT\n",
    "stats": '''\
        import functools
        import statistics
        from dataclasses import dataclass
        from fractions import Fraction

        import numpy as np
        from scipy.special import expit

        from grader import right, wrong

        from .. import stats
        from .._tools import twice as doubled
        from ..more import both
        from ..stats import mean
        from . import _shared
        from ._shared import shifted

        _SCALE = 7
        WEIGHTS = np.array([0.5, np.inf, 0.25])
        SPREAD = statistics.NormalDist(1, 2)


        def twice(x):
            return x[1]


        @functools.cache
        def fibonacci(n):
            return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


        @dataclass
        class Box:
            content: float


        @wrong("mean")
        def plain(x):
            """SECRET hint."""
            return sum(x)  # SECRET comment.


        @wrong("mean")
        def recursive(values, start=0):
            return values[start] + recursive(values, start + 1) if values[start:] else 0


        @wrong("mean")
        def with_a_local_of_that_name(x):
            _mean = stats.mean(x)
            centred = stats.centred(x)
            return _mean + centred[0] * 3


        @wrong("mean")
        def with_an_inner_import(x):
            from .._tools import twice

            return twice(x[0])


        def scaled(factor, inner):
            def answer(x):
                return factor * inner(x)

            return answer


        def power(x, exponent):
            return x[1] ** exponent


        wrong("mean", lambda x: mean(x) + 1, "SECRET")
        wrong("mean", lambda x: stats.mean(x) * _SCALE * stats._SCALE + doubled(twice(x)))
        wrong("mean", lambda x: both(x) + plain(x) + max(x))
        wrong("mean", lambda x: shifted(x) + _shared.SHIFT)
        wrong("mean", lambda x: WEIGHTS[2] * expit(x[0]) + SPREAD.cdf(2))
        wrong("mean", lambda x: Box(fibonacci(9)).content)
        wrong("mean", scaled(-3, np.median))
        wrong("mean", scaled(Fraction(1, 2), scaled(5, mean)))
        wrong("mean", functools.partial(power, exponent=3))
        right("mean", np.mean)
        wrong("mean", stats.max)
        for shift in (1.5, -2):
            wrong("mean", lambda x, shift=shift: x[0] + shift)
        for pick in (lambda x: x[0], lambda x: x[1], lambda x: -x[1]):
            wrong("mean", pick)
        wrong("middle", (0.5, None, float("inf")))
        ''',
}
X = [1.0, 2.0, 6.0]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Course(write_course(tmp_path_factory.mktemp("course"), REFERENCE, variants=VARIANTS))


@pytest.fixture
def hand_in(course, tmp_path, monkeypatch):
    """Import the two problems of a submission with these variants."""
    monkeypatch.syspath_prepend(tmp_path)
    packages = []

    def load(chosen):
        files = submission_files(course, "sheet", chosen)
        assert not any(b"grader" in text or b"SECRET" in text for text in files.values())
        packages.append(f"handed_in_{len(packages)}")
        write_folder(tmp_path / packages[-1], files)
        importlib.invalidate_caches()
        return [importlib.import_module(f"{packages[-1]}.{name}") for name in ("stats", "more")]

    yield load
    for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
        del sys.modules[name]


def test_each_variant_replaces_its_part_and_no_other(course, hand_in):
    variants = variants_of(course, "sheet")["stats.mean"]
    assert len(variants) == 20
    for variant in variants:
        stats, more = hand_in({"stats.mean": variant})
        assert stats.mean(X) == variant.answer(X), f"line {variant.line}"
        assert np.array_equal(stats.centred(X), [-2, -1, 3])
        assert (stats.max(X), stats.middle, stats.double, more.both(X)) == (6, 2, 4, 6)


def test_several_parts_are_replaced_at_once(course, hand_in):
    variants = variants_of(course, "sheet")
    stats, _ = hand_in({id: found[0] for id, found in variants.items()})
    assert (stats.mean(X), stats.middle, stats.double) == (9, (0.5, None, np.inf), 4)


def test_it_reads_as_a_filled_template(course):
    chosen = {"stats.mean": variants_of(course, "sheet")["stats.mean"][0]}
    text = submission_files(course, "sheet", chosen)["stats.py"].decode()
    assert 'def mean(x: list[float]) -> float:\n    """The mean."""\n    return sum(x)\n' in text
    assert "_mean(x)  # This comment stays." in text


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\r"),
        lambda text: text.replace(b"    ", b"\t").rstrip(),
    ],
)
def test_files_as_other_editors_save_them(tmp_path, saved):
    course = Course(write_course(tmp_path, REFERENCE, variants=VARIANTS))
    for file in tmp_path.glob("reference/**/*.py"):
        file.write_bytes(saved(file.read_bytes()))
    chosen = {"stats.mean": variants_of(course, "sheet")["stats.mean"][0]}
    text = submission_files(course, "sheet", chosen)["stats.py"].decode().expandtabs(4)
    ast.parse(submission_files(course, "sheet", chosen)["stats.py"])
    assert '    """The mean."""\n    return sum(x)\n' in text


def test_with_no_variant_it_is_the_reference(course):
    assert submission_files(course, "sheet", {}) == reference_files(course, "sheet")
    assert set(reference_files(course, "sheet")) == {"_tools.py", "more.py", "stats.py"}


def test_what_cannot_be_written_is_refused(tmp_path):
    variants = """\
        from grader import wrong
        wrong("mean", lambda x, lock=object(): 0)
        """
    course = Course(write_course(tmp_path, REFERENCE, variants={"stats": variants}))
    with pytest.raises(CourseError, match="cannot be written into a submission"):
        submission_files(
            course, "sheet", {id: v[0] for id, v in variants_of(course, "sheet").items()}
        )
