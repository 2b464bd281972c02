"""A candidate against the baseline, in words."""

from reportgen.compose.counts import harms_added, in_counts
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import Words
from reportgen.language.text import Text, spaced
from reportgen.model.ranking import AgainstBaseline

_HEADINGS = {
    "better": "choice.switch_better",
    "worse": "choice.switch_worse",
    "as_good": "choice.switch_as_good",
    "cannot_tell": "choice.switch_unclear",
}


def baseline_heading(words: Words, found: AgainstBaseline) -> Text:
    """Where a target parts the two, it decides, and the ranking metric does not."""
    if found.baseline.out_by_targets != found.candidate.out_by_targets:
        key = "choice.switch_on_target" if found.baseline.out_by_targets else "choice.switch_off_target"
        return words.say(key, candidate=found.candidate, baseline=found.baseline)
    return words.say(
        _HEADINGS[found.comparison.verdict],
        candidate=found.candidate,
        baseline=found.baseline,
        metric=words.metric(),
        margin=words.margin(found.comparison.margin),
    )


def baseline_sentences(pages: KindPages, found: AgainstBaseline) -> Text:
    words, bounds = pages.words, found.comparison.interval
    told = []
    if found.on_other_items:
        told.append(words.say("choice.switch_shared", n=found.comparison.shared))
    before, after = words.figures([each.of(words.ranked_by) for each in (found.before, found.after)], words.ranked_by)
    told.append(words.say("choice.switch_metric", metric=words.metric(), before=before, after=after))
    if bounds:
        key = "choice.switch_points" if words.ranked_by.is_percent else "choice.switch_range"
        told.append(words.say(key, low=words.change(bounds.low), high=words.change(bounds.high)))
    if found.is_one_of_many:
        told.append(words.say("choice.switch_one_of_many", n=found.candidates))
    if found.counts_compare:
        clause = in_counts(pages, found.after, found.before)
        told.append(words.say("choice.switch_counts", clause=clause) if clause else ())
    if not pages.analysis.baseline_is_named:
        told.append(words.say("choice.earlier_leader"))
    return spaced(*told)


def gain_heading(pages: KindPages, found: AgainstBaseline) -> Text:
    """Such as "Switching cuts false alarms by 35%". It is empty unless the switch is recommended."""
    added = harms_added(pages, found.after, found.before) if found.counts_compare else {}
    name = next((name for name, count in added.items() if count < 0), None)
    if name is None or found.candidate is not pages.analysis.chosen:
        return ()
    share = pages.words.figure(-added[name] / pages.harms(found.before)[name])
    return pages.words.say("choice.switch_cuts", harm=pages.words.text(f"count.{name}"), share=share)
