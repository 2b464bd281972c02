"""A chat model's answer as a class, only where a careful person would have no doubt."""

import json
import re
from collections.abc import Iterator, Mapping

from reportgen.model.retractions import casts_doubt, names_another
from reportgen.model.runs import REASONING, THINKING
from reportgen.model.spelling import label_key

_REASONING = re.compile(r"(?is)\A.*</(?:think|thinking|reasoning|thought|scratchpad)>")
_OPEN_REASONING = re.compile(r"(?i)<(?:think|thinking|reasoning|thought|scratchpad)>")
_FENCE = re.compile(r"(?s)```(?:\w*\n|json)?(.*?)```")
_TAGGED = re.compile(r"(?i)<(?:answer|label)>([^<]*)</|\\boxed\{([^{}]*)\}")
_ANSWER_WORDS = (
    r"(?:the |my )?(?:final[ _]?|correct |best |right )?(?:answer|label|prediction|classification|class|category"
    r"|verdict|result|output|decision|judge?ment)|(?:최종 ?)?(?:정답|답변|답|판정|결과|분류|라벨)"
)
_ANSWER_KEY = re.compile(_ANSWER_WORDS, re.IGNORECASE)
_OPENING = r"(?:^|[.!] )[\s#>*_`-]{0,9}(?:(?:so|thus|hence|therefore|따라서|그러므로|그래서),? )?"
_ANSWER_LINE = re.compile(rf"(?i){_OPENING}(?:{_ANSWER_WORDS})[*_`]{{0,3}}(?: ?[:：]| is:? |(?<=답)은 )(.*)")
# These words also introduce other things, such as a confidence, so they count only where a label follows.
_CHOICE_LINE = re.compile(
    rf"(?i){_OPENING}(?:final |overall )?(?:rating|score|grade|choice|option|점수|평점|선택)[*_`]{{0,3}} ?[:：](.*)"
)
_OPTION = re.compile(r"[\s*_]{0,4}\(?([A-Za-z]|\d{1,2})(?:\)|\.|번\.?)[*_]{0,2}\s+(\S.*)")
_REJECTED = re.compile(r"(?i)\b(?:wrong|incorrect|not (?:correct|right|the answer))\b|틀[린렸립]|오답|아[닙니님]")
_ASIDE_KEY = re.compile(r"(?i)reason|expla|rational|confiden|prob|comment|note|thought|^status$|이유|근거")
_SET_OFF = re.compile(r"[:：](?!\d)|\s-{1,2}\s|[–—]")
_AROUND_A_LABEL = re.compile(r"(?i)^(?:option|choice) (?=\w$)|입니다$|(?<=\d)번$")
_WRAPPING = " \t*_`\"'“”‘’«»「」[]()#"
_ENDING = ".。!"
_NEW_QUESTION = re.compile(
    r"(?i)[#*\s]*(?:q|question|problem|input|text|review|sentence|passage|tweet|human|user"
    r"|문제|질문|입력|문장) ?\d{0,3}\**[:：.]"
    r"|the following are multiple choice"
)
# Above a list of options, these show that it is the same question again.
_ABOUT_THE_ANSWER = re.compile(
    r"(?i)[:：]\**$|\b(?:let(?:'s| me| us)|wait|actually|explanation|reason\w*|options|why not)\b|해설|이유"
)
_LONGEST_LABEL, _MOST_PARAGRAPHS = 300, 20


def without_reasoning(answer: str) -> str:
    if answer.startswith(THINKING):
        return answer.rpartition("\n\n")[2].strip()
    return _REASONING.sub("", answer).strip()


def resolve(answer: str, known: Mapping[str, int]) -> int | None:
    """The class that the answer gives, or None where it gives none, gives several or takes it back.

    `known` maps each label's key to its class.
    """
    if answer.startswith(THINKING):
        return _after_thinking(answer, known, "\n\n")
    found = _given_in(answer, known)
    return _after_thinking(answer, known, "\n") if found is None and answer.startswith(REASONING) else found


def _given_in(answer: str, known: Mapping[str, int]) -> int | None:
    text = without_reasoning(answer)
    if _OPEN_REASONING.search(text):
        return None
    if _goes_on(text, known):
        text = text.splitlines()[0]
    lines = [line for line in _FENCE.sub(r"\n\1\n", text).splitlines() if line.strip()]
    if not lines:
        return None
    verdicts, end = _verdicts(text, lines, known)
    if len(verdicts) != 1 or not _labels_that_begin_lines(lines, known) <= verdicts:
        return None
    [verdict] = verdicts
    if verdict is None or _taken_back(" ".join(lines[end:]), verdict, known, below=True):
        return None
    return verdict


def _after_thinking(answer: str, known: Mapping[str, int], between: str) -> int | None:
    """The answer may begin at any paragraph after the first. All that give a class must agree."""
    paragraphs = answer.split(between)[1:][-_MOST_PARAGRAPHS:]
    endings = (between.join(paragraphs[start:]) for start in range(len(paragraphs)))
    found = {resolve(each, known) for each in endings if not each.startswith(THINKING)} - {None}
    return found.pop() if len(found) == 1 else None


def _goes_on(answer: str, known: Mapping[str, int]) -> bool:
    """Whether a base model answers on its first line, and then makes up another question as the prompt had them."""
    first, *rest = [line.strip() for line in answer.splitlines() if line.strip()] or [""]
    if not rest:
        return False
    has_options = sum(bool(_OPTION.fullmatch(line)) for line in rest[1:6]) > 1 and not _OPTION.fullmatch(rest[0])
    asks_anew = _NEW_QUESTION.match(rest[0]) or (has_options and not _ABOUT_THE_ANSWER.search(rest[0]))
    return bool(asks_anew) and _stated_label(first, known) is not None


def _verdicts(text: str, lines: list[str], known: Mapping[str, int]) -> tuple[set[int | None], int]:
    """The classes that the text states or opens with, and the number of the line after the last of them.

    A statement that names no class, such as "Answer: unsure", gives None.
    """
    fenced = [each.strip() for each in _FENCE.findall(text)]
    stated = [value for each in fenced or [text] for value in _json_answers(each)]
    stated += ["".join(groups) for groups in _TAGGED.findall(text)]
    end = len(lines) if stated else 1
    for statement, after in _statements(lines, known):
        stated.append(statement)
        end = after
    verdicts = {_stated_label(each, known) for each in stated}
    opening = _leading_label(lines[0], known)
    if opening is None and not stated:
        opening = _chosen_option(lines, known)
    if opening is not None:
        verdicts.add(opening)
    return verdicts, end


def _labels_that_begin_lines(lines: list[str], known: Mapping[str, int]) -> set[int | None]:
    """The classes of the lines that could each be a verdict of their own."""
    # Below a label that stands alone, "billing: no" is a reason. Anywhere else it may be a second verdict.
    read = _leading_label if _bare_label(lines[0], known) is None else _bare_label
    return {read(line, known) for line in lines} - {None}


def _statements(lines: list[str], known: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    """What each "Answer: …" says, and the number of the line after it."""
    for number, line in enumerate(lines):
        if found := _ANSWER_LINE.search(line):
            if found[1].strip(_WRAPPING):
                yield found[1], number + 1
            else:
                yield "".join(lines[number + 1 : number + 2]), number + 2
        elif (found := _CHOICE_LINE.search(line)) and _stated_label(found[1], known) is not None:
            yield found[1], number + 1


def _stated_label(statement: str, known: Mapping[str, int]) -> int | None:
    label = _leading_label(statement, known)
    return _chosen_option([statement], known) if label is None else label


def _chosen_option(lines: list[str], known: Mapping[str, int]) -> int | None:
    """The class of a first line such as "B) Lyon". Several such lines are a list, and choose nothing."""
    found = _OPTION.fullmatch(lines[0])
    if not found or any(map(_OPTION.fullmatch, lines[1:])) or _REJECTED.search(found[2]):
        return None
    label, text = known.get(label_key(found[1])), found[2].casefold()
    listed = (known.get(mark) for mark in re.findall(r"(?<!\w)(\w\d?)(?:\)|\. |번)", text))
    if label is None or any(other not in (None, label) for other in listed) or names_another(text, label, known):
        return None
    return label


def _bare_label(text: str, known: Mapping[str, int]) -> int | None:
    """The class of a text that is only a label, perhaps wrapped as in "**spam**." or "(B)"."""
    if len(text) > _LONGEST_LABEL:
        return None
    # One layer at a time, so that a label which ends in a bracket or a full stop is still found.
    for _ in range(12):
        if (found := known.get(label_key(text))) is not None:
            return found
        text = text.strip()
        if text and text[0] in _WRAPPING and text[0] not in "[(":
            text = text[1:]
        elif _AROUND_A_LABEL.search(text):
            text = _AROUND_A_LABEL.sub("", text)
        elif text and text[-1] in _WRAPPING + _ENDING:
            text = text[1:-1] if text[0] + text[-1] in ("[]", "()") else text[:-1]
        else:
            break
    return None


def _leading_label(line: str, known: Mapping[str, int]) -> int | None:
    """The class of a line that is a label, alone or before a reason, as in "spam: it asks for money"."""
    if (label := _bare_label(line, known)) is not None:
        return label
    for mark in _SET_OFF.finditer(line, 0, _LONGEST_LABEL):
        if (label := _bare_label(line[: mark.start()], known)) is not None:
            return None if _taken_back(line[mark.end() :], label, known) else label
    return None


def _taken_back(reason: str, label: int, known: Mapping[str, int], below: bool = False) -> bool:
    """Whether the text after a label is another label, or casts doubt on this one."""
    reason = reason.strip(_WRAPPING).casefold()
    named = _bare_label(reason, known)
    return casts_doubt(reason, label, known, below) if named is None else named != label


def _json_answers(text: str) -> list[str]:
    """The values in a JSON object under a key such as "label", or else its only one."""
    try:
        value = json.loads(text) if text.startswith("{") else None
    except (ValueError, RecursionError):
        return []
    if not isinstance(value, dict):
        return []
    plain = {key: each for key, each in value.items() if not _ASIDE_KEY.search(key)}
    named = [each for key, each in plain.items() if _ANSWER_KEY.fullmatch(key)]
    found = list(plain.values()) if len(plain) == 1 else named
    return [each if isinstance(each, str) else json.dumps(each) for each in found]
