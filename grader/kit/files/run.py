"""Check your answers: `python run.py`. The first run sets up `.venv` in this folder."""

import compileall
import contextlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COULD_NOT_CHECK = 2


def set_up() -> None:
    """Install the libraries, unless that was done for the present `pyproject.toml`."""
    wanted, installed = (HERE / "pyproject.toml").read_bytes(), HOME / "installed.toml"
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == wanted:
        return
    print("Setting up .venv. This is needed only once.", file=sys.stderr)
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt", clear=not PYTHON.exists())
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, "install", "--editable", str(HERE)], check=True, stdout=sys.stderr)
    compileall.compile_dir(HERE / "grader", quiet=2)
    installed.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < (3, 10):  # noqa: UP036
        print("This needs Python 3.10 or later.", file=sys.stderr)
        return COULD_NOT_CHECK
    try:
        set_up()
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"The set-up failed, so nothing was checked: {error}", file=sys.stderr)
        return COULD_NOT_CHECK
    if arguments[:1] not in (["check"], ["pack"]):
        arguments = ["check", *arguments]
    with contextlib.suppress(KeyboardInterrupt):
        return subprocess.call([str(PYTHON), "-m", "grader", *arguments], cwd=HERE)
    return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
