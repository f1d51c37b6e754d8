"""The marks that the course's own answers should get. Each function says what is amiss, if any."""

import re

from grader.audit.findings import Finding
from grader.authoring.variants import Variant
from grader.course.bank import PartBank
from grader.results import PartResult


def of_right_answer(result: PartResult, place: str, what: str) -> Finding | None:
    if result.status == "passed" or (result.status, result.kind) == ("pending", "text"):
        return None
    return Finding(place, f"{what} does not pass `{result.id}`.", result.message)


def of_blank(result: PartResult, place: str) -> Finding | None:
    if result.status == "unanswered":
        return None
    summary = f"The template counts as an answer to `{result.id}` ({result.status})."
    return Finding(place, summary, result.message)


def of_mistake(result: PartResult, place: str, variant: Variant, bank: PartBank) -> Finding | None:
    this = f"This mistake in `{result.id}`"
    if result.status == "passed":
        return Finding(place, f"{this} is not caught.", f"Its hint: {variant.hint}")
    if result.unfinished:
        summary = f"{this} comes out as a leap, and not as a wrong step."
        return Finding(place, summary, result.message, fault=False)
    if result.status != "failed":
        return Finding(place, f"{this} is {result.status}, and should fail.", result.message)
    if result.failure and re.match(r"\W*(Name|Import|ModuleNotFound)Error", result.failure.reason):
        return Finding(place, f"{this} fails only because it cannot run.", result.message)
    # A formula that cannot be a key, such as an unevaluated sum, has the reader's own message.
    recorded = any(mistake.hint == variant.hint for mistake in bank.mistakes)
    if result.kind == "sampler" or not recorded or result.hint == variant.hint:
        return None
    if result.hint:
        details = f"Its hint:   {variant.hint}\nHint shown: {result.hint}"
        return Finding(place, f"{this} is taken for another.", details)
    return Finding(place, f"{this} is caught, but its hint is not shown.", result.message)
