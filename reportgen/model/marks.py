"""The ways in which people write right and wrong, and that there is no grade."""

from collections.abc import Sequence

from reportgen.errors import InputError, Proposal, refusal
from reportgen.language.messages import Phrase
from reportgen.model.spelling import label_key

RIGHT, WRONG = 0, 1
# Right, then wrong.
USUAL_PAIRS = ("1/0", "true/false", "yes/no", "pass/fail", "O/X", "정답/오답")
_OTHER_PAIRS = ("correct/incorrect", "right/wrong", "passed/failed", "y/n", "✓/✗", "✔/✘", "✅/❌", "통과/실패")
MEANINGS = {
    label_key(mark): meaning for pair in (*USUAL_PAIRS, *_OTHER_PAIRS) for meaning, mark in enumerate(pair.split("/"))
}
# What a tool's log has where its grader gave no verdict. That says nothing of the system, so the row is left out.
UNSCORED = "(unscored)"


def is_a_stand_in(value: float) -> bool:
    """Whether it is one of the numbers that programs write in place of a missing one."""
    return value in (-1, -9, -99, -100, -999, -9999, 99, 999, 9999)


def off_scale(value: str, place: Phrase, table: str, mapped: Sequence[str]) -> InputError:
    proposals = [
        Proposal({"map": (*mapped, f"{value}=")}, (Phrase("proposal.no_value", value=value),)),
        Proposal({"map": (*mapped, f"{value}={value}")}, (Phrase("proposal.real_value", value=value),)),
    ]
    return refusal("cells.off_scale", place=place, value=value).unclear(table, proposals)
