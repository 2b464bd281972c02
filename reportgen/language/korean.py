"""Telling that Korean is wanted, and particles that agree with the word before them."""

import locale
import os
import re

_PAIRS = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로"}
_RIEUL = 8  # the final consonant ㄹ, which takes 로 as a vowel does
_DIGIT_FINALS = {"0": 21, "1": _RIEUL, "3": 16, "6": 1, "7": _RIEUL, "8": _RIEUL}


def is_particle(form: str) -> bool:
    """Messages give the form that follows a consonant: 은, 이, 을, 과, 으로, or the copula 이…"""
    return form.startswith((*_PAIRS,)) and has_hangul(form)


def has_hangul(text: str) -> bool:
    return bool(re.search("[가-힣]", text))


def particle(word: str, form: str) -> str:
    final = _final_consonant(word)
    if form.startswith("으로"):
        return form[1:] if final in (0, _RIEUL) else form
    if final:
        return form
    if form.startswith("이") and len(form) > 1:
        return "였" + form[2:] if form.startswith("이었") else form[1:]
    return _PAIRS[form[0]] + form[1:]


def _final_consonant(word: str) -> int:
    """Its number in Unicode's order of finals, as the word is read aloud; 0 for none."""
    spoken = re.sub(r"[^\w%]+$", "", re.sub(r"(?<=\S) ?\([^()]*\)$", "", word))
    last = spoken[-1:]
    if "가" <= last <= "힣":
        return (ord(last) - ord("가")) % 28
    if last.isdigit():
        return _DIGIT_FINALS.get(last, 0)
    if last in ("l", "L", "R"):
        return _RIEUL
    return 4 if re.search(r"(?:[mnMN]|ng|ck)$", spoken) else 0


def locale_is_korean() -> bool:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    spoken = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    return spoken == "ko" or spoken.lower().startswith(("ko_", "korean"))


# The sheets and columns of review.xlsx in a Korean report. They are no messages, since --corrections must know them.
REVIEW_TITLES = {
    "Items": "항목",
    "Flipped": "바뀐 항목",
    "Speakers": "화자",
    "Words": "단어",
    "id": "ID",
    "test_set": "평가 세트",
    "sentence": "문장",
    "word": "단어",
    "said": "실제 발화",
    "truth": "현재 정답",
    "corrected_truth": "고친 정답",
    "link": "링크",
    "doubtful": "정답 의심",
    "systems_wrong": "틀린 조합 수",
    "against": "비교 대상",
    "change": "변화",
    "false_alarm": "잘못 지적",
    "missed": "놓침",
    "wrong": "틀림",
    "far": "크게 벗어남",
    "heard_instead": "주로 받아쓴 말",
    "missed_span": "놓침",
    "invented": "없는데 표시",
    "boundary": "범위 틀림",
    "wrong_type": "유형 틀림",
    "…": "…",
}
_ENDINGS = {"_chances": " 대상 수", "_rate_low": " 비율 하한", "_rate": " 비율"}


def review_title(name: str) -> str:
    """The Korean for one of our names in review.xlsx. Any other name stays as it is."""
    for ending, korean in _ENDINGS.items():
        if name.endswith(ending) and name.removesuffix(ending) in REVIEW_TITLES:
            return REVIEW_TITLES[name.removesuffix(ending)] + korean
    return REVIEW_TITLES.get(name, name)
