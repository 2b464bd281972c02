"""Section 1: one page that stands alone."""

from itertools import islice

from reportgen.compose import findings
from reportgen.compose.standings import fits_grid, grid, standings_table
from reportgen.compose.words import Words
from reportgen.model.analysis import Score
from reportgen.model.document import (
    Block,
    Bullets,
    Callout,
    Columns,
    Figure,
    Heading,
    Paragraph,
    Section,
    Text,
    as_text,
    plain_text,
    spaced,
    width_in_ems,
)

_MOST_TAKEAWAYS, _MOST_ROWS, _LABEL_EMS = 3, 5, 15.5


def title(words: Words) -> str:
    return words.settings.title or words.text(f"title.{words.analysis.kind}")


def summary(words: Words) -> Section:
    analysis, settings = words.analysis, words.settings
    focus = next(
        (words.say(f"summary.{n.key.removeprefix('read.')}", **n.values) for n in analysis.notes if ".focus_" in n.key),
        (),
    )
    system = words.say("summary.system") if words.has_prompts else ()
    blocks: list[Block] = [
        Paragraph(
            spaced(simulated(words), as_text(settings.description), findings.test_set(words), focus, system), "note"
        ),
        Callout(*findings.verdict(words)),
        figures(words, analysis.systems[0].score),
    ]
    if len(analysis.ranked) > 1:
        blocks += overview(words, _MOST_ROWS)
    points = (*islice(findings.takeaways(words), _MOST_TAKEAWAYS), *(spaced(*each) for each in findings.choices(words)))
    if points:
        blocks += [Heading(words.say("summary.takeaways")), Bullets(points)]
    blocks += conclusion(words)
    if caveats := spaced(*findings.caveats(words)):
        blocks.append(Paragraph(caveats, "note"))
    return Section("summary", words.text("section.summary"), as_text(title(words)), tuple(blocks), one_page=True)


def simulated(words: Words) -> Text:
    return words.say("summary.simulated") if words.settings.simulated else ()


def conclusion(words: Words) -> list[Block]:
    text = words.settings.conclusion
    return [Callout(words.say("summary.conclusion"), as_text(text), "author")] if text else []


def overview(words: Words, most: int) -> list[Block]:
    analysis = words.analysis
    if fits_grid(words, most + 1, most):
        return grid(words)
    heading = words.say(
        "summary.top" if len(analysis.ranked) > most else "summary.all", n=most, total=len(analysis.ranked)
    )
    return [Heading(heading), *standings_table(words, most, brief=True)]


def figures(words: Words, score: Score) -> Columns:
    def figure(metric: str, caption: Text) -> tuple[Figure]:
        label, share = words.say(f"ask.{metric}"), score.values[metric] or 0
        if metric == "recall" and width_in_ems(plain_text(label)) > _LABEL_EMS:
            label = words.say("ask.recall_short")  # a second line would push this figure below the other two
        return (Figure(label, words.value(score, metric), min(100, 100 * share), caption),)

    def with_interval(metric: str, caption: Text) -> tuple[Figure]:
        bounds = words.bounds(score, metric)
        return figure(
            metric, spaced(caption, words.say("card.interval", **bounds) if bounds else words.say("card.no_interval"))
        )

    metric = words.analysis.metric
    if counts := score.counts:
        known = {"tp": counts.tp, "flagged": counts.flagged, "real": counts.real}
        cards = [
            figure("precision", words.say("card.precision" if counts.flagged else "card.no_precision", **known)),
            figure("recall", words.say("card.recall" if counts.real else "card.no_recall", **known)),
            with_interval(metric, words.say(f"card.{metric}", metric=words.metric())),
        ]
    elif score.classes:
        right, present = sum(each.right for each in score.classes), sum(each.real > 0 for each in score.classes)
        cards = [
            figure("accuracy", words.say("card.accuracy", right=right, n=score.count("n"))),
            figure("macro_recall", words.say("card.macro_recall", n=present)),
            with_interval(metric, words.say("card.macro_f1")),
        ]
    else:
        length = score.count("reference_length")
        cards = [with_interval(metric, words.say("card.error_rate", metric=words.metric()))]
        for name in ("substitutions", "deletions", "insertions"):
            share = score.count(name) / length if length else None
            caption = words.say(f"card.{name}", n=score.count(name))
            cards.append(
                (
                    Figure(
                        words.say(f"ask.{name}"),
                        words.share(share, metric),
                        min(100, 100 * (share or 0)),
                        caption,
                        "muted",
                    ),
                )
            )
    return Columns(tuple(cards))
