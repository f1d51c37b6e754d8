"""A supply of workers, on the best terms that this machine is proved to keep."""

from collections.abc import Iterable
from contextlib import suppress

from grader.errors import GraderError
from grader.sandbox.launch import Launcher, Terms, Unconfinable


class Workers:
    """The choices come best first. Nothing is started until it is needed."""

    def __init__(self, *choices: Terms) -> None:
        self.choices = list(choices)
        self._launcher: Launcher | None = None
        self._proved = False

    @classmethod
    def for_own_code(cls, private: tuple[str, ...]) -> "Workers":
        """Confined where that is possible, and working everywhere."""
        return cls(Terms("landlock", private), Terms("none"))

    def warm_up(self, libraries: Iterable[str] = ()) -> None:
        """Have the server start and import these, while the caller does something else."""
        with suppress(Unconfinable):
            self._started().preload(libraries)

    def launcher(self, tries: int = 2) -> Launcher:
        """One that has passed the canary. Unconfinable is raised if no terms can be kept."""
        from grader.sandbox.canary import prove  # It brings numpy, which `warm_up` can do without.

        if self._launcher and self._launcher.lost:
            self.close()
        try:
            launcher = self._started()
            if not self._proved and launcher.terms.confinement != "none":
                prove(launcher)
        except Unconfinable:
            self.close()
            if not self.choices[1:]:
                raise
            del self.choices[0]
            return self.launcher()
        except GraderError:  # The server was killed, as when the machine runs short of memory.
            self.close()
            if tries == 1:
                raise
            return self.launcher(tries - 1)
        self._proved = True
        return launcher

    def close(self) -> None:
        if self._launcher:
            self._launcher.close()
        self._launcher, self._proved = None, False

    def _started(self) -> Launcher:
        self._launcher = self._launcher or Launcher(self.choices[0])
        return self._launcher

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
