"""Every finding, checked from the raw rows of generated evaluations without the product's own code."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests
from support import document_of, section, text_of

import reportgen
from reportgen.model.answer import (
    BaselineHolds,
    BeatsBaseline,
    Best,
    Cheaper,
    LostLead,
    NoBetter,
    OnlyOne,
    Rejected,
    RivalIsOut,
    Tie,
)
from reportgen.model.findings import MoreData

SEEDS = range(44)
ITEMS = 300


def generated(seed):
    """Ties, blanks, partial runs, useless and perfect systems, and few groups."""
    random = np.random.default_rng(seed)
    groups = random.choice([4, 12, 30, ITEMS])
    number = np.arange(ITEMS)
    error = random.random(ITEMS) < random.choice([0.1, 0.3])
    items = pd.DataFrame({"id": number, "speaker": number % groups, "truth": np.where(error, "error", "ok")})
    items["age"] = np.where(items["speaker"] % 2, "adult", "child")
    frames = []
    for system in range(random.integers(1, 6)):
        sort = random.choice(["usual", "usual", "biased", "twin", "coin", "perfect", "blanks", "gaps", "trial"])
        if seed % 8 == 1:  # a baseline that is easy to beat, and candidates that tie
            sort = ("usual", "perfect", "twin")[min(system, 2)]
        recall, alarms = {"coin": (0.5, 0.5), "perfect": (1, 0)}.get(sort, random.uniform([0.4, 0.01], [0.95, 0.2]))
        alarms = alarms + 0.35 * (sort == "biased") * (items["age"] == "child")
        answer = np.where(random.random(ITEMS) < np.where(error, recall, alarms), "error", "ok")
        if sort == "blanks":
            answer = np.where(error, "error", np.where(random.random(ITEMS) < 0.45, "", "ok"))
        rows = frames[-1] if sort == "twin" and frames else items.assign(prediction=answer)
        kept = rows.sample(frac={"gaps": 0.95, "trial": 0.4}.get(sort, 1), random_state=seed + system)
        frames.append(kept.assign(model=f"m{system}", cost=random.choice([1, 1.1, 3])))
    return pd.concat(frames, ignore_index=True), {"baseline": "m0"} if seed % 2 and len(frames) > 1 else {}


def by_system(frame):
    return {name: rows.set_index("id").sort_index() for name, rows in frame.groupby("model")}


def tallies(rows):
    error, flagged = rows["truth"] == "error", rows["prediction"] == "error"
    cells = pd.DataFrame({"tp": error & flagged, "wrong": error != flagged})
    return cells.groupby(rows["speaker"]).sum()


def f1(rows):
    tp, wrong = tallies(rows).sum()
    return 2 * tp / (2 * tp + wrong)


def p_value(first, second):
    """The documented paired test, on the items that the two share."""
    both = first.index.intersection(second.index)
    one, other = tallies(first.loc[both]), tallies(second.loc[both])
    left_out = [
        (2 * rest["tp"] / (2 * rest["tp"] + rest["wrong"])).fillna(0) for rest in (one.sum() - one, other.sum() - other)
    ]
    spread = np.sqrt(np.var(left_out[0] - left_out[1]) * (len(one) - 1))
    z = abs(f1(first.loc[both]) - f1(second.loc[both])) / max(spread, 1e-12)
    return min(1, max(2 * stats.t.sf(z, len(one) - 1), 2.0 ** (1 - (one != other).any(axis=1).sum())))


def conclusions(frame, **options):
    analysis = reportgen.evaluate(frame, **options)
    columns = analysis.metrics.columns.intersection(["tied_with_best", "recommended", "against_baseline"])
    objection = type(getattr(analysis.answer, "objection", None))
    steps = [(step.told.key, step.size if isinstance(step, MoreData) else step.mistakes) for step in analysis.steps]
    return analysis.metrics.set_index("model")[columns].to_dict("index"), objection, steps


class Case:
    def __init__(self, seed):
        self.frame, self.options = generated(seed)
        self.analysis = reportgen.evaluate(self.frame, **self.options)
        self.names = self.analysis.metrics["model"].tolist()
        self.whole = by_system(self.frame)
        self.contenders = [each.system.model for each in self.analysis.systems if not each.set_aside]
        self.shared = sorted(set.intersection(*(set(self.whole[name].index) for name in self.contenders)))
        self.ranked = {name: self.whole[name].loc[self.shared] for name in self.contenders}

    def pair(self, first, second):
        rows = self.ranked if {first, second} <= set(self.contenders) else self.whole
        both = rows[first].index.intersection(rows[second].index)
        return rows[first].loc[both], rows[second].loc[both]


@pytest.fixture(scope="module")
def cases():
    return [Case(seed) for seed in SEEDS]


def test_the_cases_reach_every_kind_of_verdict(cases):
    answers = [case.analysis.answer for case in cases]
    assert {type(each.ground) for each in answers if hasattr(each, "ground")} >= {
        OnlyOne,
        Best,
        BeatsBaseline,
        BaselineHolds,
        Cheaper,
        RivalIsOut,
    }
    assert {type(each.objection) for each in answers if isinstance(each, Rejected)} >= {NoBetter, LostLead}
    assert any(isinstance(each, Tie) for each in answers)


def test_the_order_is_that_of_the_shared_items(cases):
    for case in cases:
        scores = [round(f1(case.ranked[name]), 12) for name in case.contenders]
        assert scores == sorted(scores, reverse=True)
        assert len(case.contenders) == 1 or len(case.shared) >= 0.8 * case.frame["id"].nunique()


def test_the_best_beats_every_rival_and_otherwise_holm_rules_out(cases):
    for case in (each for each in cases if len(each.contenders) > 1):
        first, *rivals = case.names
        p = dict(zip(rivals, (p_value(*case.pair(first, name)) for name in rivals), strict=True))
        ruled_out = dict(zip(rivals, multipletests(list(p.values()), method="holm")[0], strict=True))
        has_best = all(p[name] < 0.05 for name in case.contenders[1:])
        expected = [first, *(name for name in case.contenders[1:] if not has_best and not ruled_out[name])]
        tied = [each.system.model for each in case.analysis.order.tied]
        baseline = {case.options.get("baseline")}  # it is marked by its own comparisons
        assert set(tied) - baseline == set(expected) - baseline


def test_the_verdict_against_the_baseline_is_holms_over_the_candidates(cases):
    for case in (each for each in cases if each.options):
        pairs = {name: case.pair(name, "m0") for name in case.names if name != "m0"}
        real = multipletests([p_value(*pair) for pair in pairs.values()], method="holm")[0]
        ways = ["better" if f1(own) > f1(baseline) else "worse" for own, baseline in pairs.values()]
        told = case.analysis.metrics.set_index("model").loc[list(pairs), "against_baseline"]
        assert told.tolist() == np.where(real, ways, "unclear").tolist()


def test_a_recommended_system_beats_doing_no_work(cases):
    for case in (each for each in cases if each.analysis.chosen):
        chosen, ground = case.analysis.chosen, case.analysis.answer.ground
        own = case.ranked[chosen.system.model]
        idle = own.assign(prediction="error")
        assert chosen in case.analysis.order.tied or not isinstance(ground, Best)
        assert f1(own) > f1(idle) and p_value(own, idle) < 0.05
        if isinstance(ground, Cheaper):
            assert own["cost"].iloc[0] <= 0.8 * case.whole[ground.rival.system.model]["cost"].iloc[0]


def test_no_recommended_system_is_far_behind_once_its_silence_is_counted(cases):
    for case in (each for each in cases if each.analysis.chosen):
        items = case.frame[case.frame["model"].isin(case.contenders)].drop_duplicates("id").set_index("id")
        opposite = items["truth"].map({"error": "ok", "ok": "error"})
        charged = {
            name: items.assign(prediction=case.whole[name]["prediction"].replace("", None).combine_first(opposite))
            for name in case.contenders
        }
        own, best = charged[case.analysis.chosen.system.model], max(charged.values(), key=f1)
        assert p_value(best, own) >= 0.05 / len(charged)


def test_within_its_range_a_system_costs_least_of_those_named(cases):
    for case in (each for each in cases if each.analysis.findings.costs):
        ranges, first = case.analysis.findings.costs.ranges, case.ranked[case.names[0]]
        idle = {"nothing": first.assign(prediction="ok"), "everything": first.assign(prediction="error")}
        named = [
            idle[each.cheapest] if each.cheapest in idle else case.ranked[each.cheapest.system.model] for each in ranges
        ]
        wrong = [rows["truth"][rows["truth"] != rows["prediction"]] for rows in named]
        for number, each in enumerate(ranges):
            ratio = each.low + min(1, (each.high - each.low) / 2)
            costs = [ratio * (truths == "error").sum() + (truths == "ok").sum() for truths in wrong]
            assert costs[number] == pytest.approx(min(costs))


def test_a_gap_between_slices_has_the_counts_of_the_rows(cases):
    found = [(case, gap) for case in cases for part in case.analysis.findings.slices for gap in part.gaps]
    assert found
    for case, gap in found:
        name = gap.system.system.model
        rows = case.ranked.get(name, case.whole[name])
        chances = rows[rows["truth"] == {"recall": "error", "false_alarm_rate": "ok"}[gap.metric.name]]
        flagged = (chances["prediction"] == "error").groupby(chances["age"] == gap.value)
        assert [gap.others, gap.own] == pytest.approx(flagged.mean().tolist())
        assert gap.chances == flagged.size()[True] >= 10


def test_a_doubtful_label_is_one_that_three_systems_all_contradict(cases):
    for case in cases:
        own = case.whole[case.analysis.examined.system.model]
        answers = case.frame.groupby("id")["prediction"].agg(["size", "nunique", "first"]).loc[own.index]
        agreed = (answers["size"] >= 3) & (answers["nunique"] == 1) & (answers["first"] != "")
        told = sum(each.total for each in case.analysis.findings.samples if each.kind == "doubtful")
        assert told == (agreed & (answers["first"] != own["truth"])).sum()


def test_page_1_says_what_the_table_says(cases):
    for case in cases:
        text = text_of(section(document_of(case.frame, **case.options), "summary"))
        metrics = case.analysis.metrics
        forms = (r"(Use|Switch to|Keep) {}\b", r"{} (catches|is the only candidate)", r"of {} is \S+ It is the only")
        advised = [name for name in case.names if any(re.search(form.format(name), text) for form in forms)]
        assert advised == metrics["model"][metrics["recommended"]].tolist()
        if "because errors are rare" in text:
            rows = case.ranked[advised[0] if advised else case.names[0]]
            error = rows["truth"] == "error"
            assert error[rows["prediction"] == "error"].mean() > error.mean()


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_renaming_the_classes_and_reordering_the_rows_changes_nothing(seed):
    frame, options = generated(seed)
    changed = frame.replace({"error": "zz", "ok": "aa"}).sample(frac=1, random_state=0)
    assert conclusions(changed, focus="zz", **options) == conclusions(frame, **options)


def test_a_far_worse_system_changes_neither_the_recommendation_nor_the_verdict_against_the_baseline(cases):
    tried = 0
    for case in (each for each in cases if len(each.contenders) == len(each.names) > 1):
        items = case.frame.drop_duplicates("id")
        worse = items.assign(model="z", cost=0.01, prediction=items["truth"].map({"error": "ok", "ok": "error"}))
        beaten_by = (case.ranked[case.names[0]], case.ranked["m0"])
        if all(p_value(each, by_system(worse)["z"]) < 0.05 / (len(case.names) + 1) for each in beaten_by):
            after = reportgen.evaluate(pd.concat([case.frame, worse]), **case.options).metrics
            columns = after.columns.intersection(["model", "recommended", "against_baseline"])
            assert after[columns][:-1].equals(case.analysis.metrics[columns])
            tried += 1
    assert tried >= 10
