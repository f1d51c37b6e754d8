"""An author's plain text as HTML: paragraphs, lists, indented blocks, `code` and $mathematics$."""

import re
from functools import lru_cache
from itertools import groupby
from textwrap import dedent

from markupsafe import Markup, escape

from grader.report.text import visible

# As in Pandoc, a dollar sign opens only before a non-space and closes only after one, and never
# before a digit. So "wins $5 or loses $10" is prose.
_SPAN = re.compile(r"(`[^`]+`|\$(?!\s)[^$`]+(?<!\s)\$(?!\d))")
_ITEM = re.compile(r"\s*(\([a-z]\)|-) +(.*)", re.DOTALL)


@lru_cache(maxsize=4096)
def prose(text: str) -> Markup:
    """Hard-wrapped paragraphs as blocks of HTML."""
    html = []
    for kind, run in groupby(_blocks(visible(text)), key=lambda block: block[0]):
        blocks = [lines for _, lines in run]
        if kind == "pre":
            code = dedent("\n\n".join("\n".join(lines) for lines in blocks))
            html.append(f"<pre>{escape(code)}</pre>")
        elif kind == "item":
            html.append(f"<ul>{''.join(_item(' '.join(lines)) for lines in blocks)}</ul>")
        else:
            html += [f"<p>{inline(' '.join(lines))}</p>" for lines in blocks]
    return Markup("".join(html))


@lru_cache(maxsize=4096)
def inline(text: str) -> Markup:
    """One run of an author's text, with its code and mathematics set."""
    pieces = _SPAN.split(visible(text))
    return Markup().join(_span(piece) if i % 2 else piece for i, piece in enumerate(pieces))


def _blocks(text: str) -> list[tuple[str, list[str]]]:
    """The lines of each paragraph, list item and indented block, beside which of these it is."""
    blocks: list[tuple[str, list[str]]] = []
    for paragraph in re.split(r"\n\s*\n", text):
        if not paragraph[:1].isspace():
            # A formula that is wrapped before a minus sign does not start a list.
            paragraph = _SPAN.sub(lambda span: re.sub(r"\s*\n\s*", " ", span[0]), paragraph)
        current = ""
        for line in filter(str.strip, paragraph.split("\n")):
            indented = line[0].isspace()
            if _ITEM.match(line) and not (indented and current == "pre"):
                current = "item"
                blocks.append((current, []))
            elif current != "item" and current != (kind := "pre" if indented else "paragraph"):
                current = kind
                blocks.append((current, []))
            blocks[-1][1].append(line if current == "pre" else line.strip())
    return blocks


def _item(text: str) -> str:
    label, _, rest = text.partition(" ")
    marker = "" if label == "-" else f'<span class="letter">{label}</span> '
    return f"<li>{marker}{inline(rest.strip())}</li>"


def _span(span: str) -> Markup:
    source = span[1:-1]
    if span[0] == "$":
        try:
            from grader.maths.typeset import typeset_text

            return Markup(typeset_text(source))
        except Exception:
            pass
    return Markup("<code>{}</code>").format(source)
