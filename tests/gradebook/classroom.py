"""A small assignment, and a stand-in for `grader grade` that is handed its reports."""

import csv
import io

import msgspec

from grader.course.outline import Outline, Problem, Question
from grader.files import write_whole
from grader.gradebook.book import Gradebook
from grader.intake.handin import HandIn
from grader.results import PartResult, report_of

QUESTIONS = [Question("mean", "function", 6, ""), Question("why", "text", 4, "")]
OUTLINE = Outline("hw1", "Sampling", "", [Problem("dice", "Dice", "", QUESTIONS)])

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Warm-up (5500),HW 1 (5501),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Example, Ada",4021,00123,ada,Lab A,5.00,,85.00
"Sample, Zoë",4022,00124,zoe,Lab A,4.50,,70.00
"Sample, Zoë",4023,00125,zoe2,Lab B,,,
"Student, Test",4099,,0a1b2c,Lab A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 3107,Ada Example,ada@example.edu,Submitted,,100.00,Yes,\
"Friday, 2 October 2026, 5:34 PM",-,- well done
Participant 3108,Zoë Sample,zoe@example.edu,No submission,,100.00,Yes,-,-,
"""
MOODLE_GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;\
Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar
Teilnehmer/in3107;Ada Example;ada@example.edu;Abgegeben;;100,00;Ja;\
Freitag, 2. Oktober 2026, 17:34;-;
Teilnehmer/in3108;Zoë Sample;zoe@example.edu;Keine Abgabe;;100,00;Ja;-;-;
"""


def report(student, mean=6, why=None, behaviour="", code="a"):
    """`why` is a text answer that waits for a person. Without it, that part is unanswered."""
    status = "passed" if mean == 6 else "failed"
    first = PartResult("dice.mean", mean, 6, status, status, "function")
    first.behaviour, first.fingerprint = behaviour, f"f{code}"
    second = PartResult("dice.why", 0, 4, "pending" if why else "unanswered", "", "text")
    if why:
        second.answer, second.fingerprint = why, f"f{why.encode().hex()[:24]}"
    return report_of(student, "hw1", [first, second])


def broken(student):
    parts = [
        PartResult(id, 0, q.points, "error", "", q.kind) for id, q in OUTLINE.questions().items()
    ]
    return msgspec.structs.replace(report_of(student, "hw1", parts), error="The zip is damaged.")


def grade(out, reports, handins=None, meanwhile=lambda: None, outline=OUTLINE, **options):
    book = Gradebook(out, outline, handins or [HandIn(r.student) for r in reports], **options)
    final = {r.student: book.finalise(r) for r in reports}
    for student, result in final.items():
        write_whole(out / "students" / student / "report.json", msgspec.json.encode(result))
        write_whole(out / "students" / student / "report.html", f"<p>{student}</p>")
    meanwhile()
    return final, book.write(final.values())


def saved(path, text, encoding="utf-8"):
    write_whole(path, text.encode(encoding))
    return path


def rows(path, separator=","):
    text = path.read_bytes().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def save_rows(path, table, separator=",", encoding="utf-8"):
    text = io.StringIO()
    titles = list(dict.fromkeys(title for row in table for title in row))
    writer = csv.DictWriter(text, titles, delimiter=separator)
    writer.writeheader()
    writer.writerows(table)
    saved(path, text.getvalue(), encoding)
