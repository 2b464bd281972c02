"""Page 1, which stands alone."""

from reportgen.compose.answer import worded_answer
from reportgen.compose.baseline import against_baseline
from reportgen.compose.caveats import caveats
from reportgen.compose.gates import gate_writer
from reportgen.compose.kinds.parts import KindPages
from reportgen.compose.news import main_news
from reportgen.compose.standings import order_finding, overview
from reportgen.compose.steps import steps
from reportgen.compose.topics import note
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


def summary(pages: KindPages) -> Section:
    words, analysis, of_kind = pages.words, pages.analysis, pages.on_page_one()
    about = spaced(simulated(pages), as_text(pages.settings.description), tested(pages), pages.task().gloss)
    blocks: list[Block] = [
        Paragraph(about, "note"),
        *(Paragraph(gate_writer(pages).line(each)) for each in analysis.gates[:3]),
        _answer(pages),
        Heading(_cards_title(pages)),
        cards(pages),
    ]
    if explanation := spaced(of_kind.explanation, _unanswered(pages)):
        blocks.append(Paragraph(explanation))
    if len(analysis.ranked) > 1:
        blocks += [Heading(order_finding(words, analysis.verdict).page), *overview(pages, _MOST_ROWS)]
    blocks += of_kind.blocks
    if news := main_news(words, analysis)[:_MOST_NEWS]:
        blocks += [Heading(words.say("section.changes")), Bullets(tuple(news))]
    if next_steps := steps(pages):
        blocks += [Heading(words.say("summary.next")), *next_steps]
    blocks += [*conclusion(pages), *note(*caveats(pages))]
    return Section("summary", words.text("section.summary"), as_text(title(pages)), tuple(blocks), one_page=True)


def title(pages: KindPages) -> str:
    return pages.settings.title or pages.task().title


def tested(pages: KindPages) -> Text:
    """How many systems were tested, and on what."""
    words, analysis, material = pages.words, pages.analysis, pages.analysis.material
    earlier = sum(each.earlier for each in analysis.ranked)
    repeats = analysis.first.score.count("repeats")
    size = {"systems": len(analysis.ranked), "n": analysis.first.score.count("n"), "n_groups": material.groups}
    return spaced(
        words.say("summary.size_grouped" if material.groups else "summary.size", **size),
        words.say("summary.shared") if material.shared_items else (),
        words.say("summary.shared_repeats", n=max(1, repeats)) if material.has_unequal_repeats else (),
        pages.task().items,
        words.say("summary.repeats", n=material.originals, repeats=repeats) if repeats > 1 else (),
        words.say("summary.earlier", n=earlier) if earlier else (),
        words.say("summary.system") if words.names.has_prompts else (),
    )


def simulated(pages: KindPages) -> Text:
    return pages.words.say("summary.simulated") if pages.settings.simulated else ()


def conclusion(pages: KindPages) -> list[Block]:
    text = pages.settings.conclusion
    return [Callout(pages.words.say("summary.conclusion"), as_text(text), "author")] if text else []


def cards(pages: KindPages) -> Columns:
    return Columns(tuple((card,) for card in pages.figures(pages.analysis.leading).cards))


def _answer(pages: KindPages) -> Callout:
    answer = worded_answer(pages)
    inside: list[Block] = [answer.picture] if answer.picture else []
    inside += [Paragraph(text) for text in (against_baseline(pages), *(each.page for each in answer.cautions)) if text]
    return Callout(answer.headline.page, spaced(*(each.page for each in answer.reasons)), blocks=tuple(inside))


def _cards_title(pages: KindPages) -> Text:
    words, leading = pages.words, pages.analysis.leading
    if leading is pages.analysis.verdict.highest:
        return words.say("summary.figures_of_first", system=words.name(leading), metric=words.metric())
    return words.say("summary.figures", system=words.name(leading))


def _unanswered(pages: KindPages) -> Text:
    found = pages.analysis.findings.most_unanswered
    if found is None:
        return ()
    lost, n = found.score.count("unanswered"), found.score.count("n")
    return pages.words.say("finding.unanswered", system=pages.words.name(found), lost=lost, n=n)
