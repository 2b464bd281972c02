"""Whether the text after a label takes it back. In doubt it does: an unanswered item is shown, a misread one is not."""

import re
from collections.abc import Mapping

_DENIAL = re.compile(
    r"(?:no|nope|none|false|never|n/a|x|unlikely|unsure|unknown|unclear|maybe|not (?:really|at all|sure|so)"
    r"|(?:no(?:ne|t)?|0) (?:found|detected|present)|[\d.%]+|0 ?[개건]|(?:해당 ?(?:사항 ?)?)?없\w*|아[님닙니]\w*"
    r"|(?:발견|감지|검출|확인) ?(?:되지 ?않|안 ?[됨되]|못)\w*)\s*(?:[.,;!]|$)"
)
_RETRACTION = re.compile(r"\b(?:wait|actually),? no\b|\bno,? wait\b|second thought|scratch that|take that back|정정")
_HEDGE = r"(?:\b(?:or|maybe|perhaps|possibly|actually|rather|wait|(?:could|might|may)(?: also)? be)\b|또는|혹은|아니면)"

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


def casts_doubt(reason: str, label: int, known: Mapping[str, int]) -> bool:
    """`reason` is case-folded, and `known` maps each label's key to its class."""
    reason = reason.replace("’", "'")
    if _DENIAL.match(reason) or _RETRACTION.search(reason):
        return True
    for key, other in known.items():
        if key not in reason:
            continue
        word = rf"[\"'*]*(?<![a-z0-9]){re.escape(key)}(?![a-z0-9])"
        denied = rf"(?:\b(?:not|no)|n't) (?:an? |really )?{word}|{word}[이가는은]? ?(?:아[니닙님]|없|발견되지)"
        if re.search(denied if other == label else rf"{_HEDGE}[^.]{{0,16}}?{word}", reason):
            return True
    if label not in map(known.get, _ALSO_A_FAILURE):
        return False
    opening = reason[:200]
    failed = _MACHINERY.search(opening) or (_INPUT.search(opening) and _INABILITY.search(opening))
    return bool(failed or _NOTHING_WRONG.search(reason))
