"""From reports to a gradebook: the roster, a person's marks, lateness and the exports.

`book.Gradebook` ties the pieces together for one run of `grader grade`.
"""
