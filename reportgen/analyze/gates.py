"""The checks that fail a scheduled job."""

from reportgen.errors import InputError, choices
from reportgen.model.analysis import Analysis
from reportgen.model.metrics import METRICS
from reportgen.options.settings import AnalysisOptions


def failed_gates(analysis: Analysis, settings: AnalysisOptions) -> tuple[str, ...]:
    """A sentence for each."""
    best = next((each for each in analysis.systems if not each.earlier), analysis.systems[0])
    known = [name for name in METRICS if name in best.score.values]
    failures = []
    for name, bound in settings.floors.items():
        if name not in known:
            raise InputError(f"--fail-under: this run has no metric '{name}'. {choices(name, known, 'metrics')}")
        metric, value = METRICS[name], best.score.values[name]
        if bound > 1 and (metric.is_percent or bound > metric.range[1]):
            raise InputError(f"--fail-under {name}={bound:g} is above 100%. Write {bound / 100:g} or {bound:g}%.")
        if value is None or metric.direction * (value - bound) < 0:
            shown = "undefined" if value is None else f"{value:.4f}"
            needed = "at most" if metric.lower_is_better else "at least"
            failures.append(f"{name} of {best.system.label} is {shown}, and must be {needed} {bound:g}.")
    if settings.fail_on_regression and analysis.trend:
        failures += (
            f"{change.before.system.label} is worse than on {change.before.system.date} beyond noise: "
            f"{analysis.metric} moved by {change.comparison.difference:+.4f}."
            for change in analysis.trend.changes
            if change.outcome == "worse"
        )
    return tuple(failures)
