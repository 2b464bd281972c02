"""The slides that teach the four outcomes, and why the figures look as they do."""

from collections.abc import Iterator, Sequence

from reportgen.compose import rarity
from reportgen.compose.matrices import outcome_matrix
from reportgen.compose.outcomes import Lesson
from reportgen.compose.words import Words
from reportgen.model.counts import Counts
from reportgen.model.document import Block, Card, Paragraph, Slide, Text, as_text, spaced


def outcome_slides(lesson: Lesson, told: Text, closing: Sequence[Text]) -> Iterator[Slide]:
    """`told` is what the system did, and `closing` leads on from F1 to the ranking metric."""
    words, counts = lesson.words, lesson.counts
    matrix = outcome_matrix(words, counts, story=not words.settings.story, stacked=True)
    named = Paragraph(words.say("matrix.title", system=lesson.system), "note")
    halves = (words.say("reading.true_false"), words.say("reading.positive_negative"), words.say("reading.not_good"))
    yield Slide(
        words.text("section.reading"),
        words.say("reading.title"),
        ((matrix, named), (Paragraph(lesson.story),)),
        (lesson.story, told, *halves),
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
        yield Slide(words.text(f"term.{metric}"), lesson.sentence(metric), ((highlighted, named), worked), notes)
    captions = {metric: as_text(lesson.fraction(metric)) for metric in ("precision", "recall")}
    captions["f1"] = words.say("talk.f1_of")
    figures = tuple(
        (Card(words.say(f"term.{metric}"), lesson.value(metric), 100 * (getattr(counts, metric) or 0), caption),)
        for metric, caption in captions.items()
    )
    formula = words.say("reading.f1_formula", fraction=lesson.f1_fraction, value=lesson.value("f1"))
    yield Slide(words.text("term.f1"), words.say("reading.f1_title"), figures, (lesson.f1_reason, formula, *closing))


def rarity_slides(words: Words, counts: Counts) -> Iterator[Slide]:
    kicker, told = rarity.kicker(words, counts), rarity.dots_reading(words, counts)
    picture: tuple[Block, ...] = (chart,) if (chart := rarity.dots(words, counts)) else ()
    body = (*picture, Paragraph(rarity.lift(words, counts) or told))
    yield Slide(kicker, rarity.share_title(words, counts), (body,), (told, why_so_low(words, counts)))
    title = words.say("talk.two_ways", for_other=words.share(counts.mirrored.f1), for_target=words.share(counts.f1))
    notes = (title, words.say("why.accuracy"), why_not_accuracy(words))
    yield Slide(kicker, title, rarity.two_ways(words, counts).columns, notes)


def why_so_low(words: Words, counts: Counts) -> Text:
    if not counts.is_low_because_rare:
        return spaced(words.say("talk.ask_context"), lifted) if (lifted := rarity.lift(words, counts)) else ()
    rare = words.say("talk.answer_low", real=counts.real, n=counts.n, f1=words.share(counts.mirrored.f1))
    return spaced(words.say("talk.ask_low"), rare, rarity.lift(words, counts))


def why_not_accuracy(words: Words) -> Text:
    return spaced(
        words.say("talk.ask_accuracy"), words.say("talk.answer_accuracy", finding=rarity.trivial_title(words))
    )
