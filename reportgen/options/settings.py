"""Every option, once. The flags, the keys of reportgen.toml and the Python arguments are all made from these fields.

`Settings` has them all. A stage is given the part that it needs.
"""

import datetime as dt
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from reportgen.model.metrics import mean_name, measure_name

if TYPE_CHECKING:  # it imports pandas, which --help does without
    from reportgen.model.runs import System

T = TypeVar("T")

FORMATS = ("pdf", "slides", "pptx", "html", "charts", "xlsx", "review", "items", "md")
SECTIONS = ("summary", "reading", "why", "choice", "ranking", "changes", "mistakes", "systems", "method")

Nouns = dict[Literal["item", "target", "other", "group", "unit", "counter"], str | tuple[str, str]]
Names = dict[Literal["models", "prompts", "classes", "columns", "values"], dict[str, str]]


def flag(default: T, group: str, metavar: str, text: str) -> T:
    """A field that is also a command-line flag."""
    return field(default=default, metadata={"group": group, "metavar": metavar, "help": text})


def about(text: str) -> dict[str, str]:
    """The metadata of a field that is no flag."""
    return {"about": text}


class Strict:
    __pydantic_config__: Any = {"extra": "forbid", "coerce_numbers_to_str": True, "allow_inf_nan": False}  # noqa: RUF012


@dataclass(frozen=True)
class Limits(Strict):
    file_mb: int = 2000
    unpacked_mb: int = 4000
    json_depth: int = 100
    systems: int = 500
    classes: int = 2000
    test_sets: int = 300
    transcript_length: int = 100_000


@dataclass(frozen=True)
class Wording(Strict):
    """The user's own words, which can also be given per language under [en] and [ko]."""

    title: str = flag("", "report", "TEXT", "the report's title")
    description: str = flag("", "report", "TEXT", "what the test set is, for page 1")
    conclusion: str = flag("", "report", "TEXT", "your own decision, shown on page 1 and the last slide as yours")
    author: str = flag("", "look", "NAME", "shown above the title")
    organisation: str = flag("", "look", "NAME", "shown above the title")
    currency: str = flag("", "report", "SYMBOL", "for costs, such as $")
    footer: str = flag("", "look", "TEXT", 'on every page and slide, such as "Internal"')
    story: str = field(default="", metadata=about("your own example for the lesson, in place of the referee"))
    nouns: Nouns = field(default_factory=dict, metadata=about("what the pages call an item, a target or a group"))
    names: Names = field(default_factory=dict, metadata=about("what the pages call models, prompts and classes"))
    notes: dict[str, str] = field(default_factory=dict, metadata=about("your own note at the top of a section"))
    messages: dict[str, str] = field(default_factory=dict, metadata=about("your own wording of a message, by its key"))


@dataclass(frozen=True)
class CommonOptions(Strict):
    date: dt.date | None = flag(None, "report", "YYYY-MM-DD", "the date of the evaluation (default: today)")
    item_text: bool = flag(True, "report", "", "leave out all item text and ids, for readers outside the team")
    threshold: tuple[str, ...] = flag(
        (), "input", "T|best|SYSTEM=T", "flag at this score or above (default: 0.5); best tunes each system; repeatable"
    )
    flag_below: bool = flag(False, "input", "", "a low score means the focus class: flag at the threshold or below")
    test_set_name: str = flag("", "history", "NAME", "runs with one name are on one test set, whatever changed in it")
    lower_is_better: tuple[str, ...] = flag((), "input", "COLUMN", "for a measure, such as an error; repeatable")
    higher_is_better: tuple[str, ...] = flag((), "input", "COLUMN", "for a measure whose name suggests otherwise")
    limits: Limits = field(default=Limits(), metadata=about("the largest input that is accepted"))

    @property
    def score_sign(self) -> int:
        """Scores are multiplied by this as they are read, so that higher always means the focus class."""
        return -1 if self.flag_below else 1

    def sign_of(self, system: "System") -> int:
        """The same for one system. A record has the sign that it was read with."""
        return (-1 if system.flags_below else 1) if system.recorded else self.score_sign

    @property
    def common_threshold(self) -> float | Literal["best"] | None:
        """The threshold of every system that has none of its own."""
        given = [each.strip().lower() for each in self.threshold if "=" not in each]
        if not given:
            return None
        return "best" if given[-1] == "best" else float(given[-1])

    @property
    def pinned_thresholds(self) -> dict[str, float]:
        pairs = (each.rpartition("=") for each in self.threshold if "=" in each)
        return {pattern.strip(): float(value) for pattern, _, value in pairs}

    def threshold_of(self, system: "System") -> float | None:
        """The threshold that the system is pinned to, if any."""
        return next((value for name, value in reversed(self.pinned_thresholds.items()) if system.matches(name)), None)


@dataclass(frozen=True)
class InputOptions(CommonOptions):
    """How files are read and their answers judged."""

    inputs: tuple[Path, ...] = field(default=(), metadata=about("files or folders, where no source is given"))
    truth: str = flag("", "input", "COLUMN", "the right answers; in JSON, a key or a JMESPath expression")
    prediction: tuple[str, ...] = flag(
        (), "input", "COLUMN", "the model's answers; repeat it, or use {model} and {prompt}, for a column per system"
    )
    correct: tuple[str, ...] = flag(
        (), "input", "COLUMN", "marks each item right or wrong; repeat it, or use {model}, for a column per system"
    )
    measure: tuple[str, ...] = flag(
        (), "input", "COLUMN", "a number per item, such as a judge's score; repeat it (the first ranks), or use {model}"
    )
    match: Literal["", "exact", "contains", "number"] = flag(
        "", "input", "exact|contains|number", "how a free answer must give the truth, or one of a list of them"
    )
    task: str = flag("labels", "input", "KIND", "labels (the default), transcripts, ratings, multilabel or spans")
    id: str = flag("", "input", "COLUMN", "what identifies an item; none to match by position")
    model: str = flag("", "input", "COLUMN", "the model's name")
    prompt: str = flag("", "input", "COLUMN", "the prompt's name")
    model_name: str = flag("", "input", "NAME", "for input that names no model")
    prompt_name: str = flag("", "input", "NAME", "for input that names no prompt")
    layout: str = flag("", "input", "PATTERN", 'names from paths, such as "{model}/{prompt}/result.json"')
    truth_file: Path | None = flag(None, "input", "FILE", "truth kept apart, joined by id or else by position")
    corrections: tuple[Path, ...] = flag(
        (), "input", "FILE", "a table of id and corrected_truth, such as review.xlsx; repeatable"
    )
    link: str = flag("", "input", "PATTERN", 'where an item\'s recording is, such as "audio/{utterance}.wav"')
    sheet: tuple[str, ...] = flag((), "input", "NAME", "read only this sheet of a workbook; repeatable")
    table: str = flag("", "input", "PATH", "which table of a JSON document holds the items: a key or JMESPath")
    encoding: str = flag("", "input", "NAME", "such as cp949, where the bytes are ambiguous")
    map: tuple[str, ...] = flag((), "input", "FROM=TO", "rename a label or an answer; repeatable")
    score: tuple[str, ...] = flag((), "input", "COLUMN", "higher means the focus class; or repeat it, one per class")
    text: tuple[str, ...] = flag((), "input", "COLUMN", "shown beside real mistakes; repeatable")
    classes: tuple[str, ...] = field(
        default=(), metadata=about("all the classes, in the order of the columns of y_score")
    )
    wordings: dict[str, str] = field(default_factory=dict, metadata=about("the text of each prompt, by its name"))
    focus: str = flag("", "analysis", "LABEL", "the class being looked for; none for classes of equal standing")
    group: str = flag("", "analysis", "COLUMN", "items that are not independent (default: speaker; or none)")
    repeat: str = flag("", "analysis", "COLUMN", "tells reruns or folds apart (default: seed, trial, epoch or fold)")
    weight: str = flag("", "analysis", "COLUMN", "what each item counts for (default: sample_weight; or none)")
    test_set: str = flag("", "analysis", "COLUMN", "each value is a test set, analysed apart; none to add them up")
    per: str = flag("", "analysis", "COLUMN", "the unit that a user meets, such as a sentence or a call")
    slice: tuple[str, ...] = flag((), "analysis", "COLUMN", "results per value; repeatable; none to look for no slices")
    script: str = flag("", "speech", "COLUMN", "what the speaker was asked to say; turns on error detection")
    script_file: Path | None = flag(None, "speech", "FILE", "scripts kept apart")
    unit: Literal["word", "char"] = flag("word", "speech", "word|char", "default: word")
    normalize: Literal["none", "basic", "english"] = flag("basic", "speech", "none|basic|english", "default: basic")
    only: tuple[str, ...] = flag((), "analysis", "SYSTEM", "model or model/prompt, * as a wildcard; repeatable")
    exclude: tuple[str, ...] = flag((), "analysis", "SYSTEM", "leave this system out; repeatable")
    history: Path | None = flag(None, "history", "DIR", "record this run there and report against earlier ones")
    accept: bool = flag(False, "history", "", "make this run its systems' reference, and pass --fail-on-regression")
    note: str = flag("", "history", "TEXT", "kept with this run's record")

    def declines(self, name: str) -> bool:
        """Whether this option is `none`, which says that no column plays its part."""
        value = getattr(self, name)
        return [each.lower() for each in ([value] if isinstance(value, str) else value)] == ["none"]

    @property
    def measures(self) -> dict[str, bool]:
        """Each measure, and whether lower is better."""
        lower = {mean_name(name) for name in self.lower_is_better}
        return {measure_name(name): mean_name(name) in lower for name in self.measure}

    @property
    def measures_without_direction(self) -> list[str]:
        """Those that neither --lower-is-better nor --higher-is-better names."""
        said = {mean_name(name) for name in (*self.lower_is_better, *self.higher_is_better)}
        return [name for name in self.measure if mean_name(name) not in said]

    @property
    def asks_for_answers(self) -> bool:
        """Whether the user wants answers judged against a truth, and so not the marks that came with them."""
        flags = self.truth, self.truth_file, self.prediction, self.focus, self.match
        return any(flags) or self.task != "labels"

    @property
    def slices(self) -> list[str]:
        return [name for name in self.slice if name.lower() != "none"]

    @property
    def test_set_column(self) -> str:
        return "" if self.test_set.lower() == "none" else self.test_set

    @property
    def finds_slices(self) -> bool:
        """Not without item text: any column could hold the names of people."""
        return not self.slice and self.item_text

    @property
    def flagged_from(self) -> float:
        """The threshold of the answers as they are read and recorded. `analyze` finds the best ones."""
        return self.common_threshold if isinstance(self.common_threshold, float) else 0.5

    @property
    def renames(self) -> dict[str, str]:
        return {old: new for old, _, new in (pair.rpartition("=") for pair in self.map)}


@dataclass(frozen=True)
class AnalysisOptions(CommonOptions):
    """What is compared, and what fails a job."""

    metric: str = flag("", "analysis", "NAME", "rank, test and gate by this column of metrics.csv, such as recall")
    feature: str = flag("", "analysis", "SYSTEM", "whose counts the explanations use (default: the leader's)")
    baseline: str = flag("", "needs", "SYSTEM", "the system in use today")
    require: tuple[str, ...] = flag(
        (), "needs", "NAME=VALUE", "a target that a system must meet, such as precision=0.6 or seconds=2; repeatable"
    )
    base_rate: float | None = flag(None, "needs", "P", "the share of the focus class in real use, such as 0.03")
    margin: float | None = flag(
        None, "needs", "X", "the largest fall in the ranking metric that you accept (default: 5 points)"
    )
    miss_cost: float | None = flag(None, "needs", "R", "one miss is as bad as R false alarms; ranks by mistake_cost")
    beta: float | None = flag(None, "needs", "B", "rank by F-beta; above 1, a miss costs more than a false alarm")
    fail_under: tuple[str, ...] = flag(
        (), "history", "METRIC=VALUE", "a floor that the best candidate must meet; repeatable"
    )
    fail_if_worse_than: str = flag(
        "", "history", "SYSTEM", "every other system of this run must be shown to be as good; see --margin"
    )
    fail_on_regression: bool = flag(
        False, "history", "", "each system must be shown to be as good as its reference in the history"
    )


@dataclass(frozen=True)
class ReportOptions(CommonOptions, Wording):
    """What is written, and how it looks."""

    out: Path | None = flag(None, "report", "DIR", "where to write (default: output/<date>/)")
    lang: Literal["en", "ko"] | None = flag(None, "report", "en|ko", "default: Korean if the locale or labels are")
    formats: tuple[str, ...] = flag(("pdf",), "report", "LIST", f"of {','.join(FORMATS)}, or all (default: pdf)")
    lesson: Literal["full", "short", "none"] | None = flag(
        None, "look", "full|short|none", "how much of the talk explains the metrics (default: short after a first run)"
    )
    logo: Path | None = flag(None, "look", "FILE", "a PNG or JPEG")
    accent: str = flag("#0b6fa4", "look", "#RRGGBB", "for the band and headings; the four outcomes keep their colours")
    paper: Literal["a4", "letter"] = flag("a4", "look", "a4|letter", "default: a4")
    sections: tuple[str, ...] = flag(SECTIONS, "look", "LIST", f"of {','.join(SECTIONS)}")
    pptx_template: Path | None = flag(None, "look", "FILE", "your team's .pptx or .potx, for slides.pptx")
    templates: Path | None = flag(None, "look", "DIR", "templates and stylesheets that override ours")
    simulated: bool = field(default=False, metadata=about("say on every page that the data is simulated"))


@dataclass(frozen=True)
class Settings(ReportOptions, AnalysisOptions, InputOptions):
    config: Path | None = field(default=None, metadata=about("a settings file (default: reportgen.toml here)"))
    en: Wording = field(default=Wording(), metadata=about("the title and your other words, for English alone"))
    ko: Wording = field(default=Wording(), metadata=about("the same for Korean"))

    def in_language(self, code: Literal["en", "ko"]) -> Self:
        """Lay that language's own wording over the general one."""
        own = {name: value for name, value in vars(getattr(self, code)).items() if value}
        merged = {k: getattr(self, k) | v if isinstance(v, dict) else v for k, v in own.items()}
        return replace(self, lang=code, **merged)
