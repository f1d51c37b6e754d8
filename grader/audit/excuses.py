"""Setting an author's excuses against the mutants' fates."""

from grader.audit.findings import Fate, Finding, Survivor
from grader.audit.mutants import Mutant
from grader.course.folders import Course


def sort_out(
    course: Course,
    assignment: str,
    problems: list[str],
    every: list[Mutant],
    tried: list[tuple[Mutant, Fate]],
) -> tuple[int, list[Survivor], list[Finding]]:
    """How many mutants are excused, the others that survived, and the excuses that do not hold."""
    alive = [Survivor(mutant, fate) for mutant, fate in tried if fate not in ("caught", "idle")]
    survivors, findings = alive, []
    for problem in problems:
        file = course.variants_file(assignment, problem)
        for excuse in getattr(course.load(file), "__excuses__", []) if file.exists() else []:
            fates = {fate for mutant, fate in tried if mutant.matches(excuse, problem)}
            if not excuse.reason.strip():
                flaw = "This excuse gives no reason."
            elif not any(mutant.matches(excuse, problem) for mutant in every):
                flaw = f"This excuse is stale: `{excuse.name}` has no such mutant."
            elif fates == {"caught"}:
                flaw = "This excuse is for a mutant that is caught. One of the two is mistaken."
            else:
                survivors = [s for s in survivors if not s.mutant.matches(excuse, problem)]
                continue
            diff = f"- {excuse.before}\n+ {excuse.after}"
            findings.append(Finding(course.place(file, excuse.line), flaw, diff))
    return len(alive) - len(survivors), survivors, findings
