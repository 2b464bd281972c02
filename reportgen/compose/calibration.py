"""When it says 80%, how often is it right?"""

from collections.abc import Iterator

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.numbers import percent
from reportgen.language.text import Text, plain_text, spaced
from reportgen.model.document import Block, Chart, Gaps, Paragraph, Slide, Table
from reportgen.model.findings import Band, Calibration
from reportgen.stats.metrics import LOG_LOSS, ROC_AUC

# By whether it is too sure, and whether it is not sure enough: the heading and the table's word.
_VERDICTS = {
    (True, False): ("sureness.too_sure", "sureness.is_too_sure"),
    (False, True): ("sureness.unsure", "sureness.is_unsure"),
    (True, True): ("sureness.both", "sureness.is_both"),
    (False, False): ("sureness.fits", "sureness.is_fitting"),
}
# Where it is both, because its probabilities of the focus class are all too high, or all too low.
_ONE_WAY = {
    True: ("sureness.too_high", "sureness.is_too_high"),
    False: ("sureness.too_low", "sureness.is_too_low"),
}


def calibration_topics(pages: KindPages) -> Iterator[Topic]:
    words, found = pages.words, pages.analysis.findings.calibrations
    if not found:
        return
    blocks: list[Block] = []
    if found[0].bands:
        blocks += [Paragraph(_told(pages, found[0])), _chart(pages, found[0]), *note(words.say("sureness.key"))]
    rows = tuple(
        (
            cell(words.short(each.system)),
            cell(words.say(_verdict(each)[1])),
            *(number(words.value(each.system.score, name)) for name in (LOG_LOSS, ROC_AUC)),
        )
        for each in found
    )
    header = words.header("column.system", "sureness.column", LOG_LOSS, ROC_AUC, texts=2)
    yield Topic(_heading(words, found[0]), (*blocks, Table(header, rows), *note(words.say("sureness.figures"))))


def calibration_slides(pages: KindPages) -> Iterator[Slide]:
    """Only where there is something to warn of."""
    words = pages.words
    for first in pages.analysis.findings.calibrations[:1]:
        if first.bands and (first.is_too_sure or first.is_too_unsure):
            body: tuple[Block, ...] = (_chart(pages, first),)
            notes = (_told(pages, first), words.say("sureness.key"))
            yield Slide(
                words.text("section.mistakes"),
                _heading(words.for_a_slide, first),
                (body,),
                notes,
                _example(pages, first),
            )


def _verdict(found: Calibration) -> tuple[str, str]:
    too_high = {each.said > each.share for each in found.bands if each.is_off}
    low_and_high = {each.said < 0.5 for each in found.bands if each.is_off}
    if found.is_too_sure and found.is_too_unsure and len(too_high) == 1 and len(low_and_high) == 2:
        return _ONE_WAY[too_high.pop()]
    return _VERDICTS[found.is_too_sure, found.is_too_unsure]


def _heading(words: Words, found: Calibration) -> Text:
    return words.say(_verdict(found)[0], system=found.system)


def _told(pages: KindPages, found: Calibration) -> Text:
    key = "sureness.lead" if pages.analysis.focus is None else "sureness.lead_focus"
    return spaced(pages.words.say(key), _example(pages, found))


def _example(pages: KindPages, found: Calibration) -> Text:
    """The band that is furthest off beyond chance, or else the one nearest to 80%."""

    def worth(band: Band) -> tuple[bool, float]:
        return band.is_off, abs(band.said - band.share) if band.is_off else -abs(band.said - 0.8)

    band = max(found.bands, key=worth)
    key = "sureness.example" if pages.analysis.focus is None else "sureness.example_focus"
    return pages.words.say(key, said=percent(band.said, 0), n=band.items, right=band.so, share=percent(band.share, 0))


def _chart(pages: KindPages, found: Calibration) -> Chart:
    words, bands = pages.words, found.bands[::-1]
    rows = tuple(
        (
            words.text("sureness.band", low=round(100 * each.low), high=round(100 * each.high), n=each.items),
            each.said,
            each.share,
            each.is_off,
        )
        for each in bands
    )
    happened = words.text("sureness.was_right" if pages.analysis.focus is None else "sureness.was_so")
    shown = tuple((percent(each.said, 0), percent(each.share, 0)) for each in bands)
    plot = Gaps(rows, (words.text("sureness.said"), happened), shown, "missed")
    title = plain_text(_heading(words, found))
    return Chart("sureness", title, plain_text(_example(pages, found)), plot, (6.4, 0.7 + 0.25 * len(rows)))
