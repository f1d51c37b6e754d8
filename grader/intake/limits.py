"""How much one submission may bring. `docs/submissions.md` states each of these."""

MB = 2**20

MODULE_BYTES = 2 * MB
NOTEBOOK_BYTES = 32 * MB  # Nearly all of it is saved plots.
EXTRA_BYTES = 32 * MB  # Helpers and data together.
EXTRA_FILES = 1000
UNPACKED_BYTES = 512 * MB  # All that is read or unpacked in the search for the modules.
EXAMINED_BYTES = 16 * MB  # Code that is searched for answers, which is slower than reading it.
ARCHIVE_ENTRIES = 100_000  # Room for a virtual environment.
ARCHIVE_INDEX_BYTES = 16 * MB
ARCHIVES = 100
ARCHIVE_DEPTH = 4
FOLDER_DEPTH = 32
LISTED = 20_000


class Unreadable(Exception):
    """A file is damaged or past a limit. The message follows the file's name in a sentence."""


class Allowance:
    """What one submission has left to spend, so that many small bombs cost no more than one."""

    def __init__(self) -> None:
        self.bytes = UNPACKED_BYTES
        self.entries = ARCHIVE_ENTRIES
        self.code = EXAMINED_BYTES

    def examine(self, text: str) -> None:
        self.code -= len(text)
        if self.code < 0:
            raise Unreadable(f"is past the limit of {EXAMINED_BYTES // MB} MB of code to search")

    def spend(self, *, size: int = 0, entries: int = 0) -> None:
        if size > self.bytes:
            raise Unreadable(f"unpacks past the limit of {UNPACKED_BYTES // MB} MB a submission")
        self.bytes -= size
        self.entries -= entries
        if entries and self.entries < 0:
            raise Unreadable(f"holds more than the limit of {ARCHIVE_ENTRIES:,} entries")
