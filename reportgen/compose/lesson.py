"""The lesson's last step, which says what the ranking is by."""

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import Words
from reportgen.language.text import Text
from reportgen.model.metrics import Metric
from reportgen.model.score import Score


def how_sure(words: Words, score: Score) -> Text:
    bounds = words.bounds(score)
    return words.say("card.interval", **bounds) if bounds else words.say("card.no_interval")


def ranking_metric_lesson(pages: KindPages, usual: Metric) -> list[Text]:
    """What the ranking is by, where that is not the `usual` metric, which the lesson leads up to."""
    words, metric = pages.words, pages.analysis.metric
    if metric == usual:
        return []
    values = {"metric": words.metric(), "value": words.precise.value(pages.analysis.featured.score)}
    if metric.name == "fbeta":
        return [words.say("reading.fbeta", beta=f"{words.beta:g}", **values)]
    return [words.say("reading.ranked_by", meaning=words.meaning(), **values)]


def ranked_by(pages: KindPages) -> Text:
    """The same for a slide."""
    words, key = pages.words, "talk.ranked_by" if len(pages.analysis.ranked) > 1 else "talk.judged_by"
    featured = pages.analysis.featured
    if featured.score.on_test or pages.test_set:  # the lesson's figure is then not the answer's
        return words.say("talk.ranked_by_alone", metric=words.metric())
    return words.say(key, metric=words.metric(), system=featured, value=words.value(featured.score))
