"""Whether the text after a label takes it back. In doubt it does: an unanswered item is shown, a misread one is not."""

import re
from collections.abc import Callable, Iterator, Mapping

_DENIAL = re.compile(
    r"(?:no|nope|none|false|never|n/a|x|unlikely|unsure|unknown|unclear|maybe|not (?:really|at all|sure|so)"
    r"|(?:no(?:ne|t)?|0) (?:found|detected|present)|[\d.%]+|0 ?[개건]|(?:해당 ?(?:사항 ?)?)?없\w*|아[님닙니]\w*"
    r"|(?:발견|감지|검출|확인) ?(?:되지 ?않|안 ?[됨되]|못)\w*)\s*(?:[.,;!]|$)"
)
_RETRACTION = re.compile(r"\b(?:wait|actually),? no\b|\bno,? wait\b|second thought|scratch that|take that back|정정")
_HEDGE = r"(?:\b(?:or|maybe|perhaps|possibly|actually|rather|wait|(?:could|might|may)(?: also)? be)\b|또는|혹은|아니면)"
_TURN = (
    r"(?:(?:^|[.!?] )(?:or|maybe|perhaps|possibly|actually|wait|또는|혹은|아니면)\b"
    r"|\b(?:could|might|may)(?: also)? be\b)"
)
_CONCLUDING = (
    r"(?:\b(?:answer|label|choice|verdict) (?:is|would be|should be|must be):?"
    r"|\b(?:so|thus|hence|therefore),?(?: it is| it's)?"
    r"|\b(?:choose|pick|select|go with)|답은|따라서|그러므로) (?:option )?"
)
_ENDS = r"[\"'*)]{0,3}(?:[.,!번]|입니다|$| because)"
_IS_CHOSEN = r"[\"'*)]{0,3}(?: is (?:the )?(?:correct|right|best|answer)|번?[이가] (?:정답|맞))"

# A class with one of these names is also how a program, or a model that cannot do the task, begins its message.
_ALSO_A_FAILURE = ("error", "오류", "에러")
_MACHINERY = re.compile(
    r"rate.?limit|time.?out|timed out|exception|quota|overloaded|unavailable|gateway|unauthori[sz]ed|try again later"
    r"|\b(?:api|server|request|file|tokens|[45]\d\d)\b|context (?:length|window)|(?:safety|content) (?:filter|polic)"
    r"|connection (?:error|refused|reset|closed|failed|aborted|lost)|\bi(?: can(?:'|no)t| could ?n|(?: a|')m (?:un|so))"
    r"|서버|요청|파일|토큰|네트워크|인증|권한|한도|죄송|시간이? ?초과"
)
_INPUT = re.compile(r"audio|recording|input|response|process|오디오|녹음|음성|입력|응답|처리")
_INABILITY = re.compile(r"\bno\b|not\b|n't|unable|fail|invalid|missing|empty|corrupt|unsupported|없|않|실패|불가|손상")
_NOTHING_WRONG = re.compile(
    r"(?:\bno|n't (?:\w+ )?any) (?!other|more|further)(?:\w+ )?(?:error|mistake|problem|issue)"
    r"|(?:문제|실수|이상|틀린 ?(?:곳|부분))[이가는은]? ?없"
)


def casts_doubt(reason: str, label: int, known: Mapping[str, int], below: bool) -> bool:
    """Whether the reason that follows a label denies it, hedges it, or shows it to be an error message.

    `reason` is case-folded, and `known` maps each label's key to its class. A reason on the lines `below` the label may
    mention any class, as long as it does not turn to one.
    """
    reason = reason.replace("’", "'")
    if _DENIAL.match(reason) or _RETRACTION.search(reason) or names_another(reason, label, known, below):
        return True
    means_failure = label in map(known.get, _ALSO_A_FAILURE)
    negation = r"(?:^|\bis |'s |\bwas )not|\bisn't" if below and not means_failure else r"\b(?:not|no)|n't"
    for word in _mentions(reason, known, lambda number: number == label):
        if re.search(rf"(?:{negation}) (?:an? |really )?{word}|{word}[이가는은]? ?(?:아[니닙님]|없|발견되지)", reason):
            return True
    return means_failure and (_reports_a_failure(reason) or bool(_NOTHING_WRONG.search(reason)))


def _reports_a_failure(reason: str) -> bool:
    """Whether the text after "Error:" tells of a failed call, as "rate limit" and "no audio found" do."""
    opening = reason[:200]
    return bool(_MACHINERY.search(opening) or (_INPUT.search(opening) and _INABILITY.search(opening)))


def names_another(reason: str, label: int, known: Mapping[str, int], below: bool = False) -> bool:
    """Whether the reason offers another class, or concludes with one."""
    hedge = _TURN if below else _HEDGE
    for word in _mentions(reason, known, lambda number: number != label):
        if re.search(rf"{hedge}[^.]{{0,16}}?{word}|{_CONCLUDING}{word}{_ENDS}|{word}{_IS_CHOSEN}", reason):
            return True
    return False


def _mentions(reason: str, known: Mapping[str, int], wanted: Callable[[int], bool]) -> Iterator[str]:
    """A pattern for each wanted label that may be in the text, as a word of its own."""
    for key, number in known.items():
        if wanted(number) and key in reason:
            # "a" before a word is the article, unless that word makes it a choice.
            not_article = r"(?! (?!is |or )[a-z])" if key == "a" else ""
            yield rf"[\"'*(]{{0,3}}(?<![a-z0-9]){re.escape(key)}(?![a-z0-9]){not_article}"
