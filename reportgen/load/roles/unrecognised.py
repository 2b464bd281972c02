"""Why a table is not one of results, as far as its names show."""

from reportgen.errors import InputError, listing, quoted, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.profiles import Profile
from reportgen.load.roles.readings import Ranker
from reportgen.load.roles.vocabulary import COUNTS, OF_A_SUMMARY, name_key
from reportgen.load.table import BARE, NotResults, Summary
from reportgen.model.spelling import label_key

_MOST_RUNS = 20


def no_results(ranker: Ranker) -> InputError:
    """The refusal of a table that has no sure reading."""
    table, roles = ranker.table, ranker.given.roles
    title, holds = table.title, Phrase("unrecognised.columns", columns=listing(table.frame.columns, 20))
    others = set(table.frame) - {each.name for each in ranker.named_truths}
    has_answers = ranker.given.answers or any(ranker.vocabulary.rank(name, "prediction") for name in others)
    if "correctedtruth" in map(name_key, table.frame.columns):
        return NotResults(Phrase("unrecognised.corrections", table=title, file=quoted(table.name)))
    error: InputError
    if sum(role in roles for role in COUNTS) > 1:
        lacking = [role for role in COUNTS if role not in roles]
        error = refusal("unrecognised.some_counts", table=title, lacking=listing(lacking), holds=holds)
    elif has_answers and table.tool:
        error = refusal("unrecognised.log_without_truth", table=title, tool=table.tool)
    elif not has_answers and (_has_figures(ranker) or _is_printed_report(ranker)):
        key = "unrecognised.summary" if is_a_summary(ranker) else "unrecognised.no_results"
        error = Summary(Phrase(key, table=title, holds=holds))
    elif BARE in table.frame:
        error = NotResults(Phrase("unrecognised.no_header", table=title))
    elif ranker.named_truths:
        error = _no_prediction(ranker, ranker.named_truths[0], holds)
    elif has_answers:
        error = refusal("unrecognised.no_truth", table=title, holds=holds)
    elif ranker.settings.truth_file or ranker.settings.script_file:
        error = NotResults(Phrase("unrecognised.no_answers", table=title, holds=holds))
    else:
        error = NotResults(Phrase("unrecognised.no_results", table=title, holds=holds))
    return error.unclear(title)


def is_a_summary(ranker: Ranker) -> bool:
    """Whether its rows are of whole runs or classes. An item has an id or a text, and is one of many."""
    has_many_ids = "id" in ranker.given.roles and len(ranker.table.frame) > _MOST_RUNS
    has_texts = any(each.holds_sentences for each in ranker.columns)
    has_truths = any(each.truth and each.trust for each in ranker.readings)
    return _is_printed_report(ranker) or (_has_figures(ranker) and not (has_many_ids or has_texts or has_truths))


def _has_figures(ranker: Ranker) -> bool:
    """By their names, or since each model has one row of numbers."""
    frame, model = ranker.table.frame, ranker.given.roles.get("model")
    if model and len(frame) > 1 and frame[model].is_unique and any(each.holds_numbers for each in ranker.columns):
        return True
    return len(OF_A_SUMMARY.intersection(map(name_key, frame.columns))) > 1


def _is_printed_report(ranker: Ranker) -> bool:
    return any("f1-score" in line for each in ranker.columns if each.name == BARE for line in each.texts[:3])


def _no_prediction(ranker: Ranker, truth: Profile, holds: Phrase) -> InputError:
    free, rows = [each.name for each in ranker.columns if each is not truth], len(ranker.table.frame)
    is_a_matrix = len(truth.classes) == rows and free and set(map(label_key, free)) <= truth.classes.keys()
    advice = Phrase("unrecognised.if_matrix") if is_a_matrix else Phrase("unrecognised.name_prediction")
    fault = Phrase("unrecognised.no_prediction", table=ranker.table.title, holds=holds, advice=advice)
    only_lists_labels = rows == 1 or (len(truth.classes) == rows and not free)
    return NotResults(fault) if only_lists_labels else InputError(fault)
