"""Why a formula has no reading or no value."""


class Unreadable(Exception):
    """Text that is no formula. `column` counts from 1, and is None if no one place is at fault."""

    def __init__(self, reason: str, column: int | None = None) -> None:
        super().__init__(
            f"At column {column}: {reason}" if column else reason[0].upper() + reason[1:]
        )
        self.reason = reason
        self.column = column


class Ambiguous(Unreadable):
    """Text such as 1/2x, which many people read otherwise than the rules of precedence do."""


class NoValue(Exception):
    """The text of each kind completes "your formula has no value, because ..."."""


class Undefined(NoValue):
    """Mathematics gives it no real value: a division by zero, a divergent sum, unfitting shapes."""


class TooLarge(NoValue):
    """A number is beyond the limit of size."""


class Unsettled(NoValue):
    """It may well have a value, which could not be found within the limit of work."""
