"""Why the figures look low or high, and what doing no work would score."""

from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import percent, times
from reportgen.model.counts import Counts
from reportgen.model.document import (
    Bars,
    Block,
    Card,
    Chart,
    Columns,
    Dots,
    Heading,
    Paragraph,
    Section,
    Table,
    Text,
    plain_text,
    spaced,
)


def rarity_page(words: Words, counts: Counts) -> Section:
    blocks: list[Block] = [Paragraph(dots_reading(words, counts))]
    if chart := dots(words, counts):
        blocks.append(chart)
    blocks += [
        Heading(words.say("why.two_ways")),
        two_ways(words, counts),
        Heading(trivial_title(words)),
        trivial_table(words, ["tp", "fp"], ["precision", "recall"]),
        Paragraph(spaced(words.say("why.accuracy"), lift(words, counts))),
    ]
    if len(words.analysis.classes) > 2:
        blocks.append(Paragraph(words.say("why.yes_no"), "note"))
    if counts.tp:
        blocks += _flags(words, counts)
    return Section("why", kicker(words, counts), share_title(words, counts), tuple(blocks), one_page=True)


def is_low_because_rare(words: Words, counts: Counts) -> bool:
    return counts.is_low_because_rare and counts in words.analysis.findings.beyond_random


def kicker(words: Words, counts: Counts) -> str:
    if is_low_because_rare(words, counts):
        return words.text("section.why_low")
    return words.text("section.why_high" if counts.is_high_because_common else "section.why_context")


def share_title(words: Words, counts: Counts, table: str = "why") -> Text:
    scale = _scale(counts)
    if table != "why":
        return words.say(
            f"{table}.share", real=round(scale * counts.share) if scale else counts.real, n=scale or counts.n
        )
    if not scale:
        return words.say("why.title_exact", real=counts.real, n=counts.n)
    key = "why.title_rare" if counts.is_rare else "why.title"
    return words.say(key, real=round(scale * counts.share), n=scale)


def dots(words: Words, counts: Counts) -> Chart | None:
    if not (scale := _scale(counts)):
        return None
    real = round(scale * counts.share)
    caught = round(real * counts.tp / counts.real)
    alarms = round((scale - real) * counts.fp / counts.others)
    lost = min(scale - real - alarms, round((scale - real) * counts.unanswered_other / counts.others))
    sizes = {"caught": caught, "missed": real - caught, "false_alarm": alarms, "unanswered": lost}
    sizes["passed"] = scale - sum(sizes.values())
    runs = tuple(
        (tone, n, words.text(f"why.dots_{tone}", n=n)) for tone, n in sizes.items() if n or tone != "unanswered"
    )
    title = words.text("why.dots_title", n=scale, system=words.name(words.analysis.featured))
    return Chart("outcomes", title, f"{title}: {', '.join(run[2] for run in runs)}", Dots(runs), (6.8, 2.0))


def dots_reading(words: Words, counts: Counts) -> Text:
    scale, system = _scale(counts), words.name(words.analysis.featured)
    return spaced(
        words.say("why.typical", n=scale, system=system) if scale else (),
        words.say("why.alarm_rate", fp=counts.fp, n_other=counts.others, rate=percent(counts.fp / counts.others)),
        words.say("why.swamped", tp=counts.tp)
        if counts.is_swamped and counts in words.analysis.findings.beyond_random
        else (),
    )


def two_ways(words: Words, counts: Counts) -> Columns:
    others = words.analysis.findings.ranges["opposite_f1"]
    easier = words.say("why.easier" if counts.opposite_is_easier else "why.opposite")
    low, high = percent(others.low, 0), percent(others.high, 0)
    spread = (
        words.say("why.all_score", n=sum(not each.set_aside for each in words.analysis.ranked), low=low, high=high)
        if low != high
        else ()
    )

    idle = Counts(0, 0, counts.real, counts.others).mirrored.f1
    for_nothing = words.say("why.idle_score", value=words.share(idle)) if counts.is_rare else ()

    def card(label: str, f1: float | None, caption: Text, tone: str) -> tuple[Card]:
        return (Card(words.say(label), words.share(f1), 100 * (f1 or 0), caption, tone),)

    return Columns(
        (
            card("why.f1_other", counts.mirrored.f1, spaced(easier, spread, for_nothing), "muted"),
            card("why.f1_target", counts.f1, words.say("why.matters"), "caught"),
        )
    )


def trivial_title(words: Words, table: str = "why") -> Text:
    findings = words.analysis.findings
    best = findings.most_accurate_trivial
    assert best
    trap = table == "why" and findings.trivial_is_more_accurate
    return words.say(
        f"{table}.{'rewards' if trap else 'scores'}_{best.name}", value=words.value(best.score, "accuracy")
    )


def trivial_table(words: Words, counted: list[str], shares: list[str]) -> Table:
    """With a focus, accuracy is on that class's yes-or-no question, which is all that doing no work answers."""
    analysis = words.analysis
    featured = analysis.systems[analysis.featured].score
    metrics = list(dict.fromkeys([*shares, analysis.metric]))
    if analysis.metric == "accuracy":
        metrics.pop()
    named = [
        *((words.text(f"why.{each.name}"), each.score) for each in analysis.trivial),
        (words.short(analysis.featured), featured),
    ]
    rows = tuple(
        (
            cell(name),
            *(cell(score.count(column)) for column in counted),
            number(percent(score.counts.accuracy if score.counts else score.right / score.count("n"))),
            *(number(words.value(score, metric), strong=metric == analysis.metric) for metric in metrics),
        )
        for name, score in named
    )
    return Table(words.header("strategy", *counted, "accuracy", *metrics), rows, marked=(len(rows) - 1,))


def _scale(counts: Counts) -> int:
    """How many dots it takes for both classes to show; 0 where even a thousand would not do."""
    rarer = min(counts.real, counts.others) / counts.n
    if rarer >= 0.015:
        return 100
    return 1000 if rarer >= 0.001 else 0


def _flags(words: Words, counts: Counts) -> list[Block]:
    kind = counts.flagging
    known = {"tp": counts.tp, "fn": counts.fn, "fp": counts.fp, "real": counts.real, "flagged": counts.flagged}
    real, flagged = words.text("why.bar_real", **known), words.text("why.bar_flagged", **known)
    bars = Bars(
        (
            (real, (("caught", counts.tp), ("missed", counts.fn))),
            (flagged, (("caught", counts.tp), ("false_alarm", counts.fp))),
        )
    )
    title = words.say(f"why.flags_{kind}")
    shares = {"recall": words.share(counts.recall), "precision": words.share(counts.precision)}
    return [
        Heading(title),
        Chart("flags", plain_text(title), f"{real}. {flagged}.", bars, (6.8, 0.85)),
        Paragraph(words.say("why.flags_ratio", times=times(counts.flagged / counts.real), **shares)),
    ]


def lift(words: Words, counts: Counts) -> Text:
    if counts.precision is None or not counts.real or not counts.others:
        return ()
    key = "why.lift" if counts in words.analysis.findings.beyond_random else "why.no_lift"
    shares = {"share": percent(counts.share), "precision": percent(counts.precision)}
    return words.say(key, times=times(counts.precision / counts.share), **shares)
