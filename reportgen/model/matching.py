"""The rules of --match, which say whether a free answer gives the truth."""

import re
from collections.abc import Callable
from fractions import Fraction

from reportgen.model.chat import without_reasoning
from reportgen.model.spelling import label_key
from reportgen.model.tags import entries

FEWEST_OPEN_TRUTHS = 20  # without --match, fewer are taken for classes
_PARTICLES = "이었|였|입니|습니|이에|예|이라|라|에서|으로|부터|까지|[은는이가을를의에로와과도만다요고야]"
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_RESULT = re.compile(r"\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}|####(.*)")
_SYMBOL = re.compile(r"\\(sqrt|pi|[dt]?frac)|[√π]")
_NUMBER = re.compile(
    r"(?P<minus>(?<![\w)])[-−–][$€£₩]?)?(?<![a-z\d^])(?<!\d[.:])(?<!sqrt\{)"
    r"(?P<size>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d{1,30}/[1-9]\d{0,30}"
    r"|(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})(?:e[-+]?\d{1,3}(?!\d))?)",
    re.IGNORECASE,
)


def _result(text: str) -> tuple[str, bool]:
    """What is boxed or follows ####, or else the whole text; and whether it was set apart so."""
    text = re.sub(r"\\[!,]", "", _LATEX_FRACTION.sub(r"\1/\2", text.strip())).replace("{,}", ",").replace("\\$", "$")
    results = [boxed or line for boxed, line in _RESULT.findall(text)]
    return (results[-1], True) if results else (text, False)


def _is_an_expression(text: str) -> bool:
    """As 3:30, (1, 2) or 2√3 are, whose last number says nothing."""
    return bool(_SYMBOL.search(text) or re.search(r"\d", _NUMBER.sub("", text, count=1)))


def final_number(text: str) -> Fraction | None:
    """The number of its result, or else the last."""
    result, is_set_apart = _result(text)
    numbers = list(_NUMBER.finditer(result))
    if not numbers or (is_set_apart and _is_an_expression(result.rpartition("=")[2])):
        return None
    size = Fraction(numbers[-1]["size"].replace(",", ""))
    return -size if numbers[-1]["minus"] else size


def _plain(text: str) -> str:
    return label_key(text.strip().removesuffix(".").removesuffix("。"))


def _unspaced(text: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", _plain(text))


def _is_equal(truth: str, answer: str) -> bool:
    return _unspaced(truth) == _unspaced(answer)


def _is_contained(truth: str, answer: str) -> bool:
    """12 is not in 12.5, in 1,912, in 12/5 or in -12."""
    wanted = _plain(truth)
    before = r"(?<!\w)(?<!\d[.,/:])(?<!\W[-−])(?<!^[-−])" if wanted[:1].isdecimal() else r"(?<!\w)"
    after = rf"(?![.,/:]\d)(?:{_PARTICLES}){{0,3}}(?!\w)"
    return bool(wanted and re.search(before + re.escape(wanted) + after, label_key(answer)))


def _has_the_number(truth: str, answer: str) -> bool:
    result, _ = _result(truth)
    if _is_an_expression(result):
        return bool(re.search(rf"(?<![\d.:-]){re.escape(_unspaced(result))}\W*$", _unspaced(_result(answer)[0])))
    wanted = final_number(truth)
    return wanted is not None and wanted == final_number(answer)


RULES: dict[str, Callable[[str, str], bool]] = {
    "exact": _is_equal,
    "number": _has_the_number,
    "contains": _is_contained,
}


def accepted(truth: str) -> list[str]:
    """The members of a list, or else the truth itself."""
    is_a_list = re.fullmatch(r"""(?s)\s*\[\s*["'\d-].*\]\s*""", truth)
    return [str(each) for each in entries(truth)] if is_a_list else [truth]


def matches(rule: str, truth: str, answer: str) -> bool:
    answer = without_reasoning(answer)
    return _is_equal(truth, answer) or any(RULES[rule](each, answer) for each in accepted(truth))
