"""Each answer gives its own figures, in their right places and in both languages."""

import re
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest
from support import tables

from reportgen import pipeline
from reportgen.compose.later_answer import worded_answer
from reportgen.compose.pages import pages_of
from reportgen.language.text import plain_text, spaced
from reportgen.model import answer as a
from reportgen.model.comparison import Comparison
from reportgen.model.findings import Loss
from reportgen.model.gates import Floor
from reportgen.model.metrics import COST, SECONDS
from reportgen.model.score import Interval
from reportgen.model.targets import Attainment, Target
from reportgen.stats.metrics import F1, PRECISION, RECALL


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


SHORT = Attainment(Target(PRECISION, 0.6), 0.57, Interval(0.49, 0.66))
FAR = Attainment(Target(PRECISION, 0.9), 0.57)
ANSWERS = {
    "Of the 2 that meet": lambda new, old: a.Recommended(new, "switch", a.RivalIsOut(old, a.MissesTargets((SHORT,)))),
    "old is ruled out, as it is not shown to beat answering blindly": lambda new, old: a.Recommended(
        new, "use", a.RivalIsOut(old, a.NoBetter("everything", F1, 0.11, 0.18))
    ),
    "of its flags are right, against a target of 90%": lambda new, old: a.Rejected(new, a.MissesTargets((FAR,))),
    "so stay with old for now": lambda new, old: a.Rejected(old, a.MissesTargets((FAR,)), "stay"),
    "new comes nearer than the one in use": lambda new, old: a.Rejected(new, a.MissesTargets((FAR,)), "move"),
    "v6 was run on another test": lambda new, old: a.Rejected(new, a.LacksBaseline("v6")),
    "is 57%, and must be at least 60%": lambda new, old: a.Rejected(new, a.FailsGate(Floor(new.system, SHORT))),
    "over every other system is more than luck": lambda new, old: a.Recommended(new, "use", a.Best(old, 3)),
    "better than answering blindly": lambda new, old: a.Recommended(new, "use", a.OnlyOne(True)),
    "4 others may match it": lambda new, old: a.Recommended(new, "switch", a.BeatsBaseline(4)),
    "Keep old. No other system is shown": lambda new, old: a.Recommended(old, "keep", a.BaselineHolds()),
    "$2.00 per 1,000 items, and not $30.0. It is as good as old. Its overall score (F1) is at worst": lambda new, old: (
        a.Recommended(new, "use", a.Cheaper(COST, old, behind(0.031)))
    ),
    "takes 1.5 s, and not 4.2 s": lambda new, old: a.Recommended(new, "use", a.Cheaper(SECONDS, old, behind(0))),
    "2 systems could each be the best. new has the best": lambda new, old: a.Tie(new, (new, old), False, False),
    "raised 7 false alarms": lambda new, old: a.Rejected(new, a.NothingToFind(7)),
    "only one class": lambda new, old: a.Rejected(new, a.OneClass()),
    "With only 4 groups": lambda new, old: a.Rejected(new, a.NoBetter("nothing", F1, 0.8, 0, True, few_groups=4)),
    "F1 is 11%, and flagging everything would score 18%": lambda new, old: a.Rejected(
        new, a.NoBetter("everything", F1, 0.11, 0.18)
    ),
    "F1 is 19%, and flagging everything would score 18%": lambda new, old: a.Rejected(
        new, a.NoBetter("everything", F1, 0.19, 0.18, True)
    ),
    "the tests of new and old": lambda new, old: a.Tie(new, (new, old), False, True),
    "blank answers count as mistakes, its F1 is 30%, against 50% for old": lambda new, old: a.Rejected(
        new, a.LostLead("silence", old, 0.3, 0.5)
    ),
    "expect its precision to be 57%, against a target of 60%": lambda new, old: a.Rejected(new, a.LostTarget(SHORT)),
}


def whole_answer(own, answer, losses=()):
    analysis = replace(own.analysis, answer=answer, findings=replace(own.analysis.findings, given_up=losses))
    worded = worded_answer(type(own)(own.words, analysis, own.settings))
    return spaced(worded.headline, *(each for each in worded.reasons))


def test_what_is_given_up():
    losses = (Loss(RECALL, 0.25, 0.85), Loss(SECONDS, 3.6, 1.2))
    expected = "it catches fewer errors (25% against 85%), and it takes 3.0 times as long (3.6 s against 1.2 s)"
    check(
        expected,
        lambda new, old: a.Recommended(new, "use", a.Best(old, 1)),
        lambda own, found: whole_answer(own, found, losses),
    )


@pytest.mark.parametrize("expected", ANSWERS)
def test_an_answer(expected):
    check(expected, ANSWERS[expected], whole_answer)


def test_every_type_of_answer_has_a_case():
    made = [finding(*pages("en").analysis.systems) for finding in ANSWERS.values()]
    covered = {type(getattr(each, part, each)) for each in made for part in ("ground", "objection")}
    assert covered >= {*get_args(a.Ground), *get_args(a.Objection)}
