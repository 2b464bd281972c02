"""All that a reader should bear in mind: the answer's cautions, and what was left out or taken for granted."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.kind_pages import KindPages
from reportgen.errors import listing
from reportgen.language.numbers import in_full
from reportgen.language.text import Text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.notes import Note


def all_cautions(pages: KindPages) -> list[Text]:
    """The gravest first: a caveat that its message sets in bold, then the answer's cautions, then the other caveats."""
    answer, caveats = pages.analysis.answer, list(_caveats(pages))
    grave = [each for each in caveats if each and each[0].style == "strong"]
    of_answer = [pages.words.say(each) for each in answer.cautions]
    return [
        *grave,
        *of_answer,
        *(each for each in caveats if each and each not in grave),
    ]


def _caveats(pages: KindPages) -> Iterator[Text]:
    words, analysis = pages.words, pages.analysis
    if silent := analysis.findings.most_unanswered:
        lost, n = silent.score.count("unanswered"), silent.score.count("n")
        yield words.say("finding.unanswered", system=silent, lost=lost, n=n)
    if analysis.material.has_unequal_repeats:
        yield words.say("summary.shared_repeats", n=max(1, analysis.first.score.count("repeats")))
    if aside := [each for each in analysis.systems if each.set_aside]:
        yield words.say("caveat.partial", n=len(aside), system=aside[0])
    if elsewhere := [each for each in analysis.systems if each.coverage == "other_test_set"]:
        yield words.say("caveat.other_test_set", n=len(elsewhere), system=elsewhere[0])
    if left_out := analysis.left_out_of_mean:
        yield words.say("caveat.left_out_of_mean", n=len(left_out), systems=listing(left_out, 3))
    if are_corrections_new(analysis):
        yield from on_corrections(pages)
    if any(not pair.comparison.paired for pair in analysis.pairs):
        sizes = {each.score.count("n") for each in analysis.ranked}
        if len(sizes) == 1:
            yield words.say("caveat.unpaired")
        else:
            yield words.say("caveat.unpaired_sizes", low=min(sizes), high=max(sizes))
    if analysis.thresholds_are_tuned:
        yield spaced(words.say("caveat.tuned"), _on_new_items(pages))
    elif (threshold := analysis.scoring.threshold) is not None:
        yield words.say("caveat.threshold", threshold=f"{threshold:g}")
    for each in analysis.ranked:
        if pages.settings.threshold_of(each.system) is not None and "threshold" in each.own_score.values:
            pinned = in_full(each.own_score.values["threshold"] or 0)
            yield words.say("caveat.pinned", system=each, threshold=pinned)
    if analysis.findings.few_groups:
        yield words.say("caveat.few_groups", n=analysis.first.score.groups)
    yield from (worded_note(pages, replace(each, key=each.caveat)) for each in analysis.notes if each.caveat)


def are_corrections_new(analysis: Analysis) -> bool:
    """Those of an earlier run are told in the method alone."""
    return analysis.news is None or bool(analysis.news.is_apart) or "corrected" in analysis.news.revised


def on_corrections(pages: KindPages) -> Iterator[Text]:
    words, analysis = pages.words, pages.analysis
    for part in analysis.parts:
        if found := part.analysis.findings.uncorrected:
            value, system = words.figure(found.value, analysis.metric), words.name(analysis.featured)
            told = words.say("caveat.corrected", n=found.labels, system=system, metric=words.metric(), value=value)
            yield words.say("sets.about", set=words.slice_value(part.name), text=told) if part.name else told


def _on_new_items(pages: KindPages) -> Text:
    """What to expect of a tuned threshold, in the ranking metric and in those of the targets."""
    words, analysis, score = pages.words, pages.analysis, pages.analysis.findings.on_new_items
    if score is None:
        return ()
    metrics = [analysis.metric.tuned_for or analysis.metric, analysis.metric]
    metrics += [each.metric for each in analysis.targets if each.metric in score.metrics]
    moved = [each for each in dict.fromkeys(metrics) if each.rests_on != "scores"]
    figures = ", ".join(f"{words.metric(each)} {words.value(score, each)}" for each in moved)
    return words.say("caveat.on_new_items", system=analysis.featured, figures=figures)


def worded_note(pages: KindPages, note: Note) -> Text:
    """A note about the input as a page may show it, with short paths and the test set's display name."""
    values = pages.analysis.given_paths.in_values(note.values)
    test_set = pages.words.slice_value(note.test_set) if note.test_set else ""
    return pages.words.say(replace(note, values=values, test_set=test_set).phrase)
