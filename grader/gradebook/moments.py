"""Dates and times as people and platforms write them."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo

from grader.gradebook.tables import squash

# Moodle writes dates in the teacher's language: German, French, Spanish, Italian, Portuguese
# and Dutch are known here.
_MONTHS = {
    "January": "januar jänner janvier enero gennaio janeiro januari",
    "February": "februar février febrero febbraio fevereiro fev februari",
    "March": "märz mars marzo março maart",
    "April": "avril abril aprile abr",
    "May": "mai mayo maggio maio mei",
    "June": "juni juin junio giugno junho",
    "July": "juli juillet julio luglio julho",
    "August": "août agosto augustus ago",
    "September": "septembre septiembre settembre setembro set",
    "October": "oktober octobre octubre ottobre outubro out",
    "November": "novembre noviembre novembro",
    "December": "dezember décembre diciembre dicembre dezembro dez",
}
_ENGLISH = {squash(word): month for month, words in _MONTHS.items() for word in words.split()}
_SPELT_OUT = re.compile(r"\D*(\d\d?)\.?(?: de)? ([^\W\d]+)\.?(?: de)? (\d{4}\b.*)")
_EXAMPLE = "Write it like 2026-10-01 23:59."


def read_moment(written: str, zone: tzinfo | None, whole_day: bool = False) -> datetime:
    """The moment, in `zone` unless it gives an offset. A ValueError says what is unclear.

    With `whole_day`, a date without a time means the day's last minute.
    """
    from dateutil import parser

    text = " ".join(unicodedata.normalize("NFKC", written).split())
    if spelt := _SPELT_OUT.fullmatch(text):
        text = f"{spelt[1]} {_ENGLISH.get(squash(spelt[2]), spelt[2])} {spelt[3]}"
    # The library would read UTC+2 as POSIX does, two hours west.
    text = re.sub(r"(?i)(UTC|GMT) ?(?=[+-])", "", text)
    year_first = bool(re.match(r"\d{4}", text))
    try:
        # Whatever the text leaves open shows as a difference between two readings.
        one, other = (
            parser.parse(text, default=default, dayfirst=day_first, tzinfos=_offset)
            for default, day_first in (
                (datetime(2000, 1, 1, 0), False),
                (datetime(2004, 3, 3, 1), not year_first),
            )
        )
    except (ValueError, OverflowError):
        raise ValueError(
            f"{written!r} is not a date, or names its time zone by letters. {_EXAMPLE}"
        ) from None
    if one.date() != other.date() or not re.search(r"\d{4}", text):
        raise ValueError(f"{written!r} could mean more than one day. {_EXAMPLE}")
    if one.hour != other.hour:
        if not whole_day or len(re.findall(r"\d+", text)) > 3:
            raise ValueError(f"{written!r} has no clear time of day. {_EXAMPLE}")
        one = one.replace(hour=23, minute=59)
    if one.tzinfo is None and zone is None:
        raise ValueError(
            f"{written!r} needs a time zone. "
            'Put one at the top of the course file, such as timezone = "Europe/London".'
        )
    return one if one.tzinfo else one.replace(tzinfo=zone)


def _offset(name: str | None, seconds: int | None) -> tzinfo | None:
    """Refuse the likes of CST and IST, which are several zones each."""
    if name and seconds is None:
        raise ValueError(name)
    return None if seconds is None else timezone(timedelta(seconds=seconds))
