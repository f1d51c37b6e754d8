"""The files of the autograder zip."""

from pathlib import Path

from grader.course.folders import Course
from grader.course.seal import refuse_faults
from grader.course.store import load_bank
from grader.kit.build import proved_seal
from grader.kit.engine import engine_files, requirements


def autograder_files(course: Course, assignment: str) -> dict[str, bytes]:
    """It holds the assignment twice: as the instructor grades it, and as a kit would."""
    scripts = [Path(__file__).parent / "files" / name for name in ("setup.sh", "run_autograder")]
    files = {script.name: script.read_text("utf-8").encode() for script in scripts}
    files["requirements.txt"] = "".join(f"{line}\n" for line in requirements(course)).encode()
    for folder, public in [("grading", False), ("public", True)]:
        bank = refuse_faults(load_bank(course, assignment, public))
        files |= {f"{folder}/{path}": data for path, data in proved_seal(course, bank).items()}
    return files | engine_files()
