"""Section 3: why the figures look low, or high."""

from reportgen.compose.findings import lift
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import percent, times
from reportgen.model.analysis import Score
from reportgen.model.counts import Counts
from reportgen.model.document import (
    Bars,
    Block,
    Chart,
    Columns,
    Dots,
    Figure,
    Heading,
    Paragraph,
    Section,
    Table,
    Text,
    plain_text,
    spaced,
)


def why(words: Words) -> Section | None:
    analysis = words.analysis
    score = analysis.systems[analysis.featured].score
    counts = score.counts
    if not counts:
        if not analysis.classes:
            return None
        return Section("why", words.text("section.why_context"), trivial_title(words), tuple(_of_classes(words, score)))
    if not counts.real or not counts.others:
        return None
    blocks: list[Block] = [Paragraph(dots_reading(words, counts))]
    if chart := dots(words, counts):
        blocks.append(chart)
    blocks += [
        Heading(words.say("why.two_ways")),
        two_ways(words, counts),
        Heading(trivial_title(words)),
        trivial_table(words),
        Paragraph(spaced(words.say("why.accuracy"), lift(words, counts))),
    ]
    if len(analysis.classes) > 2:
        blocks.append(Paragraph(words.say("why.yes_no"), "note"))
    if counts.tp:
        blocks += _flags(words, counts)
    return Section("why", kicker(words, counts), share_title(words, counts), tuple(blocks), one_page=True)


def kicker(words: Words, counts: Counts) -> str:
    high = counts.is_common and (counts.f1 or 0) > (counts.mirrored.f1 or 0)
    return words.text(
        "section.why_low" if counts.is_low_because_rare else "section.why_high" if high else "section.why_context"
    )


def share_title(words: Words, counts: Counts) -> Text:
    scale = _scale(counts)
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
    swamped = counts.fp > counts.tp and counts.fp / counts.others < counts.tp / counts.real
    return spaced(
        words.say("why.typical", n=scale, system=system) if scale else (),
        words.say("why.alarm_rate", fp=counts.fp, n_other=counts.others, rate=percent(counts.fp / counts.others)),
        words.say("why.swamped", tp=counts.tp) if swamped else (),
    )


def two_ways(words: Words, counts: Counts) -> Columns:
    others = [each.score.counts.mirrored.f1 or 0 for each in words.analysis.ranked if each.score.counts]
    easier = words.say(
        "why.easier" if counts.others > counts.real and (counts.mirrored.f1 or 0) > (counts.f1 or 0) else "why.opposite"
    )
    low, high = percent(min(others), 0), percent(max(others), 0)
    spread = words.say("why.all_score", n=len(others), low=low, high=high) if low != high else ()

    idle = Counts(0, 0, counts.real, counts.others).mirrored.f1
    for_nothing = words.say("why.idle_score", value=words.share(idle)) if counts.is_rare else ()

    def figure(label: str, f1: float | None, caption: Text, tone: str) -> tuple[Figure]:
        return (Figure(words.say(label), words.share(f1), 100 * (f1 or 0), caption, tone),)

    return Columns(
        (
            figure("why.f1_other", counts.mirrored.f1, spaced(easier, spread, for_nothing), "muted"),
            figure("why.f1_target", counts.f1, words.say("why.matters"), "caught"),
        )
    )


def trivial_title(words: Words) -> Text:
    analysis = words.analysis
    score = analysis.systems[analysis.featured].score
    best = max(analysis.trivial, key=lambda each: each.score.values["accuracy"] or 0)
    rewards = (best.score.values["accuracy"] or 0) > _accuracy(score)
    key = f"why.rewards_{best.name}" if rewards else f"why.scores_{best.name}"
    return words.say(key, value=words.value(best.score, "accuracy"))


def trivial_table(words: Words) -> Table:
    analysis = words.analysis
    featured = analysis.systems[analysis.featured].score
    counted, shares = (["tp", "fp"], ["precision", "recall"]) if featured.counts else ([], ["macro_recall"])
    named = [
        *((words.text(f"why.{each.name}"), each.score) for each in analysis.trivial),
        (words.short(analysis.featured), featured),
    ]
    rows = tuple(
        (
            cell(name),
            *(cell(score.count(column)) for column in counted),
            number(percent(_accuracy(score))),
            *(number(words.value(score, column)) for column in shares),
            number(words.value(score), strong=True),
        )
        for name, score in named
    )
    return Table(
        words.header("strategy", *counted, "accuracy", *shares, analysis.metric), rows, marked=(len(rows) - 1,)
    )


def _accuracy(score: Score) -> float:
    """With a focus, on that class's yes-or-no question, which is all that the trivial strategies answer."""
    return (score.counts.tp + score.counts.tn) / score.counts.n if score.counts else score.values["accuracy"] or 0


def _scale(counts: Counts) -> int:
    """How many dots it takes for both classes to show; 0 where even a thousand would not do."""
    rarer = min(counts.real, counts.others) / counts.n
    return 100 if rarer >= 0.015 else 1000 if rarer >= 0.001 else 0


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


def _of_classes(words: Words, score: Score) -> list[Block]:
    present = [(each.real, i) for i, each in enumerate(score.classes) if each.real]
    (fewest, rarest), (most, commonest) = min(present), max(present, key=lambda pair: pair[0])
    sizes = words.say(
        "why.even_sizes" if fewest == most else "why.sizes",
        commonest=words.label(commonest),
        most=most,
        rarest=words.label(rarest),
        fewest=fewest,
    )
    return [Paragraph(spaced(sizes, words.say("why.accuracy"), words.say("why.macro"))), trivial_table(words)]
