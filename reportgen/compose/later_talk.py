"""The slides of a later run: did the new thing help, why did the figure move, and where is it heading?"""

from collections.abc import Iterator

from reportgen.compose.account import account_writer
from reportgen.compose.kind_pages import KindPages, for_a_slide, pair_of
from reportgen.compose.moves import how_real, in_figures, main_moves
from reportgen.compose.news import MOST_TRIALS, moved, what_is_new
from reportgen.compose.sections.changes import reruns_title
from reportgen.compose.topics import note
from reportgen.compose.trend import MOST_COURSES, on_its_targets, trend_chart, trend_key, trend_title
from reportgen.compose.trials import trial_heading, trial_topic
from reportgen.model.document import Bullets, Slide
from reportgen.model.trend import Trend

_MOST_CHANGES = 3


def later_slides(pages: KindPages) -> Iterator[Slide]:
    words, on_slide, trend = pages.words, for_a_slide(pages), pages.analysis.trend
    kicker, account = words.text("section.changes"), account_writer(on_slide)
    account = account if account and account.is_large else None
    yield from _trials(pages, kicker)
    told = account.account.system if account else None
    if trend and (changes := tuple(moved(words, each) for each in trend.moved if each.system is not told)):
        yield Slide(kicker, reruns_title(on_slide.words, trend), ((Bullets(changes[:_MOST_CHANGES]),),), changes)
    if account:
        notes = tuple(filter(None, (what_is_new(pages), words.say("account.method"))))
        yield Slide(kicker, account.heading(), ((account.as_steps(),),), notes, account.in_a_line())
    if trend and trend.courses:
        yield _courses(pages, trend, kicker)


def _trials(pages: KindPages, kicker: str) -> Iterator[Slide]:
    words, news, on_slide_2 = pages.words, pages.analysis.news, {standing for standing, _ in pair_of(pages)}
    for trial in news.trials[:MOST_TRIALS] if news else ():
        first, *others = trial.contrasts
        if others or {first.new, first.known} != on_slide_2:
            topic, moves = trial_topic(words.for_a_slide, trial), main_moves(first.moves) or first.moves[:1]
            notes = (what_is_new(pages), trial_heading(words, trial), how_real(words, first.moves))
            point = words.say(
                "news.point", known=words.short(first.known), new=words.short(first.new), moves=in_figures(words, moves)
            )
            yield Slide(kicker, topic.heading, (topic.blocks,), tuple(filter(None, notes)), point)


def _courses(pages: KindPages, trend: Trend, kicker: str) -> Slide:
    words, key, courses = pages.words, trend_key(pages.words, trend), trend.courses[:MOST_COURSES]
    charts = tuple((trend_chart(pages, trend, each, (6.8 / len(courses), 1.95)),) for each in courses)
    title, point = trend_title(words, trend, courses), on_its_targets(words.for_a_slide, trend)
    return Slide(kicker, title, charts, (title,), point or key, footing=note(key if point else ()))
