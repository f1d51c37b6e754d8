"""What a confined worker may read: Python and its libraries, and nothing of the course."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

ENGINE = Path(__file__).resolve().parents[1]
SYSTEM = [
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
    "/usr/lib64",
    f"/usr/lib/{sysconfig.get_config_var('MULTIARCH') or 'none'}",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
]
PACKAGE_FOLDERS = ("site-packages", "dist-packages")


def library_path() -> list[str]:
    """The entries of sys.path that hold Python or installed libraries, and no user's own files."""
    stdlib = Path(os.__file__).parent
    homes = {stdlib, stdlib / "lib-dynload", Path(sys.base_prefix, "DLLs")}
    homes |= {Path(folder) for folder in [*site.getsitepackages(), site.getusersitepackages()]}
    for name in ("numpy", "_struct"):
        if (spec := find_spec(name)) and spec.origin and spec.has_location:
            homes.add(Path(spec.origin).parents[bool(spec.submodule_search_locations)])
    return [
        entry
        for entry in sys.path
        if entry and (Path(entry) in homes or Path(entry).name in PACKAGE_FOLDERS)
    ]


def allowed(private: Iterable[Path]) -> tuple[list[str], list[str]]:
    """The paths that may be read, and the folders that may only be listed.

    Landlock can only allow, so a folder that holds something private is allowed entry by entry.
    """
    libraries = [os.path.realpath(entry) for entry in library_path()]
    shared_objects = [os.path.join(prefix, "lib") for prefix in {sys.prefix, sys.base_prefix}]
    roots = {os.path.realpath(path) for path in [*libraries, *shared_objects, *SYSTEM]}
    hidden = {os.path.realpath(path) for path in [*private, ENGINE]}
    for root in roots:
        # Another Python, or another copy of the engine, may hold a copy of the built-in course.
        hidden |= {os.path.join(root, name) for name in (ENGINE.name, *PACKAGE_FOLDERS)}
        if root not in libraries:
            hidden |= set(map(str, Path(root).glob("python3*")))
    hidden = set(filter(os.path.exists, hidden))
    above = {str(parent) for path in hidden for parent in Path(path).parents}

    def beneath(path: str) -> Iterator[str]:
        if path not in above:
            yield path
            return
        for entry in os.scandir(path):
            target = os.path.realpath(entry) if entry.is_symlink() else entry.path
            if target not in hidden and not (entry.is_symlink() and target in above):
                yield from beneath(target)

    readable = {path for root in roots for path in beneath(root) if os.path.exists(path)}
    return sorted(readable), list(filter(os.path.isdir, libraries))
