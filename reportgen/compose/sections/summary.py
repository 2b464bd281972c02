"""Page 1, which has the same six places for every kind of result and every answer."""

from reportgen.compose.caveats import all_cautions
from reportgen.compose.field import field, in_the_field
from reportgen.compose.figures import figures
from reportgen.compose.gates import passes_in_brief
from reportgen.compose.headline import headline
from reportgen.compose.kind_pages import KindPages, pair_of
from reportgen.compose.news import urgent_news
from reportgen.compose.steps import steps
from reportgen.compose.topics import Topic, note
from reportgen.language.text import Span, Text, as_text, plain_text, spaced
from reportgen.model.document import Block, Heading, LargeBars, Section, Together
from reportgen.stats.metrics import SHARE_WITH_FALSE_ALARM

_MOST_FIGURES = 4


def summary(pages: KindPages) -> Section:
    words, on_top = pages.words, headline(pages)
    small_print = [urgent_news(words, pages.analysis), figures_note(pages), passes_in_brief(pages)]
    remark = pages.remark()
    if remark and remark[0].style == "strong" and not plain_text(on_top.line).endswith(plain_text(remark)):
        small_print.append(remark)  # it is grave, as a caveat in bold is, and a graver one has taken its place
    blocks: list[Block] = [
        on_top,
        Together((figures(pages, _MOST_FIGURES), *note(*small_print, *_more_cautions(pages)))),
    ]
    topics = _picture_and_field(pages)
    blocks += (Together((Heading(each.heading), *each.blocks)) for each in topics)
    blocks += filter(None, [steps(pages)])
    return Section("summary", words.text("section.summary"), as_text(title(pages)), tuple(blocks), about(pages))


def _picture_and_field(pages: KindPages) -> list[Topic]:
    """A field of two leaves room for a second picture, and is left out where the first has both as bars already."""
    pictures, others = list(pages.pictures()), list(filter(None, [field(pages)]))
    if len(in_the_field(pages.analysis)) > 2:
        return [*pictures[:1], *others]
    is_drawn = any(isinstance(each, LargeBars) and len(each.bars) == 2 for topic in pictures for each in topic.blocks)
    return [*pictures[:1], *([] if is_drawn and len(pictures) > 1 else others), *pictures[1:]]


def _more_cautions(pages: KindPages) -> list[Text]:
    """Where to find those after the gravest; or they themselves, if they have no other place."""
    cautions = all_cautions(pages)[1:]
    if not cautions or "choice" not in pages.settings.sections:
        return cautions
    place = (Span(pages.words.text("section.choice"), "link_to_choice"),)
    return [pages.words.say("summary.more_cautions", n=len(cautions), section=place)]


def title(pages: KindPages) -> str:
    """The user's, or the kind's, or else one that names the systems."""
    words, ranked = pages.words, pages.analysis.ranked
    names = dict(zip(("first", "second"), sorted(map(words.short, ranked[:2])), strict=False))
    key = {1: "title.one", 2: "title.two"}.get(len(ranked), "title.many")
    return pages.settings.title or pages.introduction().title or words.text(key, n=len(ranked), **names)


def about(pages: KindPages) -> Text:
    """What was tested. The user's description takes the place of ours."""
    if description := pages.settings.description:
        return spaced(simulated(pages), as_text(description), size(pages))
    return spaced(simulated(pages), size(pages), pages.introduction().items, pages.introduction().gloss)


def size(pages: KindPages) -> Text:
    """How many systems were tested, and on how much."""
    words, analysis, material = pages.words, pages.analysis, pages.analysis.material
    repeats = analysis.first.score.count("repeats")
    n = material.originals if repeats > 1 else analysis.first.score.count("n")
    values = {"systems": len(analysis.ranked), "n": n, "n_groups": material.groups}
    what = words.say("summary.system") if words.names.has_prompts and len(analysis.ranked) > 1 else ()
    return spaced(
        words.say("summary.size_grouped" if material.groups else "summary.size", what=what, **values),
        words.say("summary.repeats", repeats=repeats) if repeats > 1 else (),
        words.say("summary.folds", n=folds) if (folds := analysis.first.score.count("folds")) > 1 else (),
    )


def simulated(pages: KindPages) -> Text:
    return pages.words.say("summary.simulated") if pages.settings.simulated else ()


def figures_note(pages: KindPages) -> Text:
    """What the figures are of, where that is not simply the test."""
    words, analysis = pages.words, pages.analysis
    told = [words.say("summary.means")] if analysis.sets else []
    if analysis.material.shared_items and not analysis.material.has_unequal_repeats:
        told.append(words.say("summary.shared"))
    if any(score is not standing.score for standing, score in pair_of(pages)):
        told.append(words.say("summary.shared_by_two", n=pair_of(pages)[0][1].count("n")))
    if len(analysis.ranked) == 1:  # there is no ranking to show it
        told.append(words.told_spread(analysis.first.score))
    if analysis.scoring.weighted:
        told.append(words.say("real_use.weighted"))
    if analysis.base_rate:
        told.append(words.say("real_use.at_rate", rate=f"{100 * analysis.base_rate:g}%"))
        told.append(words.say("real_use.units_as_tested") if analysis.first.score.has(SHARE_WITH_FALSE_ALARM) else ())
    return spaced(*told)
