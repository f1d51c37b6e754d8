"""What all pages share: the template engine, and a frame that needs nothing from outside."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import jinja2
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from grader.files import cache_folder, write_whole
from grader.report.prose import inline, prose
from grader.report.standing import LABELS, place, reason
from grader.report.text import counted, visible
from grader.results import Failure, points

_HERE = Path(__file__).parent


def _shown(value: object) -> object:
    """Every plain string that a template prints passes here, before it is escaped."""
    return visible(value) if type(value) is str else value


def _evidence(failure: Failure) -> list[tuple[str, str]]:
    """The pieces of a failure that are set as code, each under its label."""
    pieces = [
        ("Call", failure.call),
        ("Got", failure.got),
        ("Expected", failure.expected),
        ("Traceback", failure.traceback),
        ("Printed", failure.printed),
        ("Where", place(failure)),
    ]
    return [(label, value) for label, value in pieces if value]


def _percent(share: float) -> str:
    """A share as a whole percentage, which is 0 or 100 only when that is exact."""
    percent = round(100 * share)
    return f"{min(max(percent, 1), 99) if 0 < share < 1 else percent}%"


class _CompiledTemplates(BytecodeCache):
    """Compiling the templates takes longer than rendering a class of a hundred."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            bucket.bytecode_from_string(self._file(bucket).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            write_whole(self._file(bucket), bucket.bytecode_to_string())

    def _file(self, bucket: Bucket) -> Path:
        return cache_folder() / "templates" / f"{bucket.key}-{jinja2.__version__}"


templates = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    finalize=_shown,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=_CompiledTemplates(),
)
templates.globals["LABELS"] = LABELS
templates.filters.update(
    prose=prose,
    inline=inline,
    points=points,
    counted=counted,
    reason=reason,
    evidence=_evidence,
    percent=_percent,
    base64=lambda data: b64encode(data).decode(),
)


def page(template: str, title: str, style: str, script: str = "", **values: object) -> str:
    """A whole page: the template in a frame, with the named style sheet and script inside it."""
    body = templates.get_template(template).render(values)
    head, tail = _frame(style, script)
    return f"{head}<title>{escape(visible(title))}</title>\n</head>\n<body>\n{body}\n{tail}"


def macro(template: str, name: str) -> Callable[..., Markup]:
    return getattr(templates.get_template(template).module, name)


@cache
def _frame(style: str, script: str) -> tuple[str, str]:
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; "
    policy += "form-action 'none'"
    tail = "</body>\n</html>\n"
    if script:
        code = _static(script)
        policy += f"; script-src 'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
        tail = f"<script>{code}</script>\n{tail}"
    head = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
{_static("base.css")}{_static(style)}</style>
"""
    return head, tail


def _static(name: str) -> str:
    return (_HERE / "static" / name).read_text(encoding="utf-8")
