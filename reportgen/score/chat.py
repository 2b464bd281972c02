"""A chat model's answer as a class, only where a careful person would have no doubt."""

import json
import re
from collections.abc import Mapping

from reportgen.model.spelling import label_key
from reportgen.score.doubt import casts_doubt

_REASONING = re.compile(r"(?is)\A.*</(?:think|thinking|reasoning|thought|scratchpad)>")
_OPEN_REASONING = re.compile(r"(?i)<(?:think|thinking|reasoning|thought|scratchpad)>")
_FENCE = re.compile(r"(?s)```(?:\w*\n|json)?(.*?)```")
_TAGGED = re.compile(r"(?i)<(?:answer|label)>([^<]*)</|\\boxed\{([^{}]*)\}")
_ANSWER_WORDS = (
    r"(?:the |my )?(?:final[ _]?)?(?:answer|label|prediction|classification|class|category|verdict|result|output"
    r"|decision|judge?ment)|(?:최종 ?)?(?:정답|답변|답|판정|결과|분류|라벨)"
)
_ANSWER_KEY = re.compile(_ANSWER_WORDS, re.IGNORECASE)
_ANSWER_LINE = re.compile(rf"(?i)(?:^|[.!] )[\s#>*_`-]{{0,9}}(?:{_ANSWER_WORDS})[*_`]*(?: ?[:：]| is:? )(.*)")
_ASIDE_KEY = re.compile(r"(?i)reason|expla|rational|confiden|prob|comment|note|thought|^status$|이유|근거")
_SET_OFF = re.compile(r"[:：](?!\d)|\s-{1,2}\s|[–—]")
_WRAPPING = " \t*_`\"'“”‘’«»「」[]()#"
_ENDING = ".。!"
_LONGEST_LABEL = 300


def resolve(answer: str, known: Mapping[str, int]) -> int | None:
    """`known` maps each label's key to its class."""
    text = _REASONING.sub("", answer).strip()
    if _OPEN_REASONING.search(text):
        return None
    fenced = [each.strip() for each in _FENCE.findall(text)]
    lines = [line for line in _FENCE.sub(r"\n\1\n", text).splitlines() if line.strip()]
    stated = [value for each in fenced or [text] for value in _json_answers(each)]
    stated += ["".join(groups) for groups in _TAGGED.findall(text)]
    afterwards = [] if stated else lines[1:]
    for number, line in enumerate(lines):
        if found := _ANSWER_LINE.search(line):
            below = not found[1].strip(_WRAPPING)
            stated.append("".join(lines[number + 1 : number + 2]) if below else found[1])
            afterwards = lines[number + 1 + below :]
    leading = [_leading_label(line, known) for line in lines]
    verdicts = {_leading_label(each, known) for each in stated} | (set(leading[:1]) - {None})
    rivals = set(leading) - {None}
    if len(verdicts) != 1 or not rivals <= verdicts:
        return None
    verdict = verdicts.pop()
    return None if verdict is None or _taken_back(" ".join(afterwards), verdict, known) else verdict


def _bare_label(text: str, known: Mapping[str, int]) -> int | None:
    if len(text) > _LONGEST_LABEL:
        return None
    # One layer at a time, so that a label which ends in a bracket or a full stop is still found.
    for _ in range(12):
        if (found := known.get(label_key(text))) is not None:
            return found
        text = text.strip()
        if text[:1] and text[0] in _WRAPPING and text[0] not in "[(":
            text = text[1:]
        elif text.endswith("입니다"):
            text = text.removesuffix("입니다")
        elif text[-1:] and text[-1] in _WRAPPING + _ENDING:
            text = text[1:-1] if text[0] + text[-1] in ("[]", "()") else text[:-1]
        else:
            break
    return None


def _leading_label(line: str, known: Mapping[str, int]) -> int | None:
    if (label := _bare_label(line, known)) is not None:
        return label
    for mark in _SET_OFF.finditer(line, 0, _LONGEST_LABEL):
        if (label := _bare_label(line[: mark.start()], known)) is not None:
            return None if _taken_back(line[mark.end() :], label, known) else label
    return None


def _taken_back(reason: str, label: int, known: Mapping[str, int]) -> bool:
    reason = reason.strip(_WRAPPING).casefold()
    named = _bare_label(reason, known)
    return casts_doubt(reason, label, known) if named is None else named != label


def _json_answers(text: str) -> list[str]:
    try:
        value = json.loads(text) if text.startswith("{") else None
    except (ValueError, RecursionError):
        return []
    if not isinstance(value, dict):
        return []
    plain = {key: each for key, each in value.items() if not _ASIDE_KEY.search(key)}
    named = [each for key, each in plain.items() if _ANSWER_KEY.fullmatch(key)]
    found = named or (list(plain.values()) if len(plain) == 1 else [])
    return [each if isinstance(each, str) else json.dumps(each) for each in found]
