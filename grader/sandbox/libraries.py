"""Which slow imports a submission is about to make, so that the server can make them once."""

import re
from collections.abc import Iterable

BY_IMPORT = {
    b"matplotlib": ["matplotlib.pyplot", "matplotlib.backends.backend_agg", "PIL.PngImagePlugin"],
    b"mpmath": ["mpmath"],
    b"networkx": ["networkx"],
    b"pandas": ["pandas"],
    b"scipy": ["scipy"],
    b"seaborn": ["seaborn"],
    b"sympy": ["sympy"],
}
IMPORT = re.compile(rb"import (?:[ \t]*\([^)]*)?[^\n#]*|from [\w.]+(?= import)")
SCIPY_PART = re.compile(
    rb"\b(integrate|interpolate|linalg|optimize|signal|sparse|spatial|special|stats)\b"
)


def libraries_of(files: dict[str, bytes], modules: Iterable[str]) -> set[str]:
    """Only names from the lists above: the server is not confined, so it imports nothing else."""
    found: set[str] = set()
    reached = [file for module in modules if (file := f"{module}.py") in files]
    for file in reached:  # It grows as the student's own imports are followed.
        imports = b" ".join(IMPORT.findall(files[file]))
        for word in set(re.findall(rb"\w+", imports)):
            found.update(BY_IMPORT.get(word, ()))
            if (helper := f"{word.decode()}.py") in files and helper not in reached:
                reached.append(helper)
        if b"scipy" in imports:
            used = b" ".join([imports, *re.findall(rb"\b(?:scipy|sp)\.\w+", files[file])])
            found.update(f"scipy.{part.decode()}" for part in SCIPY_PART.findall(used))
    return found
