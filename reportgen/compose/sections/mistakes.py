"""Where it goes wrong."""

from collections.abc import Iterator

from reportgen.compose.calibration import calibration_topics
from reportgen.compose.examples import examples
from reportgen.compose.gathering import gathering_sentences, spot_blocks
from reportgen.compose.kind_pages import KindPages, in_detail
from reportgen.compose.slices import slice_topics
from reportgen.compose.topics import Topic, note, together
from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.model.document import Block, Bullets, Cell, Paragraph, Section, Table
from reportgen.model.ranking import Standing

_MOST_ROWS = 30


def mistakes(pages: KindPages) -> Section | None:
    sets, pages = len(pages.sets), in_detail(pages)
    words, examined, findings = pages.words, pages.analysis.examined, pages.analysis.findings
    topics = (
        *slice_topics(pages),
        *pages.own_findings().mistakes,
        *calibration_topics(pages),
    )
    flips = [each for each in findings.samples if each.kind in ("broke", "fixed")]  # after a failed gate
    blocks = [block for each in flips for block in examples(pages, each)]
    blocks += (block for topic in topics for block in together(topic))
    if gathered := gathering_sentences(words, findings.gathering):
        blocks.append(Bullets(gathered))
    blocks += spot_blocks(words, findings.gathering)
    blocks += (block for topic in _unread_answers(pages) for block in together(topic))
    told = ("broke", "fixed", "only_first", "only_second") if flips else ()
    others = [each for each in findings.samples if each.kind not in told]
    for at, each in enumerate(others):
        blocks += examples(pages, each, is_first=at == 0 or others[at - 1].system != each.system)
    if not blocks:
        return None
    title, opening = pages.mistakes_title(examined), list[Block]()
    if pages.test_set:
        title = words.say("sets.about", set=words.slice_value(pages.test_set), text=title)
        opening += note(words.say("sets.in_detail", n=sets))
    if examined.score.on_test and pages.analysis.base_rate:
        opening += note(words.say("real_use.as_tested"))
    return Section("mistakes", words.text("section.mistakes"), title, (*opening, *blocks))


def _unread_answers(pages: KindPages) -> Iterator[Topic]:
    """Each system's answers that could not be read, or only out of longer text."""
    words = pages.words
    affected = [
        each for each in pages.analysis.ranked if each.score.count("unanswered") or each.score.count("resolved")
    ]
    if not any("resolved" in each.score.values for each in affected):
        return
    has_texts = any(each.commonest_unanswered for each in affected)
    counted = [name for name in ("resolved", "unanswered") if any(each.score.count(name) for each in affected)]
    rows = []
    for each in affected[:_MOST_ROWS]:
        texts = [cell(words.short(each)), _commonest(words, each)] if has_texts else [cell(words.short(each))]
        rows.append((*texts, *(cell(each.score.count(name)) for name in counted)))
    titles = ["column.system", "column.commonest"] if has_texts else ["column.system"]
    table = Table(words.header(*titles, *counted, texts=len(titles)), tuple(rows))
    total = sum(each.score.count("unanswered") for each in affected)
    heading = words.say("format.title", n=total) if total else words.say("format.title_resolved")
    yield Topic(heading, (Paragraph(words.say("format.lead")), table))


def _commonest(words: Words, standing: Standing) -> Cell:
    def quoted(text: str) -> str:
        return f"“{clip(text, 70)}”" if text else words.text("slices.blank")

    return cell("; ".join(f"{quoted(text)} ×{n:,}" for text, n in standing.commonest_unanswered))
