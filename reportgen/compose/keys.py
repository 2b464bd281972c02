"""The messages for values that many parts of a report name."""

from reportgen.model.ranking import Way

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
