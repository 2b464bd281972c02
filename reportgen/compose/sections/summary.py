"""Page 1, which has the same six places for every kind of result and every answer."""

from dataclasses import replace

from reportgen.compose.account import account_writer
from reportgen.compose.caveats import all_cautions
from reportgen.compose.field import field, in_the_field, missed_target
from reportgen.compose.figures import MOST_FIGURES, figures
from reportgen.compose.gates import passes_in_brief
from reportgen.compose.headline import headline
from reportgen.compose.kind_pages import KindPages, pair_of
from reportgen.compose.news import other_news, what_is_new
from reportgen.compose.steps import steps
from reportgen.compose.topics import Topic, note
from reportgen.compose.trend import MOST_COURSES, trend_title
from reportgen.language.text import Span, Text, as_text, plain_text, spaced
from reportgen.model.document import Block, Heading, LargeBars, Section, Together
from reportgen.stats.metrics import SHARE_WITH_FALSE_ALARM


def summary(pages: KindPages) -> Section:
    words, on_top = pages.words, headline(pages)
    small_print = [*other_news(pages)[:1], figures_note(pages), passes_in_brief(pages)]
    remark = pages.remark()
    if remark and remark[0].style == "strong" and not plain_text(on_top.line).endswith(plain_text(remark)):
        small_print.append(remark)  # it is grave, as a caveat in bold is, and a graver one has taken its place
    blocks: list[Block] = [
        on_top,
        Together((figures(pages, MOST_FIGURES), *note(*small_print, *_more_cautions(pages)))),
    ]
    *topics, last = _picture_and_field(pages) or [Topic((), ())]
    topics += [replace(last, blocks=(*last.blocks, *note(where_to(pages))))] if last.blocks else []
    blocks += (Together((Heading(each.heading), *each.blocks)) for each in topics)
    blocks += filter(None, [steps(pages)])
    return Section("summary", words.text("section.summary"), as_text(title(pages)), tuple(blocks), about(pages))


def _picture_and_field(pages: KindPages) -> list[Topic]:
    """Where the figures have moved since the last run, the reason takes the field's place.

    A field of two leaves room for a second picture, and is left out where the first has both as bars already.
    """
    pictures, others = list(pages.pictures()), list(filter(None, [field(pages)]))
    draws_target = missed_target(pages.analysis) and not pages.draws_targets()
    if (account := account_writer(pages)) and account.is_large:
        return [*(others if draws_target or not pictures else pictures)[:1], account.as_a_sum()]
    if len(in_the_field(pages.analysis)) > 2 or draws_target:
        return [*pictures[:1], *others]
    is_drawn = any(isinstance(each, LargeBars) and len(each.bars) == 2 for topic in pictures for each in topic.blocks)
    return [*pictures[:1], *([] if is_drawn and len(pictures) > 1 else others), *pictures[1:]]


def where_to(pages: KindPages) -> Text:
    words, trend = pages.words, pages.analysis.trend
    if not (trend and trend.courses):
        return ()
    return words.say(
        "trend.sentence_shared" if trend.shared else "trend.sentence",
        title=trend_title(words, trend, trend.courses[:MOST_COURSES]),
    )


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
    """What was tested, and what is new. The user's description takes the place of ours."""
    words, analysis, ours = pages.words, pages.analysis, pages.introduction()
    is_captioned = analysis.baseline in [standing for standing, _ in pair_of(pages)[1:]]
    in_use = analysis.baseline if analysis.baseline_is_named and not is_captioned else None
    later = spaced(what_is_new(pages), words.say("news.in_use", system=words.short(in_use)) if in_use else ())
    later = (Span("\n"), *later) if analysis.news and later else ()
    if description := pages.settings.description:
        return (*spaced(simulated(pages), as_text(description), size(pages)), *later)
    return (*spaced(simulated(pages), size(pages), ours.items, () if later else ours.gloss), *later)


def size(pages: KindPages) -> Text:
    """How many systems were tested, and on how much."""
    words, analysis, material = pages.words, pages.analysis, pages.analysis.material
    repeats = analysis.first.score.count("repeats")
    n = material.originals if repeats > 1 else analysis.first.score.count("n")
    values = {"systems": len(analysis.ranked), "n": n, "n_groups": material.groups}
    what = words.say("summary.system") if words.names.has_prompts and len(analysis.ranked) > 1 else ()
    return spaced(
        words.say("summary.size_grouped" if material.groups else "summary.size", what=what, **values),
        words.say("summary.earlier", n=earlier) if (earlier := sum(each.earlier for each in analysis.ranked)) else (),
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
