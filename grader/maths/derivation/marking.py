"""The verdict on a chain that could be read: whether it is true, and whether it shows the work."""

from grader.authoring.written import Verdict
from grader.maths.derivation.ends import Claim, Fingerprint
from grader.maths.derivation.moves import ALGEBRA
from grader.maths.derivation.outline import Outline, Step, outlined
from grader.maths.derivation.reading import Chain, Line
from grader.maths.derivation.route import Route
from grader.maths.derivation.setting import Values
from grader.maths.derivation.truth import Referee
from grader.maths.faults import NoValue, Unsettled
from grader.maths.tree import Call, Node, walk

BEST_FIRST = ("right", "leap", "undecided", "wrong")


def mark(values: Values, claim: Claim, chain: Chain, seed: int) -> Verdict:
    """Raises NoValue where evaluation cannot tell."""
    referee = Referee(values, claim.start, seed)
    outline = outlined(values, claim.start, chain)
    first = outline.main[0][0]
    if why := referee.counterexample(claim.start, first.tree, ("the start", "your expression")):
        if _is_the_heart(values, claim, chain, seed):
            message = "This is true, but it is not yet a chain from the start to the end."
            return Verdict("leap", f"{message} Write each line in full.", behaviour="leap")
        message = f"Line {first.row} does not follow from the start that the question gives: {why}"
        return Verdict("wrong", message, behaviour=referee.behaviour(first.tree))
    return _first_falsehood(referee, outline.steps) or _best_route(values, claim, outline)


def bare_claim(start: Node, end: Node) -> list[Line]:
    return [Line(side, side, 1) for side in (start, end)]


def _is_the_heart(values: Values, claim: Claim, chain: Chain, seed: int) -> bool:
    """Whether a chain about one part of the start would pass with `start = end` under it."""
    in_runs = not chain.opens_with_equals and all(run[1:] for run in chain.runs)
    if isinstance(claim.end, Fingerprint) or not in_runs:
        return False
    whole = chain._replace(runs=[*chain.runs, bare_claim(claim.start, claim.end)])
    outline = outlined(values, claim.start, whole)
    if _first_falsehood(Referee(values, claim.start, seed), outline.steps):
        return False
    return _best_route(values, claim, outline).outcome == "right"


def _first_falsehood(referee: Referee, steps: list[Step]) -> Verdict | None:
    unsettled = None
    for step in steps:
        sides = "the expression before it", "the one after it"
        try:
            why = referee.counterexample(step.before.tree, step.after.tree, sides)
        except NoValue as fault:
            unsettled = unsettled or fault
            continue
        if why:
            behaviour = referee.behaviour(step.after.tree)
            return Verdict("wrong", f"{step} is false: {why}", behaviour=behaviour)
    if unsettled:
        raise unsettled
    return None


def _best_route(values: Values, claim: Claim, outline: Outline) -> Verdict:
    trees = [claim.start, *(line.tree for run in outline.main + outline.asides for line in run)]
    # Var and Cov have two usual definitions. A chain may rest on either, but not on both.
    shortcuts = (False, True) if any(map(_has_spread, trees)) else (False,)
    routes = (Route(values, claim, outline, shortcut) for shortcut in shortcuts)
    verdicts = [route.verdict() for route in routes if not route.steps.is_claim(ALGEBRA)]
    if not verdicts:
        raise Unsettled("the start and the end differ only by algebra, which is a single move")
    restated = [verdict for verdict in verdicts if verdict.behaviour == "restated"]
    best = min(verdicts, key=lambda verdict: BEST_FIRST.index(verdict.outcome))
    return restated[0] if restated and best.outcome != "right" else best


def _has_spread(line: Node) -> bool:
    return any(isinstance(x, Call) and x.function in ("Var", "Cov") for x in walk(line))
