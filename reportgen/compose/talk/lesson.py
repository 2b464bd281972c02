"""The slides that teach the four outcomes, and why the figures look as they do."""

from collections.abc import Iterator

from reportgen.compose import rarity
from reportgen.compose.matrices import outcome_matrix
from reportgen.compose.outcomes import Lesson
from reportgen.compose.topics import note
from reportgen.compose.words import Words
from reportgen.model.counts import Counts
from reportgen.model.document import Block, Paragraph, Slide, Text, as_text, spaced


def outcome_slides(lesson: Lesson, told: Text) -> Iterator[Slide]:
    """`told` is what the system did."""
    words, counts = lesson.words, lesson.counts
    matrix = outcome_matrix(words, counts, stacked=True)
    named = Paragraph(words.say("matrix.title", system=lesson.system), "note")
    halves = (words.say("reading.true_false"), words.say("reading.positive_negative"), words.say("reading.not_good"))
    yield Slide(
        words.text("section.reading"),
        words.say("talk.outcomes"),
        ((matrix, named),),
        (lesson.story, told, *halves),
        essential=True,
    )
    for metric in ("precision", "recall"):
        start = words.say(f"talk.{metric}_start")
        worked = (
            Paragraph(start),
            Paragraph(words.say(f"term.{metric}"), "label"),
            Paragraph(as_text(f"{lesson.fraction(metric)} ="), "formula"),
            Paragraph(as_text(lesson.value(metric)), "big"),
        )
        highlighted = outcome_matrix(words, counts, highlighted=lesson.highlighted(metric), stacked=True)
        notes = (start, lesson.sentence(metric), words.say(f"talk.{metric}_note", value=lesson.value(metric)))
        yield Slide(
            words.text(f"term.{metric}"),
            words.say(f"talk.{metric}", tp=counts.tp, flagged=counts.flagged, real=counts.real),
            ((highlighted, named), worked),
            notes,
        )


def rarity_slides(words: Words, counts: Counts) -> Iterator[Slide]:
    kicker, told = rarity.kicker(words, counts), rarity.dots_reading(words, counts)
    picture: tuple[Block, ...] = (chart,) if (chart := rarity.dots(words, counts)) else ()
    body = (*picture, *note(words.say("talk.figures_of", system=words.name(words.analysis.featured))))
    if picture:
        yield Slide(kicker, rarity.share_title(words, counts, "talk"), (body,), (told, why_so_low(words, counts)))
    if words.analysis.metric != "f1":
        return
    title = words.say("talk.two_ways", for_other=words.share(counts.mirrored.f1), for_target=words.share(counts.f1))
    notes = (title, words.say("why.accuracy"), why_not_accuracy(words))
    yield Slide(kicker, title, rarity.two_ways(words, counts).columns, notes)


def why_so_low(words: Words, counts: Counts) -> Text:
    if not rarity.is_low_because_rare(words, counts):
        return spaced(words.say("talk.ask_context"), lifted) if (lifted := rarity.lift(words, counts)) else ()
    rare = words.say("talk.answer_low", real=counts.real, n=counts.n, f1=words.share(counts.mirrored.f1))
    return spaced(words.say("talk.ask_low"), rare, rarity.lift(words, counts))


def why_not_accuracy(words: Words) -> Text:
    return spaced(
        words.say("talk.ask_accuracy"), words.say("talk.answer_accuracy", finding=rarity.trivial_title(words))
    )
