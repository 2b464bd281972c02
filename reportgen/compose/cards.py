"""The lesson's last step, which says what the ranking is by, and its large figures over a bar."""

from collections.abc import Sequence

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.topics import note
from reportgen.compose.words import Words
from reportgen.language.text import Text, spaced
from reportgen.model.document import Card, Slide
from reportgen.model.metrics import Metric
from reportgen.model.score import Score
from reportgen.stats.metrics import MACRO_RECALL, PRECISION, RECALL

_UNDEFINED = {PRECISION: "card.no_precision", RECALL: "card.no_recall"}


def card(words: Words, score: Score, metric: Metric, caption: Text, question: str = "") -> Card:
    """`question` is the key of the card's label, where that is not the metric's usual one."""
    filled = max(0, min(100, 100 * (words.shown(score).of(metric) or 0)))
    return Card(
        words.say(question) if question else words.about("ask", metric), words.value(score, metric), filled, caption
    )


def ranking_card(words: Words, score: Score, caption: Text, question: str = "") -> Card:
    """The card of the ranking metric, with its interval."""
    spread = words.told_spread(score)
    return card(words, score, words.ranked_by, spaced(caption, how_sure(words, score), spread), question)


def how_sure(words: Words, score: Score) -> Text:
    bounds = words.bounds(score)
    return words.say("card.interval", **bounds) if bounds else words.say("card.no_interval")


def ranking_metric_lesson(pages: KindPages, usual: Metric) -> list[Text]:
    """What the ranking is by, where that is not the `usual` metric, which the lesson leads up to."""
    words, metric = pages.words, pages.analysis.metric
    if metric == usual:
        return []
    values = {"metric": words.metric(), "value": words.value(pages.analysis.featured.score)}
    if metric.name == "fbeta":
        return [words.say("reading.fbeta", beta=f"{words.beta:g}", **values)]
    return [words.say("reading.ranked_by", meaning=words.meaning(), **values)]


def ranking_metric_slide(pages: KindPages, usual: Metric, leading_up: Sequence[Metric]) -> Slide:
    """The featured system's cards for two metrics that lead up to the ranking metric, and then for that."""
    words, featured = pages.words, pages.analysis.featured
    score, questions, ranked_by = featured.score, pages.columns().questions, pages.analysis.metric
    first_two = [metric for metric in (*leading_up, usual) if metric != ranked_by][:2]
    cards = [card(words, score, each, _caption(pages, score, each), questions.get(each, "")) for each in first_two]
    cards.append(ranking_card(words, score, _caption(pages, score, ranked_by), questions.get(ranked_by, "")))
    has_rivals = len(pages.analysis.ranked) > 1
    return Slide(
        words.text("section.reading"),
        words.say(
            "talk.ranked_by" if has_rivals else "talk.judged_by", metric=words.metric(), value=words.value(score)
        ),
        tuple((each,) for each in cards),
        tuple(ranking_metric_lesson(pages, usual)) or (_caption(pages, score, words.ranked_by),),
        essential=True,
        footing=note(
            words.say("talk.figures_of", system=featured),
            words.say("real_use.as_tested") if score.on_test else (),
        ),
    )


def _caption(pages: KindPages, score: Score, metric: Metric) -> Text:
    words = pages.words
    if metric in _UNDEFINED and score.of(metric) is None:
        return words.say(_UNDEFINED[metric])
    n = sum(each.real > 0 for each in score.classes) if metric == MACRO_RECALL else score.count("n")
    values = {
        "metric": words.metric(metric),
        "n": n,
        "right": score.right,
        "ratio": f"{pages.analysis.miss_cost or 1:g}",
    }
    if "tp" in score.values:
        tp, fp, fn = (score.count(name) for name in ("tp", "fp", "fn"))
        values |= {"tp": tp, "flagged": tp + fp, "real": tp + fn}
    return words.say(f"card.{metric.name}", **values)
