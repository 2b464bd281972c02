"""--match, on simulated questions."""

import pandas as pd
import pytest
from support import document_of, first_row, refusal, text_of

import reportgen
from reportgen.model.matching import matches


@pytest.mark.parametrize(
    ("rule", "truth", "right", "wrong"),
    [
        ("exact", "New York", ["new  york", "New York."], ["York", "It is New York"]),
        ("exact", '["Paris", "City of Paris"]', ["paris", "City of Paris"], ["City"]),
        ("contains", "art", ["It is art, I think", "<think>no</think>Art"], ["Mozart", "<think>art</think>music"]),
        ("contains", "12", ["about 12 of them", "12."], ["12.5", "1,912", "it is -12", "120"]),
        ("contains", "서울", ["수도는 서울입니다.", "서울이에요"], ["서울대학교"]),
        ("number", "6000", [r"so \boxed{6,000} in 3 days", "$6,000.00", "6{,}000"], ["6000, or rather 5", "-6000"]),
        ("number", "3 + 4 = 7\n#### 7", ["3 and 4 make 7."], ["7 less 4 is 3", "seven"]),
        ("number", "0.5", [r"\frac{1}{2}", "1/2", ".5"], ["5"]),
        ("number", "-3", ["x = -3", "−3", "–3"], ["5-3", "3"]),
        ("number", "2e-05", ["0.00002", "about 2E-5"], ["7e-05"]),
        ("number", "3", ["#### 3\nHope that helps, in 2 ways", r"\boxed{x = 3}"], [r"\boxed{5\sqrt{3}}", "at 4:03"]),
        ("number", "3:30", ["It is 3:30."], ["4:30", "13:30", "30"]),
        ("number", r"2\sqrt{3}", [r"so \boxed{2 \sqrt{3}}"], [r"\boxed{5\sqrt{3}}", r"12\sqrt{3}"]),
        ("number", "1 1/2", ["1 1/2"], ["3 1/2"]),
        ("contains", "5", ["x=5", "(5)"], ["x=-5", "(-5)", "5/2"]),
        ("exact", "이순신 장군", ["이순신장군"], ["이순신"]),
    ],
)
def test_each_rule(rule, truth, right, wrong):
    assert [each for each in (*right, *wrong) if matches(rule, truth, each)] == right


def sums(wrong_every=4):
    truths = range(100, 140)
    answers = [f"Adding 2 and {n - 2} gives {n + (n % wrong_every == 0)}." for n in truths]
    return pd.DataFrame({"id": truths, "model": "aster", "truth": truths, "prediction": answers})


def test_buried_answers_get_the_rule_proposed_and_the_pages_name_it():
    assert "match='number'" in refusal(sums())
    assert first_row(sums(), match="number")["accuracy"] == 0.75
    assert "final number" in text_of(document_of(sums(), match="number"))


def test_a_blank_is_unanswered_and_a_truth_without_a_number_is_refused():
    frame = sums().astype(str)
    frame.loc[1, "prediction"] = ""
    assert first_row(frame, match="number")[["accuracy", "unanswered"]].tolist() == [29 / 40, 1]
    frame.loc[2, "truth"] = "many"
    assert "many" in refusal(frame, match="number")


def test_a_change_of_rule_claims_no_gain():
    reportgen.build(sums(), match="exact", history="past", date="2026-01-01", out="one", formats=["md"])
    later = reportgen.evaluate(sums(), match="number", history="past", date="2026-02-01")
    assert "No gain or loss is claimed" in text_of(
        document_of(sums(), match="number", history="past", date="2026-02-01")
    )
    assert later.metrics["accuracy"].tolist() == [0.75]
