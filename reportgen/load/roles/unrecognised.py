"""Why a table is not one of results, as far as its names show."""

from collections.abc import Mapping

import pandas as pd

from reportgen.errors import InputError, listing, quoted, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.vocabulary import COUNTS, OF_A_SUMMARY, name_key
from reportgen.load.table import BARE, NotResults, Summary, Table
from reportgen.model.categorical import frequencies
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions


def labels_in(column: pd.Series) -> set[str]:
    return {label_key(value) for value in frequencies(column)} - {""}


def no_results(table: Table, roles: Mapping[str, str], has_answers: bool, settings: InputOptions) -> InputError:
    """The refusal of a table that has no truth and prediction."""
    title, keys = table.title, set(map(name_key, table.frame.columns))
    holds = Phrase("unrecognised.columns", columns=listing(table.frame.columns, 20))
    if "correctedtruth" in keys:
        return NotResults(Phrase("unrecognised.corrections", table=title, file=quoted(table.name)))
    if sum(role in roles for role in COUNTS) > 1:
        lacking = [role for role in COUNTS if role not in roles]
        return refusal("unrecognised.some_counts", table=title, lacking=listing(lacking), holds=holds).unclear(title)
    if has_answers and table.tool:
        return refusal("unrecognised.log_without_truth", table=title, tool=table.tool).unclear(title)
    error: InputError
    if not has_answers and (len(keys & OF_A_SUMMARY) > 1 or _is_printed_report(table)):
        error = Summary(Phrase("unrecognised.summary", table=title))
    elif BARE in table.frame:
        error = NotResults(Phrase("unrecognised.no_header", table=title))
    elif has_answers:
        error = refusal("unrecognised.no_truth", table=title, holds=holds)
    elif "truth" in roles:
        error = _no_prediction(table, roles, holds)
    elif settings.truth_file or settings.script_file:
        error = NotResults(Phrase("unrecognised.no_answers", table=title, holds=holds))
    else:
        error = NotResults(Phrase("unrecognised.no_results", table=title, holds=holds))
    return error.unclear(title, may_be_settled=True)


def _is_printed_report(table: Table) -> bool:
    return BARE in table.frame and any("f1-score" in line for line in table.frame[BARE].iloc[:3])


def _no_prediction(table: Table, roles: Mapping[str, str], holds: Phrase) -> InputError:
    truth, free = table.frame[roles["truth"]], [name for name in table.frame if name not in roles.values()]
    labels = labels_in(truth)
    if len(labels) == len(truth) and free and set(map(label_key, free)) <= labels:
        advice = Phrase("unrecognised.if_matrix")
    else:
        advice = Phrase("unrecognised.name_prediction")
    fault = Phrase("unrecognised.no_prediction", table=table.title, holds=holds, advice=advice)
    only_lists_labels = len(truth) == 1 or (truth.is_unique and not free)
    return NotResults(fault) if only_lists_labels else InputError(fault)
