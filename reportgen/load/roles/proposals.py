"""Readings as options, each with the sentences that must be true for it to be right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from reportgen.errors import InputError, Proposal, listing
from reportgen.language.messages import Phrase
from reportgen.load.roles.columns import as_meant, column_named, given_columns
from reportgen.load.roles.divisions import divisions_of
from reportgen.load.roles.measure_columns import as_measures
from reportgen.load.roles.profiles import profiles_of
from reportgen.load.roles.readings import Ranker, Reading
from reportgen.load.roles.unrecognised import is_a_summary
from reportgen.load.roles.vocabulary import Vocabulary, dividing
from reportgen.load.table import BARE, KEY_COLUMNS, Table
from reportgen.options.settings import InputOptions

MOST_PROPOSED = 3
_KINDS = {
    "transcripts": Proposal({"task": "transcripts"}, (Phrase("proposal.transcripts"),)),
    "characters": Proposal({"task": "transcripts", "unit": "char"}, (Phrase("proposal.characters"),)),
    "ratings": Proposal({"task": "ratings"}, (Phrase("proposal.ratings"),)),
    "measurements": Proposal({"task": "ratings"}, (Phrase("proposal.measurements"),)),
    "multilabel": Proposal({"task": "multilabel"}, (Phrase("proposal.multilabel"),)),
    "spans": Proposal({"task": "spans"}, (Phrase("proposal.spans"),)),
    "exact": Proposal({"match": "exact"}, (Phrase("proposal.exact"),)),
    "contains": Proposal({"match": "contains"}, (Phrase("proposal.contains"),)),
    "number": Proposal({"match": "number"}, (Phrase("proposal.number"),)),
}


def options_of(reading: Reading) -> dict[str, object]:
    role = {"marks": "correct", "scores": "score"}.get(reading.kind, "prediction")
    results = tuple(each.flag_value for each in reading.results if each.name != BARE)
    return ({"truth": reading.truth.flag_value} if reading.truth else {}) | ({role: results} if results else {})


def proposals_for(table: Table, settings: InputOptions, are_ids_at_fault: bool) -> list[Proposal]:
    """The best first. Each is a whole reading, with the columns that divide its rows."""
    if table.name == str(settings.truth_file):
        return list(_in_a_truth_file(table))
    table, settings, vocabulary = as_meant(table, _without_what_is_missing(table, settings))
    ranker = Ranker(table, given_columns(table, settings, vocabulary), settings, vocabulary)
    if are_ids_at_fault:
        found = [*_on_keys(table, settings), *_on_ids(ranker)]
        return found or [Proposal({"id": "none"}, (Phrase("proposal.no_ids"),))]
    firsts, variants = list[Proposal](), list[Proposal]()
    for reading in _sensible(ranker):
        roles = dict(ranker.given.roles) | ({"truth": reading.truth.name} if reading.truth else {})
        divisions = divisions_of(table, roles, [each.name for each in reading.results], settings).proposals()
        for own in _spelled(reading, ranker):
            firsts.append(own.including(divisions[0]))
            variants += map(own.including, divisions[1:])
    tables = [Proposal({"table": path}, (Phrase("proposal.table", path=path),)) for path in table.others]
    return [*firsts, *variants, *_last_two_fields(table)] or tables


def _sensible(ranker: Ranker) -> list[Reading]:
    if is_a_summary(ranker):
        return []
    readings = [each for each in ranker.readings if each.kind and each.results]
    wide = (each for each in readings if len(each.results) > 1 and each.kind != "measures")
    # Where several columns are systems, one of them alone is rarely what is meant.
    parts = {(column,) for each in wide for column in each.results}
    return sorted(readings, key=lambda each: (not each.trust, each.results in parts))[:MOST_PROPOSED]


def _spelled(reading: Reading, ranker: Ranker) -> Iterator[Proposal]:
    """Each takes back the marks or measures that the user named."""
    undone = Proposal({name: ("none",) for name in ("correct", "measure") if getattr(ranker.settings, name)}, ())
    if reading.kind == "measures":
        yield from map(undone.including, as_measures(ranker.table, reading.results, ranker.columns))
    else:
        yield undone.including(proposal_of(reading, ranker.settings))


def _on_ids(ranker: Ranker) -> list[Proposal]:
    """The reading stands, and needs the columns that tell an id's rows apart."""
    table, settings = ranker.table, ranker.settings
    results = [name for given in (*settings.correct, *settings.measure) if (name := column_named(table, given))]
    results = results or [each.name for reading in ranker.readings[:1] for each in reading.columns]
    return [each for each in divisions_of(table, ranker.given.roles, results, settings).proposals() if each.options]


def proposal_of(reading: Reading, settings: InputOptions) -> Proposal:
    options, is_wide = options_of(reading), len(reading.results) > 1
    names = listing(each.name for each in reading.results)
    if reading.kind == "marks":
        meaning = Phrase("proposal.marked_systems" if is_wide else "proposal.marks", columns=names)
    elif reading.truth is None:
        meaning = Phrase("proposal.answers", columns=names)
    elif reading.kind == "scores":
        meaning = Phrase("proposal.scores" if is_wide else "proposal.score", truth=reading.truth.name, columns=names)
        if not is_wide and any(float(label) < 0 or float(label) > 1 for label in reading.results[0].labels):
            return Proposal(options | {"threshold": "best"}, (meaning, Phrase("proposal.tuned")))
    else:
        meaning = Phrase("proposal.systems" if is_wide else "proposal.pair", truth=reading.truth.name, answers=names)
    own = Proposal(options, (meaning,))
    has_its_kind = settings.task != "labels" or settings.match
    return own.including(_KINDS[reading.kind]) if reading.kind in _KINDS and not has_its_kind else own


def _without_what_is_missing(table: Table, settings: InputOptions) -> InputOptions:
    """A flag that names no column must not rule out every reading."""
    with suppress(InputError):
        given_columns(table, settings, Vocabulary(settings))
        if not settings.truth or settings.truth_file or column_named(table, settings.truth):
            return settings
    return replace(settings, truth=settings.truth if column_named(table, settings.truth) else "", prediction=())


def _last_two_fields(table: Table) -> Iterator[Proposal]:
    """Lines of fields between spaces, where the truth and the answer are usually the last two."""
    widths = {len(line.split()) for line in table.frame[BARE].iloc[:50]} - {0} if [*table.frame] == [BARE] else set()
    if len(widths) == 1 and (width := widths.pop()) > 1:
        meaning = Phrase("proposal.pair", truth=f"column {width - 1}", answers=f"'column {width}'")
        yield Proposal({"truth": str(width - 1), "prediction": (str(width),)}, (meaning,))


def _in_a_truth_file(table: Table) -> Iterator[Proposal]:
    for each in sorted(profiles_of(table), key=lambda each: (-each.as_truth, not each.recurs)):
        if each.labels and not each.is_aside:
            yield Proposal({"truth": each.flag_value}, (Phrase("proposal.truth", column=each.name),))


def _on_keys(table: Table, settings: InputOptions) -> Iterator[Proposal]:
    """Tables side by side whose ids mean different items are test sets, such as the subjects of an exam."""
    keys = [name for name in KEY_COLUMNS if name in table.frame]
    one_model = Proposal({"model_name": settings.model_name or Path(table.name).stem}, ())
    for key in reversed(keys):
        models = next((dividing(other, "model") for other in keys if other != key), one_model)
        yield dividing(key, "test_set").including(models)
