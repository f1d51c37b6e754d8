"""Small courses, each with one assignment called `sheet`."""

from textwrap import dedent

from grader.cli import main
from tests.downloads import write_folder

CHECK_IMPORTS = """\
from hypothesis import example, given, strategies as st
from grader import *
from grader.strategies import reals
"""


def write_course(root, reference, checks=None, variants=None):
    """Each is a dict of sources by module name. A check's own first line is line 4."""
    files = {f"reference/sheet/{name}.py": dedent(text) for name, text in reference.items()}
    for name, text in (checks or {}).items():
        files[f"checks/sheet/test_{name}.py"] = CHECK_IMPORTS + dedent(text)
    for name, text in (variants or {}).items():
        files[f"reference/sheet/variants/{name}.py"] = dedent(text)
    write_folder(root, {"checks/sheet/": "", **files})
    main(["template", "--course", str(root)])
    return root
