"""One page that stands alone."""

from collections.abc import Iterator
from itertools import islice

from reportgen.compose.answer import answer, switch_heading, switch_sentences
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.sections.changes import main_news
from reportgen.compose.standings import order_finding, overview
from reportgen.compose.steps import steps
from reportgen.compose.topics import note
from reportgen.compose.words import Words
from reportgen.errors import listing
from reportgen.model.document import (
    Block,
    Bullets,
    Callout,
    Columns,
    Heading,
    Paragraph,
    Section,
    Text,
    as_text,
    spaced,
)

_MOST_ROWS, _MOST_NEWS = 5, 3


def title(pages: KindPages) -> str:
    return pages.words.settings.title or pages.words.text(f"title.{pages.name}")


def summary(pages: KindPages) -> Section:
    words, analysis, found = pages.words, pages.analysis, answer(pages)
    about = spaced(simulated(words), as_text(words.settings.description), test_set(pages), pages.gloss())
    inside: tuple[Block, ...] = (*filter(None, [found.picture]), *map(Paragraph, (*_switch(pages), *found.qualifiers)))
    blocks: list[Block] = [
        Paragraph(about, "note"),
        Callout(found.headline, spaced(*found.reasons), blocks=inside),
        Heading(cards_title(pages)),
        cards(pages),
        *map(Paragraph, filter(None, [spaced(*pages.explanation(), *_blanks(words))])),
    ]
    if len(analysis.ranked) > 1:
        blocks += [Heading(order_finding(words)), *overview(pages, _MOST_ROWS)]
    blocks += pages.summary_blocks()
    if analysis.trend and (changed := tuple(islice(main_news(words, analysis.trend), _MOST_NEWS))):
        blocks += [Heading(words.say("section.changes")), Bullets(changed)]
    if next_steps := steps(pages):
        blocks += [Heading(words.say("summary.next")), *next_steps]
    blocks += [*conclusion(words), *note(*caveats(words))]
    return Section("summary", words.text("section.summary"), as_text(title(pages)), tuple(blocks), one_page=True)


def test_set(pages: KindPages) -> Text:
    words, analysis = pages.words, pages.analysis
    earlier = sum(each.earlier for each in analysis.ranked)
    repeats = analysis.systems[0].score.count("repeats")
    size = {"systems": len(analysis.ranked), "n": analysis.systems[0].score.count("n"), "n_groups": analysis.groups}
    return spaced(
        words.say("summary.size_grouped" if analysis.groups else "summary.size", **size),
        words.say("summary.shared") if analysis.shared_items else (),
        words.say("summary.shared_repeats", n=max(1, repeats)) if analysis.has_unequal_repeats else (),
        pages.test_set(),
        words.say("summary.repeats", n=analysis.originals, repeats=repeats) if repeats > 1 else (),
        words.say("summary.earlier", n=earlier) if earlier else (),
        words.say("summary.system") if words.has_prompts else (),
    )


def simulated(words: Words) -> Text:
    return words.say("summary.simulated") if words.settings.simulated else ()


def conclusion(words: Words) -> list[Block]:
    text = words.settings.conclusion
    return [Callout(words.say("summary.conclusion"), as_text(text), "author")] if text else []


def cards_title(pages: KindPages) -> Text:
    words, analysis = pages.words, pages.analysis
    alone_in_front = pages.leading_index == 0 and analysis.verdict.level == 1 and len(analysis.ranked) > 1
    has_a_value = pages.leading.values.get(analysis.metric) is not None
    key = (
        "summary.figures_of_first"
        if alone_in_front and has_a_value and not analysis.tests_are_unlike
        else "summary.figures"
    )
    return words.say(key, system=words.name(pages.leading_index), metric=words.metric())


def cards(pages: KindPages) -> Columns:
    return Columns(tuple((card,) for card in pages.cards(pages.leading)))


def _switch(pages: KindPages) -> Iterator[Text]:
    if switch := pages.analysis.verdict.switch:
        yield spaced(switch_heading(pages.words, switch), switch_sentences(pages, switch))


def _blanks(words: Words) -> Iterator[Text]:
    """Those of the examined system are among the things to do next."""
    analysis = words.analysis
    index = analysis.findings.most_unanswered
    is_a_step = index == analysis.examined and any(step.kind == "unanswered" for step in analysis.findings.steps)
    if index is not None and not is_a_step:
        score = analysis.systems[index].score
        yield words.say(
            "finding.unanswered", system=words.name(index), lost=score.count("unanswered"), n=score.count("n")
        )


def caveats(words: Words) -> Iterator[Text]:
    analysis = words.analysis
    if aside := [each for each in analysis.systems if each.set_aside]:
        yield words.say("caveat.partial", n=len(aside), system=words.name(aside[0].system))
    if elsewhere := [each for each in analysis.systems if each.coverage == "other_test_set"]:
        yield words.say("caveat.other_test_set", n=len(elsewhere), system=words.name(elsewhere[0].system))
    if left_out := analysis.findings.left_out_of_mean:
        yield words.say("caveat.left_out_of_mean", n=len(left_out), systems=listing(left_out, 3))
    if apart := sum(not each.in_mean for each in analysis.sets):
        yield words.say("caveat.sets_apart", n=apart)
    for part in analysis.parts:
        if corrected := part.analysis.findings.uncorrected:
            value, system = words.share(corrected[1], analysis.metric), words.name(analysis.featured)
            told = words.say("caveat.corrected", n=corrected[0], system=system, metric=words.metric(), value=value)
            yield words.say("sets.about", set=words.slice_value(part.name), text=told) if part.name else told
    if any(not pair.comparison.paired for pair in analysis.pairs):
        sizes = {each.score.count("n") for each in analysis.ranked}
        yield words.say(
            "caveat.unpaired" if len(sizes) == 1 else "caveat.unpaired_sizes", low=min(sizes), high=max(sizes)
        )
    if (threshold := analysis.scoring.threshold) is not None:
        yield words.of_scores("caveat.threshold", threshold=f"{threshold:g}")
    if analysis.findings.few_groups:
        yield words.say("caveat.few_groups", n=analysis.systems[0].score.groups)
    yield from (words.note(each, each.caveat) for each in analysis.notes if each.caveat)
