"""Source text, whatever editor saved it."""

import re

_COOKIE = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)")


def decode(raw: bytes) -> str:
    """The text, with `\\n` for line ends and no byte order mark, as Python itself reads it."""
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = _decode_legacy(raw)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode_legacy(raw: bytes) -> str:
    from charset_normalizer import from_bytes

    # Among all encodings, a file with one accent in it is guessed wrongly more often than not.
    cookie = _COOKIE.match(raw[:500].decode("latin-1"))
    likely = ["utf_16", "utf_32", "cp1252", *([cookie[2]] if cookie else [])]
    best = from_bytes(raw, cp_isolation=likely, threshold=10).best()
    text = str(best) if best else raw.decode(errors="replace")
    return _COOKIE.sub(r"\1utf-8", text)
