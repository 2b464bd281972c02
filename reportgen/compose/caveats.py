"""The small print of page 1: what was left out or taken for granted."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.kinds.parts import KindPages
from reportgen.errors import listing
from reportgen.model.document import Text
from reportgen.model.notes import Note


def caveats(pages: KindPages) -> Iterator[Text]:
    words, analysis = pages.words, pages.analysis
    if aside := [each for each in analysis.systems if each.set_aside]:
        yield words.say("caveat.partial", n=len(aside), system=words.name(aside[0]))
    if elsewhere := [each for each in analysis.systems if each.coverage == "other_test_set"]:
        yield words.say("caveat.other_test_set", n=len(elsewhere), system=words.name(elsewhere[0]))
    if left_out := analysis.left_out_of_mean:
        yield words.say("caveat.left_out_of_mean", n=len(left_out), systems=listing(left_out, 3))
    for part in analysis.parts:
        if found := part.analysis.findings.uncorrected:
            value, system = words.figure(found.value, analysis.metric), words.name(analysis.featured)
            told = words.say("caveat.corrected", n=found.labels, system=system, metric=words.metric(), value=value)
            yield words.say("sets.about", set=words.slice_value(part.name), text=told) if part.name else told
    if any(not pair.comparison.paired for pair in analysis.pairs):
        sizes = {each.score.count("n") for each in analysis.ranked}
        if len(sizes) == 1:
            yield words.say("caveat.unpaired")
        else:
            yield words.say("caveat.unpaired_sizes", low=min(sizes), high=max(sizes))
    if analysis.thresholds_are_tuned:
        yield words.say("caveat.tuned")
    elif (threshold := analysis.scoring.threshold) is not None:
        key = "caveat.threshold_below" if pages.settings.flag_below else "caveat.threshold"
        yield words.say(key, threshold=f"{threshold:g}")
    if analysis.findings.few_groups:
        yield words.say("caveat.few_groups", n=analysis.first.score.groups)
    yield from (worded_note(pages, replace(each, key=each.caveat)) for each in analysis.notes if each.caveat)


def worded_note(pages: KindPages, note: Note) -> Text:
    """A note about the input as a page may show it, with short paths and the test set's display name."""
    values = pages.analysis.given_paths.in_values(note.values)
    test_set = pages.words.slice_value(note.test_set) if note.test_set else ""
    return pages.words.language.note(replace(note, values=values, test_set=test_set))
