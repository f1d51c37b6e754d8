"""Reading and writing tables as spreadsheets and people save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.errors import GraderError
from grader.files import text_of

MAX_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_TITLE_ROWS = 30
SEPARATORS = ",;\t|"

Spellings = Mapping[str, str]
"""For each field, the titles that its column may have: comma-separated, the likeliest first."""

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠].", re.DOTALL)


@dataclass
class Row:
    cells: list[str]
    number: int
    """As a spreadsheet counts."""
    line: int
    """As a text editor counts. The two differ below a cell that holds several lines."""

    @property
    def place(self) -> str:
        if self.number == self.line:
            return f"line {self.line}"
        return f"row {self.number} (line {self.line})"


@dataclass
class Table:
    """Every cell of a file, so that it can be written back with nothing lost."""

    path: Path
    above: list[Row]
    header: list[str]
    body: list[Row]
    columns: dict[str, int]
    separator: str = ","

    def rows(self) -> list[Row]:
        """The rows that hold something, without any repeat of the header."""
        return [row for row in self.body if "".join(row.cells).strip() and row.cells != self.header]

    def get(self, row: Row, field: str) -> str:
        if field not in self.columns:
            return ""
        cell = unicodedata.normalize(
            "NFC", row.cells[self.columns[field]].replace("\xa0", " ").strip()
        )
        return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell

    def set(self, row: Row, field: str, value: str) -> None:
        """Fill a cell, adding its column if the table lacks it."""
        if field not in self.columns:
            self.columns[field] = len(self.header)
            self.header.append(field)
            for other in self.body:
                other.cells.append("")
        row.cells[self.columns[field]] = value

    def error(self, row: Row, cause: str) -> GraderError:
        return GraderError(f"{self.path}, {row.place}: {cause}")

    def to_bytes(self) -> bytes:
        rows = [*(row.cells for row in self.above), self.header, *(row.cells for row in self.body)]
        return csv_bytes(rows, self.separator)


def squash(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def as_text(cell: str) -> str:
    """The cell, kept by an apostrophe from being run as a formula."""
    cell = cell.replace("\0", "\ufffd")  # A NUL would make the whole file unreadable.
    return f"'{cell}" if _FORMULA.match(cell) else cell


def number(cell: str) -> float | None:
    """The number in a cell. Its last point or comma is the decimal mark."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if re.fullmatch(r"\d{1,3}(?:([,. ])\d{3})+(?!\1)[.,]\d+", text):
        text = re.sub(r"[,. ](?=.*[.,])", "", text)
    if not re.fullmatch(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?", text):
        return None
    return float(text.replace(",", "."))


def csv_bytes(rows: Iterable[Sequence[str]], separator: str = ",", bom: bool = True) -> bytes:
    """UTF-8, by default with the byte-order mark without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8", errors="replace")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise GraderError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise GraderError(f"{path} is larger than the limit of {limit // 10**6} MB.")
    return data


def read_table(path: Path, spellings: Spellings) -> Table:
    return parse_table(path, read_bytes(path), spellings)


def parse_table(path: Path, data: bytes, spellings: Spellings) -> Table:
    """The table whose header is the row that names most of the known columns."""
    titles = {field: [squash(t) for t in known.split(",")] for field, known in spellings.items()}
    readings = _sheets(path, data) if data.startswith(b"PK\x03\x04") else _splittings(path, data)
    best = None
    for separator, rows in readings:
        top: list[Row] = []
        fault = None
        try:
            for row in islice(rows, MAX_TITLE_ROWS):
                top.append(row)
        except GraderError as error:  # Quotes make no sense under the wrong separator.
            fault = error
        for index, row in enumerate(top):
            fit = len(_columns(row.cells, titles)), sum(map(bool, row.cells))
            if best is None or fit > best[0]:
                best = fit, separator, top[:index], row, top[index + 1 :], rows, fault
    if best is None or not best[0][1]:
        raise GraderError(f"{path} holds no table.")
    _, separator, above, head, body, rest, fault = best
    if fault:
        raise fault
    body += islice(rest, MAX_ROWS)
    if len(body) > MAX_ROWS:
        raise GraderError(f"{path} has more than the limit of {MAX_ROWS:,} rows.")
    table = Table(path, above, head.cells, body, _columns(head.cells, titles), separator)
    _square(table, head)
    return table


def _columns(header: list[str], titles: Mapping[str, list[str]]) -> dict[str, int]:
    found = {squash(cell): index for index, cell in reversed(list(enumerate(header)))}
    return {
        field: next(found[title] for title in known if title in found)
        for field, known in titles.items()
        if not found.keys().isdisjoint(known)
    }


def _square(table: Table, head: Row) -> None:
    """Give each row one cell for each title, and refuse what could be read in two ways."""
    width = len(table.header)
    if width * len(table.body) > MAX_BYTES:
        raise GraderError(f"{table.path} has more than the limit of {MAX_BYTES:,} cells.")
    titles = [squash(title) for title in table.header]
    for index in table.columns.values():
        if titles.count(titles[index]) > 1:
            raise table.error(head, f"two columns are called {table.header[index]!r}. Rename one.")
    for row in table.body:
        if "".join(row.cells[width:]).strip():
            raise table.error(
                row,
                f"there are {len(row.cells)} cells under {width} titles. "
                f"Put quotes around any cell that holds a {table.separator!r}.",
            )
        row.cells = row.cells[:width] + [""] * (width - len(row.cells))


def _splittings(path: Path, data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    text = text_of(data)
    if "\0" in text:
        raise GraderError(f"{path} is not text: it holds a NUL character. Save it as CSV (UTF-8).")
    csv.field_size_limit(MAX_BYTES)
    for separator in SEPARATORS:
        yield separator, _split(path, text, separator)


def _split(path: Path, text: str, separator: str) -> Iterator[Row]:
    # Without `strict`, a quote left open would swallow the rows below it.
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for count, cells in enumerate(reader, 1):
            yield Row(cells, count, line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise GraderError(
            f"{path}, line {line}: a quoted cell is left open, or text follows its closing quote."
        ) from error


def _sheets(path: Path, data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    def shown(value: object) -> str:
        return "" if value is None else str(value)

    sheets = None
    with suppress(Exception):  # A damaged workbook can fail in any of the library's layers.
        if sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).infolist()) <= MAX_BYTES:
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [list(islice(sheet.values, 2 * MAX_ROWS)) for sheet in book.worksheets]
    if sheets is None:
        raise GraderError(
            f"{path} is neither CSV nor an Excel workbook of at most {MAX_BYTES // 10**6} MB."
        )
    for sheet in sheets:
        yield ",", (Row(list(map(shown, cells)), n, n) for n, cells in enumerate(sheet, 1))
