"""Who is who: telling when two records, or a typed name and a record, mean one person."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from grader.gradebook.tables import squash


class Person(Struct, kw_only=True):
    """All that one source knows of somebody. Any field may be empty."""

    student: str = ""
    name: str = ""
    platform: str = "folder"
    platform_id: str = ""
    sid: str = ""
    email: str = ""
    login: str = ""


Keys = Callable[[Person], Iterable[str]]


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def bare(identifier: str) -> str:
    """An id without what spreadsheets do to it: 00123, 123 and 123.0 are one."""
    return re.sub(r"^0*(\d+)(?:[.,]0+)?$", r"\1", fold(identifier))


def name_keys(person: Person) -> set[str]:
    """The name begun at each of its words: `Ada Example` meets `Example, Ada` and `exampleada`."""
    words = [squash(word) for word in re.split(r"[\s,_.-]+", person.name, maxsplit=12)]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _handles(person: Person) -> list[str]:
    """What a folder may be named after."""
    folder = [person.student, person.name] if person.platform == "folder" else []
    known = [person.sid, person.login, person.email, person.email.partition("@")[0]]
    return [bare(handle) for handle in (*folder, *known)]


def _platform_id(person: Person) -> str:
    return person.platform_id and f"{person.platform} {bare(person.platform_id)}"


def _differ(one: Person, other: Person) -> bool:
    """Whether the best id that both records have tells them apart.

    Equal emails outweigh student numbers, since a roster's `id` may be the instructor's own.
    """
    platform = (one.platform_id, other.platform_id) if one.platform == other.platform else ("", "")
    emails = (one.email, other.email)
    shared = [platform, (one.sid, other.sid), emails, (one.login, other.login)]
    if fold(one.email) == fold(other.email):
        shared.insert(1, emails)
    return next((bare(a) != bare(b) for a, b in shared if a and b), False)


_EVIDENCE: list[Keys] = [
    lambda person: [_platform_id(person)],
    lambda person: [fold(person.sid)],
    lambda person: [bare(person.sid)],
    lambda person: [fold(person.email)],
    lambda person: [fold(person.login)],
    lambda person: [person.student if person.platform == "folder" else ""],
    _handles,
    # A plain roster's ids may be the platform's, but only a name that agrees can show it.
    lambda person: [
        f"{name} {bare(number)}"
        for name in name_keys(person)
        for number in (person.sid, person.platform_id)
        if name and number
    ],
    lambda person: [fold(person.name)],
    name_keys,
]


def _index(people: Sequence[Person], keys: Keys) -> dict[str, set[int]]:
    index = defaultdict(set)
    for position, person in enumerate(people):
        for key in filter(None, keys(person)):
            index[key].add(position)
    return index


def match(left: Sequence[Person], right: Sequence[Person]) -> tuple[dict[int, int], set[int]]:
    """Pair records one to one by position, on the strongest evidence first.

    Also gives the positions on the left that stay unpaired because they fit more than one way.
    """
    pairs: dict[int, int] = {}
    unsure: set[int] = set()
    for keys in _EVIDENCE:
        index, taken = _index(right, keys), set(pairs.values())
        fits = {
            i: {j for key in keys(one) for j in index.get(key, ()) if not _differ(one, right[j])}
            for i, one in enumerate(left)
            if i not in pairs
        }
        claims = Counter(j for found in fits.values() for j in found)
        for i, found in fits.items():
            if len(found) == 1 and claims[j := min(found)] == 1 and j not in taken:
                pairs[i] = j
            elif found - taken:
                unsure.add(i)
    return pairs, unsure - pairs.keys()


class Directory:
    """Finds the students that something typed by hand may mean."""

    def __init__(self, people: Sequence[Person]) -> None:
        self._people = people
        self._indexes: dict[int, dict[str, set[int]]] = {}

    def find(self, typed: str) -> list[str]:
        """The `student` of everyone who fits on the first kind of evidence that fits anyone."""
        steps: list[tuple[str, Keys]] = [
            (fold(typed), lambda p: [fold(p.student)]),
            (bare(typed), lambda p: map(bare, (p.student, p.sid, p.email, p.login, p.platform_id))),
            (squash(typed), name_keys),
        ]
        for step, (key, keys) in enumerate(steps):
            if step not in self._indexes:
                self._indexes[step] = _index(self._people, keys)
            if found := self._indexes[step].get(key):
                return sorted(self._people[position].student for position in found)
        return []


def listing(names: Iterable[str], most: int = 12) -> str:
    """Names for a note, which stays short in a large class."""
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
