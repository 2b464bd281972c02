"""Section 6: every system, with its matrix and its reading."""

from reportgen.compose.findings import reading_of
from reportgen.compose.matrices import LARGEST_HEATMAP, LARGEST_TABLE, class_matrix, matrix_chart, outcome_matrix
from reportgen.compose.words import Words, cell, number
from reportgen.model.analysis import Score
from reportgen.model.document import (
    Bars,
    Block,
    Chart,
    Columns,
    Heading,
    Paragraph,
    Section,
    Table,
    Text,
    Together,
    as_text,
    spaced,
)

_MOST_SYSTEMS, _MOST_CLASS_ROWS, _MOST_CONFUSIONS = 60, 80, 10
_EDIT_TONES = {"substitutions": "ink", "deletions": "muted", "insertions": "passed"}


def systems(words: Words) -> Section | None:
    analysis = words.analysis
    count, classes = len(analysis.ranked), len(analysis.classes)
    if count == 1 and classes <= 2 and (not classes or "reading" in words.settings.sections):
        return None  # its one matrix has been shown
    blocks: list[Block] = []
    if classes > 2:
        blocks += _per_class(words, analysis.systems[analysis.featured].score)
    if not classes:
        blocks += [Paragraph(words.say("systems.lead_transcripts")), edits_chart(words, 30)]
    elif count > 1 or analysis.focus is not None:
        blocks += [Heading(words.say("systems.each"))] * (classes > 2) + [
            Paragraph(words.say("systems.lead")),
            *_cards(words),
        ]
    if count > _MOST_SYSTEMS:
        blocks.append(Paragraph(words.say("ranking.capped", n=_MOST_SYSTEMS, total=count), "note"))
    return Section("systems", words.text("section.systems"), title(words), tuple(blocks))


def title(words: Words) -> Text:
    analysis = words.analysis
    featured = analysis.systems[analysis.featured].score
    if not analysis.classes:
        totals = {name: sum(each.score.count(name) for each in analysis.ranked) for name in _EDIT_TONES}
        commonest = max(totals, key=totals.__getitem__)
        return words.say(
            f"systems.title_{commonest}"
            if list(totals.values()).count(totals[commonest]) == 1
            else "systems.title_plain"
        )
    if analysis.focus is None:
        values = [each.f1 or 0 for each in featured.classes if each.real]
        key = "systems.title_classes" if min(values) < max(values) else "systems.title_classes_same"
        return words.say(key, low=words.share(min(values)), high=words.share(max(values)))
    caught, alarms = ([each.score.count(name) for each in analysis.ranked] for name in ("tp", "fp"))

    def span(values: list[int]) -> str:
        low, high = min(values), max(values)
        return f"{low:,}" if low == high else words.text("name.interval", low=low, high=high)

    return words.say("systems.title_focus", caught=span(caught), alarms=span(alarms))


def edits_chart(words: Words, most: int) -> Chart:
    rows = []
    for each in words.analysis.ranked[:most]:
        length = each.score.count("reference_length") or 1
        segments = tuple((tone, each.score.count(name) / length) for name, tone in _EDIT_TONES.items())
        rows.append((f"{words.short(each.system)}: {words.value(each.score)}", segments))
    legend = tuple((tone, words.text(f"column.{name}")) for name, tone in _EDIT_TONES.items())
    title = words.text("systems.edits_title", metric=words.metric())
    return Chart("edits", title, title, Bars(tuple(rows), legend), (6.8, 0.35 + min(0.4, 8 / len(rows)) * len(rows)))


def confusions(words: Words, score: Score, most: int) -> Table | None:
    wrong = sorted((each for each in score.cells if each[0] != each[1]), key=lambda each: -each[2])[:most]
    rows = tuple(
        (
            cell(words.label(truth)),
            cell(words.label(answer)),
            cell(count),
            number(words.share(count / score.classes[truth].real)),
        )
        for truth, answer, count in wrong
    )
    return Table(words.header("truth", "answer", "times", "of_class", texts=2), rows) if rows else None


def _cards(words: Words) -> list[Block]:
    analysis = words.analysis
    classes = len(analysis.classes)
    narrow_names = all(len(words.label(i)) <= 10 for i in range(classes))
    small = analysis.focus is not None or (classes <= 5 and narrow_names)
    across = 2 if small else 1 if classes <= LARGEST_TABLE else 3
    cards = []
    for index, each in enumerate(analysis.ranked[:_MOST_SYSTEMS]):
        score = each.score
        matrix: Block
        if score.counts:
            matrix = outcome_matrix(words, score.counts, small=True)
        else:
            matrix = (
                class_matrix(words, score) if classes <= LARGEST_TABLE else matrix_chart(words, index, labelled=False)
            )
        shown = ["precision", "recall"] if score.counts else ["accuracy"]
        figures = " · ".join(f"{words.column(m)} {words.value(score, m)}" for m in (*shown, analysis.metric))
        name = f"{each.rank}. {words.short(index)}" if each.coverage == "complete" else f"† {words.short(index)}"
        told = reading_of(words, score, words.text("name.it"))
        below = (Paragraph(told, "note"), Paragraph(as_text(figures), "note"))
        cards.append((Paragraph(as_text(name), "label"), matrix, *below))
    padded: list[tuple[Block, ...]] = [*cards, *[()] * (-len(cards) % across)]
    return [Columns(tuple(padded[at : at + across])) for at in range(0, len(padded), across)]


def _per_class(words: Words, score: Score) -> list[Block]:
    analysis = words.analysis
    count, system = len(score.classes), words.name(analysis.featured)
    order = sorted(range(count), key=lambda i: (not score.classes[i].real, score.classes[i].f1 or 0))[:_MOST_CLASS_ROWS]
    rows = tuple(
        (
            cell(f"{i + 1}. {words.label(i)}" if count > LARGEST_TABLE else words.label(i)),
            *(cell(value) for value in (each.real, each.predicted, each.right)),
            *(
                number(words.share(getattr(each, name), name), strong=name == "f1")
                for name in ("precision", "recall", "f1")
            ),
        )
        for i, each in ((i, score.classes[i]) for i in order)
    )
    capped = words.say("systems.classes_capped", n=_MOST_CLASS_ROWS, total=count) if count > _MOST_CLASS_ROWS else ()
    blocks: list[Block] = [
        Paragraph(spaced(words.say("systems.per_class", system=system), capped)),
        Table(words.header("class", "real", "predicted", "right", "precision", "recall", "f1"), rows),
    ]
    if table := confusions(words, score, _MOST_CONFUSIONS):
        blocks.append(Together((Heading(words.say("systems.confusions")), table)))
    heading = Heading(words.say("matrix.title", system=system))
    if count > LARGEST_TABLE:
        capped = words.say("systems.matrix_capped", n=LARGEST_HEATMAP) if count > LARGEST_HEATMAP else ()
        note = Paragraph(spaced(words.say("systems.heatmap"), capped), "note")
        blocks.append(
            Together((heading, note, matrix_chart(words, analysis.featured, by_class=analysis.focus is not None)))
        )
    elif len(analysis.ranked) == 1 or analysis.focus is not None:
        blocks.append(Together((heading, class_matrix(words, score))))
    return blocks
