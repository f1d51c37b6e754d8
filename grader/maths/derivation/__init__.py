"""Marking a chain of equalities: every step must be true, and no step may be the whole claim."""

from grader.maths.derivation.part import Derivation

__all__ = ["Derivation"]
