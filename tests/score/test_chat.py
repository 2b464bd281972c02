import pandas as pd
import pytest
from support import cells, refusal

import reportgen
from reportgen.model.chat import resolve

KNOWN = {"correct": 0, "incorrect": 1, "5": 2, "오류": 3}


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ('"Correct".', "correct"),
        ("**incorrect**", "incorrect"),
        ("Incorrect\nThe vowel is too long.", "incorrect"),
        ("correct: every sound is there", "correct"),
        ("incorrect - the r became l", "incorrect"),
        ("Let me listen again.\nAnswer: incorrect", "incorrect"),
        ('{"label": "correct", "reason": "not incorrect"}', "correct"),
        ('```json\n{"answer": 5}\n```', "5"),
        ("<think>correct? No.</think>\nincorrect", "incorrect"),
        ("판정: 오류입니다.", "오류"),
    ],
)
def test_what_leaves_no_doubt_resolves(answer, label):
    assert resolve(answer, KNOWN) == KNOWN[label]


@pytest.mark.parametrize(
    "answer",
    [
        "not correct",
        "35",
        "5.5",
        "incorrectly",
        "correct or incorrect",
        "correct?",
        "correct: no",
        "Correct\nIncorrect",
        "correct - or maybe incorrect",
        "Answer: correct\nAnswer: incorrect",
        "I think that the word is correct in most accents",
        "<think>It is correct",
        "오류: 없음",
        "오류가 아닙니다",
        '{"a": "correct", "b": "incorrect"}',
    ],
)
def test_the_rest_is_unanswered(answer):
    assert resolve(answer, KNOWN) is None


@pytest.mark.parametrize(
    "answer",
    [
        "Error: rate limit exceeded",
        "Error: Internal Server Error",
        "Error: the model is overloaded",
        "Error: maximum context length exceeded",
        "Error: blocked by safety filter",
        "Error: audio file could not be decoded",
        "Error: I can’t hear anything",
        "오류: 요청 시간이 초과되었습니다",
        "오류: 녹음을 열 수 없습니다",
        "오류: 발견되지 않음",
        "오류 - 해당 없음",
        "오류: 0개",
        "오류: X",
        '{"status": "error"}',
        "Error: no errors found",
        "Error: there are no mistakes",
        "Answer: error\nWait, no. It is ok.",
    ],
)
def test_a_failed_call_or_a_denial_is_not_a_caught_error(answer):
    assert resolve(answer, {"error": 0, "오류": 0, "ok": 1}) is None


@pytest.mark.parametrize(
    "reason",
    [
        "the connection of the two words is lost",
        "r for l, and no other mistakes",
        "the r is missing",
        "끝소리가 없습니다",
    ],
)
def test_a_reason_about_the_item_is_not_taken_for_a_failed_call(reason):
    assert resolve(f"Error: {reason}", {"error": 0, "ok": 1}) == 0


def test_resolved_and_unanswered_are_counted_per_system():
    frame = pd.DataFrame({"truth": ["error"] * 3 + ["ok"], "prediction": ["**Error**", "Sorry", "Sorry", "ok"]})
    [system] = reportgen.evaluate(frame).systems
    assert (system.score.count("resolved"), system.commonest_unanswered) == (1, (("Sorry", 2),))


def test_where_nothing_resolves_the_map_flags_are_proposed():
    frame = pd.DataFrame({"truth": ["error", "ok"], "prediction": ["bad", "fine"]})
    assert '--map "bad=CLASS" --map "fine=CLASS"' in refusal(frame)
    assert cells(frame, map={"bad": "error", "fine": "ok"}) == {"data": (1, 0, 0, 1)}


CHOICES = {"a": 0, "b": 1, "c": 2, "d": 3, "2": 4, "4": 5, "refund": 6, "billing": 7, "other": 8}


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ("refund\nThis is not a billing or other issue.", "refund"),
        ("refund\nThe customer got no refund.\nbilling: not the point here", "refund"),
        ("B) Lyon", "b"),
        ("**(B)** 4", "b"),
        ("C. A small boat", "c"),
        ("2번", "2"),
        ("정답은 2입니다.", "2"),
        ("Rating: 4", "4"),
        ("Answer: refund\nScore: 0.9", "refund"),
        ("The correct answer is d", "d"),
        ("A. It is slow.\nB. It is dear.\nSo the answer is C.", "c"),
        ("B\nSo a boat is what the answer is about.", "b"),
        ("A: wrong, too slow.\nSo the answer is C.", None),
        ("A\nOn reflection, C is correct.", None),
        ("A\nTherefore, C.", None),
        ("4: 틀린 보기입니다.\n따라서 정답은 2번입니다.", None),
        ("A) Paris\nB) Lyon", None),
        ("A) Paris B) Lyon", None),
        ("A. Incorrect, as it is too slow", None),
        ("I doubt that the answer is C", None),
        ("refund\nOr maybe billing.", None),
        ("refund\nThis is not a refund.", None),
    ],
)
def test_a_choice_among_options(answer, label):
    assert resolve(answer, CHOICES) == CHOICES.get(label)
