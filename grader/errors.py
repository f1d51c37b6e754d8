"""Faults that are told to the user in words, without a traceback."""


class GraderError(Exception):
    """A command cannot go on. The message names the cause and, where there is one, the way out."""


class CourseError(GraderError):
    """The course is at fault, so no student may lose a mark over it."""
