"""The checks that fail a scheduled job."""

from reportgen.errors import InputError, choices
from reportgen.model.analysis import ERROR_RATES, Analysis
from reportgen.options.settings import Settings

# For these, the value given is the most that is allowed.
_LOWER_IS_BETTER = (*ERROR_RATES, "false_alarm_rate")
_FRACTIONS = (
    *("accuracy", "macro_precision", "macro_recall", "macro_f1", "weighted_f1", "mcc", "precision", "recall", "f1"),
    *("fbeta", "specificity", "roc_auc", "average_precision", *_LOWER_IS_BETTER),
)


def failed_gates(analysis: Analysis, settings: Settings) -> tuple[str, ...]:
    best = next((each for each in analysis.systems if not each.earlier), analysis.systems[0])
    known = [name for name in _FRACTIONS if name in best.score.values]
    failures = []
    for metric, bound in settings.floors.items():
        if metric not in known:
            raise InputError(f"--fail-under: this run has no metric '{metric}'. {choices(metric, known, 'metrics')}")
        if bound > 1:
            raise InputError(f"--fail-under {metric}={bound:g} is above 100%. Write {bound / 100:g} or {bound:g}%.")
        value, at_most = best.score.values[metric], metric in _LOWER_IS_BETTER
        if value is None or (value > bound if at_most else value < bound):
            shown, needed = "undefined" if value is None else f"{value:.4f}", "at most" if at_most else "at least"
            failures.append(f"{metric} of {best.system.label} is {shown}, and must be {needed} {bound:g}.")
    if settings.fail_on_regression and analysis.trend:
        failures += (
            f"{change.before.system.label} is worse than on {change.before.system.date} beyond noise: "
            f"{analysis.metric} moved by {change.comparison.difference:+.4f}."
            for change in analysis.trend.changes
            if change.outcome == "worse"
        )
    return tuple(failures)
