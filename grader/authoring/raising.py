"""An exception of the answer's, raised again inside a check that may be waiting for it."""

import builtins

from numpy.linalg import LinAlgError

from grader import wire

_KNOWN = {
    name: kind
    for name, kind in {**vars(builtins), "LinAlgError": LinAlgError}.items()
    if isinstance(kind, type)
    and issubclass(kind, Exception)
    and not name.startswith(("Unicode", "ExceptionGroup"))  # These need more than a message.
}


class FromAnswer(Exception):
    """Tells the answer's exceptions from the check's own."""


def exception_for(raised: wire.Raised) -> Exception:
    """It has the original's name, and is of the nearest class that a check can name."""
    base = next((_KNOWN[name] for name in raised.classes if name in _KNOWN), Exception)
    name = next((name[:80] for name in raised.classes if name.isidentifier()), "Exception")
    error: Exception = type(name, (FromAnswer, base), {})(raised.message[:500])
    return error
