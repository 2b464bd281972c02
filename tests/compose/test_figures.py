"""Each sentence that holds a figure gives its finding's own figure, in its right place and in both languages."""

import re
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest
from support import tables

from reportgen import pipeline
from reportgen.compose.answer import worded_answer
from reportgen.compose.cautions import caution
from reportgen.compose.kinds.lookup import pages_of
from reportgen.compose.steps import worded_step
from reportgen.language.text import plain_text, spaced
from reportgen.model import answer as a
from reportgen.model import steps as s
from reportgen.model.comparison import Comparison
from reportgen.model.counts import Counts
from reportgen.model.findings import (
    DataNeeded,
    FailedSentences,
    Gap,
    Loops,
    Loss,
    Spellings,
    Spot,
    ThresholdChoice,
)
from reportgen.model.gates import Floor
from reportgen.model.score import Interval, Score
from reportgen.model.targets import Attainment, Target


@cache
def pages(lang):
    """`new` has an F1 of 80% and costs 0.002 an item. `old` has 40% and costs 0.03."""
    frame = tables(new=(80, 20, 20, 880), old=(40, 60, 60, 840))
    frame["cost"] = frame["model"].map({"new": 0.002, "old": 0.03})
    frame["seconds"] = frame["model"].map({"new": 1.5, "old": 4.25})
    found = pipeline.evaluate(*pipeline.prepare(frame, {"lang": lang, "currency": "$"}))
    return pages_of(found.analysis, found.settings, found.language)


def figures(text):
    return sorted(re.findall(r"(?<![A-Z])\d[\d,.]*\d|(?<![A-Z])\d", text))


def check(expected, finding, worded):
    english, korean = (plain_text(worded(pages(lang), finding(*pages(lang).analysis.systems))) for lang in ("en", "ko"))
    assert expected in english
    assert set(figures(expected)) <= set(figures(korean))


def behind(at_worst):
    return Comparison(0.8, 0.8, 1, True, interval=Interval(-at_worst, 0.1), margin=0.05)


SHORT = Attainment(Target("precision", 0.6), 0.57, Interval(0.49, 0.66))
ANSWERS = {
    "Of the 2 that meet": lambda new, old: a.Recommended(new, "switch", a.RivalIsOut(old, a.MissesTargets((SHORT,)))),
    "old is ruled out, as it is not shown to beat answering blindly": lambda new, old: a.Recommended(
        new, "use", a.RivalIsOut(old, a.NoBetter("everything", "f1", 0.11, 0.18))
    ),
    "57% of its flags are right, against a target of 60%": lambda new, old: a.Rejected(new, a.MissesTargets((SHORT,))),
    "is 57.0%, and must be at least 60%": lambda new, old: a.Rejected(new, a.FailsGate(Floor(new.system, SHORT))),
    "better than that of every other system": lambda new, old: a.Recommended(new, "use", a.Best(old, 3)),
    "better than answering blindly": lambda new, old: a.Recommended(new, "use", a.OnlyOne(True)),
    "4 other systems could be as good": lambda new, old: a.Recommended(new, "switch", a.BeatsBaseline(4)),
    "Keep old. No other system is shown": lambda new, old: a.Recommended(old, "keep", a.BaselineHolds()),
    "$2.00 per 1,000 items, against $30.0 for old. Its overall score (F1) is at worst 3.1 points": lambda new, old: (
        a.Recommended(new, "use", a.Cheaper("cost", old, behind(0.031)))
    ),
    "takes 1.50 s on average, against 4.25 s for old": lambda new, old: a.Recommended(
        new, "use", a.Cheaper("seconds", old, behind(0))
    ),
    "2 systems could each be the best. new has the best": lambda new, old: a.Tie(new, (new, old), False, False),
    "raised 7 false alarms": lambda new, old: a.Rejected(new, a.NothingToFind(7)),
    "only one class": lambda new, old: a.Rejected(new, a.OneClass()),
    "With only 4 groups": lambda new, old: a.Rejected(new, a.NoBetter("nothing", "f1", 0.8, 0, True, few_groups=4)),
    "F1 is 11.0%, and flagging everything would score 18.0%": lambda new, old: a.Rejected(
        new, a.NoBetter("everything", "f1", 0.11, 0.18)
    ),
    "F1 is 19.0%, and flagging everything would score 18.0%": lambda new, old: a.Rejected(
        new, a.NoBetter("everything", "f1", 0.19, 0.18, True)
    ),
    "the tests of new and old": lambda new, old: a.Tie(new, (new, old), False, True),
    "blank answers count as mistakes, its F1 is 30.0%, against 50.0% for old": lambda new, old: a.Rejected(
        new, a.LostLead("silence", old, 0.3, 0.5)
    ),
    "expect its precision to be 57%, against a target of 60%": lambda new, old: a.Rejected(new, a.LostTarget(SHORT)),
}
CAUTIONS = {
    "is 57%, against a target of 60%. The true figure likely lies between 49% and 66%": lambda new, old: (
        a.TargetInDoubt(SHORT)
    ),
    "precision of old was not recorded": lambda new, old: a.TargetUnknown(old, SHORT),
    "other 55, its F1 is 90.0% against 70.0%": lambda new, old: a.NotRerun(old, 55, 0.7, 0.9, 20),
    "its recall there is 31.0%, against 72.0% for old": lambda new, old: a.WeakSlice(
        "age", "child", "recall", old, 0.31, 0.72
    ),
    "old loses to new beyond chance: F1 40.0% against 80.0%": lambda new, old: a.LostSet("hard", old, new),
    "2 other sets: x, y": lambda new, old: a.MoreLostSets(("x", "y")),
    "beats new on the 55 items that they share: F1 90.0% against 70.0%": lambda new, old: a.Outdone(
        new, old, 55, 0.7, 0.9
    ),
    "repeat of old (61.0%) beats the worst of new (58.0%)": lambda new, old: a.RepeatsOverlap(old, 0.58, 0.61),
}
TUNED = ThresholdChoice(
    "f1", None, 0.35, Score({"f1": 0.79}, {}, 0, Counts(71, 9, 29, 891)), Score({"f1": 0.77}, {}, 0)
)
STEPS = {
    "12 of its 40 errors are missed (30.0%), against 10.0%": lambda new, old: Gap(
        new, "age", "child", "", "recall", 0.7, 0.9, Comparison(0.7, 0.9, 1, False), 12, 40, True
    ),
    "3 sentences. They hold 14 of the 20": lambda new, old: FailedSentences(3, 50, 14, 20),
    "9 mistakes are the same word": lambda new, old: Spellings(2, 9, "colour", "color"),
    "2 transcripts that run on. The model added 88 words": lambda new, old: Loops(2, 88, "u1"),
    "Recheck 14 labels": lambda new, old: s.DoubtfulLabels(14),
    "the 6 missing answers": lambda new, old: s.Unanswered(6),
    "0.35 (--threshold best). Here that takes the F1 from 62.0% to 79.0%, and the errors caught from 45 to 71": (
        lambda new, old: s.BetterThreshold(30, TUNED, 0.62, 45)
    ),
    "8 of the 25 “error” items were taken for “ok”": lambda new, old: s.Confusion(8, 0, 1, 25),
    "“ok”. 8 of the 25 mistakes": lambda new, old: s.Attractor(8, 1, 25),
    "8 of the 25 items that should have it": lambda new, old: s.LabelLeftOut(8, 0, 25),
    "wrong on 8 of the 25 items": lambda new, old: s.LabelAdded(8, 0, 25),
    "30 ratings are too high, and 4 too low": lambda new, old: s.RatesTooHigh(30, 4),
    "30 ratings are too low, and 4 too high": lambda new, old: s.RatesTooLow(30, 4),
    "account for 12 of the 60 misses": lambda new, old: s.WorstWords((Spot("a", 5, 9), Spot("b", 7, 9)), "missed", 60),
    "boundaries are 8 of its 25 mistakes": lambda new, old: s.CommonestSpanMistake(8, "boundary", 25),
    "8 of its 25 errors are not found": lambda new, old: s.WeakestType(8, 0, 25),
    "the 13 items at 0.25 or worse": lambda new, old: s.WeakItems(13, 0.25),
    "6 flags in 10": lambda new, old: s.AgreeOnTarget(0.6),
    "about 300 groups, up from 125": lambda new, old: s.MoreData(new, old, DataNeeded("groups", 125, 300)),
    "Run old on the 20 new items": lambda new, old: s.RunOnNewItems(old, 20),
}


def whole_answer(own, answer, losses=()):
    analysis = replace(own.analysis, answer=answer, findings=replace(own.analysis.findings, given_up=losses))
    worded = worded_answer(type(own)(own.words, analysis, own.settings))
    return spaced(worded.headline, *(each for each in worded.reasons))


def test_what_is_given_up():
    losses = (Loss("recall", 0.25, 0.85), Loss("seconds", 3.6, 1.2))
    expected = "it catches fewer errors (25.0% against 85.0%), and it takes 3.0 times as long"
    check(
        expected,
        lambda new, old: a.Recommended(new, "use", a.Best(old, 1)),
        lambda own, found: whole_answer(own, found, losses),
    )


@pytest.mark.parametrize("expected", ANSWERS)
def test_an_answer(expected):
    check(expected, ANSWERS[expected], whole_answer)


@pytest.mark.parametrize("expected", CAUTIONS)
def test_a_caution(expected):
    check(expected, CAUTIONS[expected], lambda own, found: caution(own.words, found, own.analysis.first))


@pytest.mark.parametrize("expected", STEPS)
def test_a_step(expected):
    check(expected, STEPS[expected], lambda own, found: worded_step(own.words, found))


def test_every_type_of_finding_has_a_case():
    made = [
        finding(*pages("en").analysis.systems) for table in (ANSWERS, CAUTIONS, STEPS) for finding in table.values()
    ]
    covered = {type(getattr(each, part, each)) for each in made for part in ("ground", "objection")}
    assert covered >= {each for union in (a.Ground, a.Objection, a.Caution, s.Step) for each in get_args(union)}
