from collections import Counter

from tests.engine.tampering import tampered_reports


def test_no_reply_can_upset_the_judge():
    parts = [part for report in tampered_reports(range(150)) for part in report.parts]
    statuses = Counter(part.status for part in parts)
    assert [part.message for part in parts if part.status == "error"] == []
    assert min(statuses["failed"], statuses["passed"]) > 20
