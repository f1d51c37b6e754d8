"""Finding a course's files and importing them."""

import importlib
import sys
import zlib
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from grader.errors import CourseError, GraderError
from grader.files import cache_folder

ENGINE = Path(__file__).resolve().parents[1]


class Course:
    """A folder with `checks/`, and either `reference/` or, once sealed, `bank/`."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.package = f"_course_{zlib.crc32(bytes(self.root)):08x}"

    @classmethod
    def find(cls, root: Path | None) -> "Course":
        """The course named, else the one that the working directory is in, else the built-in."""
        here = Path.cwd()
        homes = [root] if root else [here, *here.parents, ENGINE / "builtin", ENGINE.parent]
        for course in map(cls, homes):
            if (course.root / "checks").is_dir() and course.assignments():
                return course
        raise GraderError(
            f"{root or here} is not a course: that is a folder with reference/<assignment>/ and "
            "checks/<assignment>/ in it. `grader new` starts one."
        )

    @property
    def sealed(self) -> bool:
        """Whether it has recorded cases in place of the reference, as a kit does."""
        return any(self.root.glob("bank/*.bank"))

    @property
    def secrets(self) -> tuple[str, ...]:
        """The folders that hold answers."""
        return str(self.root), str(cache_folder())

    def work_here(self) -> Path:
        """The working directory or, anywhere in a kit, the way to the top of that."""
        here = Path.cwd()
        if self.sealed and here.is_relative_to(self.root):
            return Path(*[".."] * len(here.relative_to(self.root).parts))
        return Path()

    def assignments(self) -> list[str]:
        if self.sealed:
            return sorted(path.stem for path in self.root.glob("bank/*.bank"))
        folders = sorted(self.root.glob("reference/[!_.]*/"))
        return [folder.name for folder in folders if any(folder.glob("[!_.]*.py"))]

    def choose(self, assignment: str | None) -> str:
        """The assignment named, or the only one."""
        known = self.assignments()
        if assignment in known or (assignment is None and len(known) == 1):
            return assignment or known[0]
        problem = f"There is no assignment {assignment!r}" if assignment else "Give --assignment"
        raise GraderError(f"{problem}. This course has: {', '.join(known)}.")

    def choose_all(self, assignment: str | None) -> list[str]:
        """The assignment named, or every one."""
        return [self.choose(assignment)] if assignment else self.assignments()

    def with_reference(self, command: str) -> "Course":
        """This course, for a command that cannot work in a kit."""
        if self.sealed:
            raise GraderError(
                f"{self.root} is a kit, which holds no answers. `grader {command}` needs the "
                "course that it was made from."
            )
        return self

    def reference_file(self, assignment: str, problem: str) -> Path:
        return self.root / "reference" / assignment / f"{problem}.py"

    def variants_file(self, assignment: str, problem: str) -> Path:
        return self.root / "reference" / assignment / "variants" / f"{problem}.py"

    def worked_file(self, assignment: str, problem: str) -> Path:
        return self.root / "reference" / assignment / "worked" / f"{problem}.py"

    def checks_file(self, assignment: str, problem: str) -> Path:
        return self.root / "checks" / assignment / f"test_{problem}.py"

    def bank_file(self, assignment: str) -> Path:
        return self.root / "bank" / f"{assignment}.bank"

    def check_helpers(self, assignment: str) -> list[Path]:
        """The files that the assignment's checks may import."""
        files = [*self.root.glob("checks/*.py"), *self.root.glob(f"checks/{assignment}/*.py")]
        return sorted(file for file in files if not file.name.startswith("test_"))

    @staticmethod
    def data_files(folder: Path) -> list[Path]:
        """What is not code, in one of the course's folders or below it."""
        files = (file for file in folder.rglob("[!.]*") if file.suffix not in (".py", ".pyc"))
        return sorted(file for file in files if file.is_file())

    def load(self, file: Path) -> ModuleType:
        """Import a file under a name of this course's own, so that it shadows nothing."""
        if self.package not in sys.modules:
            spec = ModuleSpec(self.package, None, is_package=True)
            spec.submodule_search_locations = [str(self.root)]
            sys.modules[self.package] = module_from_spec(spec)
        inner = file.relative_to(self.root).with_suffix("").parts
        try:
            return importlib.import_module(".".join([self.package, *inner]))
        except (Exception, SystemExit) as error:
            raise self.blame(error, file) from error

    def place(self, file: Path | str, line: int) -> str:
        path = Path(file).resolve()
        inside = path.relative_to(self.root) if path.is_relative_to(self.root) else path
        return f"{inside.as_posix()}:{line}"

    def blame(self, error: BaseException, file: Path | str, line: int = 1) -> CourseError:
        """The error as the author's, at the innermost of the course's lines that led to it."""
        import traceback

        for frame, number in traceback.walk_tb(error.__traceback__):
            path = Path(frame.f_code.co_filename)
            if any(path.is_relative_to(self.root / name) for name in ("reference", "checks")):
                file, line = path, number
        message = (
            str(error) if isinstance(error, CourseError) else f"{type(error).__name__}: {error}"
        )
        if (
            isinstance(error, ModuleNotFoundError)
            and Path(file).with_name(f"{error.name}.py").exists()
        ):
            message += f". Import it relatively, as in `from .{error.name} import ...`"
        if isinstance(error, SyntaxError) and error.filename:
            file, line, message = error.filename, error.lineno or 1, f"SyntaxError: {error.msg}"
        return CourseError(f"{self.place(file, line)}: {message}")
