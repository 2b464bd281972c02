"""The messages for values that many parts of a report name."""

from reportgen.model.findings import NoWork
from reportgen.model.ranking import Way

NO_WORK: dict[NoWork, str] = {
    "nothing": "idle.nothing",
    "everything": "idle.everything",
    "commonest": "idle.commonest",
    "silence": "idle.silence",
    "every_label": "idle.every_label",
    "commonest_set": "idle.commonest_set",
}
SCORED: dict[Way, str] = {
    "silence": "scored.silence",
    "threshold": "scored.threshold",
    "halves": "scored.halves",
    "repeats": "scored.repeats",
    "corrections": "scored.corrections",
    "all_sets": "scored.all_sets",
}
OUTCOME = {
    "caught": "outcome.caught",
    "missed": "outcome.missed",
    "false_alarm": "outcome.false_alarm",
    "passed": "outcome.passed",
    "unanswered": "outcome.unanswered",
    "differs": "outcome.differs",
}
TEST_SIZE = {"groups": "size.groups", "items": "size.items", "originals": "size.originals"}
SPAN_MISTAKE = {
    "missed_span": "items.missed_span",
    "invented": "items.invented",
    "boundary": "items.boundary",
    "wrong_type": "items.wrong_type",
}
