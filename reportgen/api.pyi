# Written by reportgen/options/signature.py from the fields of `Settings`. Do not edit.
# fmt: off
from collections.abc import Iterable, Mapping
from datetime import date
from os import PathLike
from typing import Any, Literal

from reportgen.result import Result

def evaluate(
    source: Any = None,
    y_pred: Any = None,
    *,
    y_true: Any = None,
    y_score: Any = None,
    title: str = '',
    description: str = '',
    conclusion: str = '',
    author: str = '',
    organisation: str = '',
    currency: str = '',
    footer: str = '',
    story: str = '',
    nouns: Mapping[str, Any] | None = None,
    names: Mapping[str, Any] | None = None,
    notes: Mapping[str, Any] | None = None,
    messages: Mapping[str, Any] | None = None,
    date: date | str | None = None,
    item_text: bool = True,
    threshold: float | str | Iterable[float | str] | Mapping[str, float] = (),
    flag_below: bool = False,
    test_set_name: str = '',
    lower_is_better: str | Iterable[str] = (),
    higher_is_better: str | Iterable[str] = (),
    limits: Mapping[str, Any] | None = None,
    inputs: str | PathLike[str] | Iterable[str | PathLike[str]] = (),
    truth: str = '',
    prediction: str | Iterable[str] = (),
    correct: str | Iterable[str] = (),
    measure: str | Iterable[str] = (),
    match: Literal['', 'exact', 'contains', 'number'] = '',
    task: str = 'labels',
    id: str | Iterable[Any] = '',
    model: str = '',
    prompt: str = '',
    model_name: str = '',
    prompt_name: str = '',
    layout: str = '',
    truth_file: str | PathLike[str] | None = None,
    corrections: str | PathLike[str] | Iterable[str | PathLike[str]] = (),
    link: str = '',
    sheet: str | Iterable[str] = (),
    table: str = '',
    encoding: str = '',
    map: str | Iterable[str] | Mapping[Any, Any] = (),
    score: str | Iterable[str] = (),
    text: str | Iterable[Any] = (),
    classes: Iterable[Any] = (),
    wordings: Mapping[str, Any] | None = None,
    focus: object = '',
    group: str | Iterable[Any] = '',
    repeat: str | Iterable[Any] = '',
    weight: str | Iterable[Any] = '',
    test_set: str | Iterable[Any] = '',
    per: str | Iterable[Any] = '',
    slice: str | Iterable[Any] = (),
    script: str = '',
    script_file: str | PathLike[str] | None = None,
    unit: Literal['word', 'char'] = 'word',
    normalize: Literal['none', 'basic', 'english'] = 'basic',
    only: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    history: str | PathLike[str] | None = None,
    accept: bool = False,
    note: str = '',
    metric: str = '',
    feature: str = '',
    baseline: str = '',
    require: str | Iterable[str] | Mapping[Any, Any] = (),
    base_rate: float | str | None = None,
    margin: float | str | None = None,
    miss_cost: float | None = None,
    beta: float | None = None,
    fail_under: str | Iterable[str] | Mapping[Any, Any] = (),
    fail_if_worse_than: str = '',
    fail_on_regression: bool = False,
    out: str | PathLike[str] | None = None,
    lang: Literal['en', 'ko'] | None = None,
    formats: str | Iterable[str] = ('pdf',),
    lesson: Literal['full', 'short', 'none'] | None = None,
    logo: str | PathLike[str] | None = None,
    accent: str = '#0b6fa4',
    paper: Literal['a4', 'letter'] = 'a4',
    sections: str | Iterable[str] | None = None,
    pptx_template: str | PathLike[str] | None = None,
    templates: str | PathLike[str] | None = None,
    simulated: bool = False,
    config: str | PathLike[str] | None = None,
    en: Mapping[str, Any] | None = None,
    ko: Mapping[str, Any] | None = None,
) -> Result:
    """Compare systems, and write nothing: `evaluate(y_true, y_pred)` or `evaluate("results.csv")`.

    source: a path or several, a DataFrame, a dict of columns, a list of records, or an Arrow or Polars table
    y_true: the right answers, as an array, a list or a Series; it can also come first, in place of `source`
    y_pred: a system's answers in the same order, or a dict of those by the system's name
    y_score: what `predict_proba` gives, or a dict of those

    Beside arrays, `id`, `group`, `repeat`, `per`, `weight`, `test_set`, `slice` and `text` take arrays too.
    The result has `.recommended`, `.metrics`, `.matrix()`, `.review`, `.warnings` and `.failed_gates`.
    Wrong input or options raise `InputError`.

    Options:
      title: the report's title
      description: what the test set is, for page 1
      conclusion: your own decision, shown on page 1 and the last slide as yours
      author: shown above the title
      organisation: shown above the title
      currency: for costs, such as $
      footer: on every page and slide, such as "Internal"
      story: your own example for the lesson, in place of the referee
      nouns: what the pages call an item, a target or a group
      names: what the pages call models, prompts and classes
      notes: your own note at the top of a section
      messages: your own wording of a message, by its key
      date: the date of the evaluation (default: today)
      item_text: False to leave out all item text and ids, for readers outside the team
      threshold: flag at this score or above (default: 0.5); best tunes each system; can be a list
      flag_below: a low score means the focus class: flag at the threshold or below
      test_set_name: runs with one name are on one test set, whatever changed in it
      lower_is_better: for a measure, such as an error; can be a list
      higher_is_better: for a measure whose name suggests otherwise
      limits: the largest input that is accepted
      inputs: files or folders, where no source is given
      truth: the right answers; in JSON, a key or a JMESPath expression
      prediction: the model's answers; give a list, or use {model} and {prompt}, for a column per system
      correct: marks each item right or wrong; give a list, or use {model}, for a column per system
      measure: a number per item, such as a judge's score; give a list (the first ranks), or use {model}
      match: how a free answer must give the truth, or one of a list of them
      task: labels (the default), transcripts, ratings, multilabel or spans
      id: what identifies an item; none to match by position
      model: the model's name
      prompt: the prompt's name
      model_name: for input that names no model
      prompt_name: for input that names no prompt
      layout: names from paths, such as "{model}/{prompt}/result.json"
      truth_file: truth kept apart, joined by id or else by position
      corrections: a table of id and corrected_truth, such as review.xlsx; can be a list
      link: where an item's recording is, such as "audio/{utterance}.wav"
      sheet: read only this sheet of a workbook; can be a list
      table: which table of a JSON document holds the items: a key or JMESPath
      encoding: such as cp949, where the bytes are ambiguous
      map: rename a label or an answer; can be a list
      score: higher means the focus class; or give a list, one per class
      text: shown beside real mistakes; can be a list
      classes: all the classes, in the order of the columns of y_score
      wordings: the text of each prompt, by its name
      focus: the class being looked for; none for classes of equal standing
      group: items that are not independent (default: speaker; or none)
      repeat: tells reruns or folds apart (default: seed, trial, epoch or fold)
      weight: what each item counts for (default: sample_weight; or none)
      test_set: each value is a test set, analysed apart; none to add them up
      per: the unit that a user meets, such as a sentence or a call
      slice: results per value; can be a list; none to look for no slices
      script: what the speaker was asked to say; turns on error detection
      script_file: scripts kept apart
      unit: default: word
      normalize: default: basic
      only: model or model/prompt, * as a wildcard; can be a list
      exclude: leave this system out; can be a list
      history: record this run there and report against earlier ones
      accept: make this run its systems' reference, and pass fail_on_regression=True
      note: kept with this run's record
      metric: rank, test and gate by this column of metrics.csv, such as recall
      feature: whose counts the explanations use (default: the leader's)
      baseline: the system in use today
      require: a target that a system must meet, such as precision=0.6 or seconds=2; can be a list
      base_rate: the share of the focus class in real use, such as 0.03
      margin: the largest fall in the ranking metric that you accept (default: 5 points)
      miss_cost: one miss is as bad as R false alarms; ranks by mistake_cost
      beta: rank by F-beta; above 1, a miss costs more than a false alarm
      fail_under: a floor that the best candidate must meet; can be a list
      fail_if_worse_than: every other system of this run must be shown to be as good; see margin=
      fail_on_regression: each system must be shown to be as good as its reference in the history
      out: where to write (default: output/<date>/)
      lang: default: Korean if the locale or labels are
      formats: of pdf,slides,pptx,html,charts,xlsx,review,items,md, or all (default: pdf)
      lesson: how much of the talk explains the metrics (default: short after a first run)
      logo: a PNG or JPEG
      accent: for the band and headings; the four outcomes keep their colours
      paper: default: a4
      sections: of summary,reading,why,choice,ranking,changes,mistakes,systems,method
      pptx_template: your team's .pptx or .potx, for slides.pptx
      templates: templates and stylesheets that override ours
      simulated: say on every page that the data is simulated
      config: a settings file (default: reportgen.toml here)
      en: the title and your other words, for English alone
      ko: the same for Korean
    """

def build(
    source: Any = None,
    y_pred: Any = None,
    *,
    y_true: Any = None,
    y_score: Any = None,
    title: str = '',
    description: str = '',
    conclusion: str = '',
    author: str = '',
    organisation: str = '',
    currency: str = '',
    footer: str = '',
    story: str = '',
    nouns: Mapping[str, Any] | None = None,
    names: Mapping[str, Any] | None = None,
    notes: Mapping[str, Any] | None = None,
    messages: Mapping[str, Any] | None = None,
    date: date | str | None = None,
    item_text: bool = True,
    threshold: float | str | Iterable[float | str] | Mapping[str, float] = (),
    flag_below: bool = False,
    test_set_name: str = '',
    lower_is_better: str | Iterable[str] = (),
    higher_is_better: str | Iterable[str] = (),
    limits: Mapping[str, Any] | None = None,
    inputs: str | PathLike[str] | Iterable[str | PathLike[str]] = (),
    truth: str = '',
    prediction: str | Iterable[str] = (),
    correct: str | Iterable[str] = (),
    measure: str | Iterable[str] = (),
    match: Literal['', 'exact', 'contains', 'number'] = '',
    task: str = 'labels',
    id: str | Iterable[Any] = '',
    model: str = '',
    prompt: str = '',
    model_name: str = '',
    prompt_name: str = '',
    layout: str = '',
    truth_file: str | PathLike[str] | None = None,
    corrections: str | PathLike[str] | Iterable[str | PathLike[str]] = (),
    link: str = '',
    sheet: str | Iterable[str] = (),
    table: str = '',
    encoding: str = '',
    map: str | Iterable[str] | Mapping[Any, Any] = (),
    score: str | Iterable[str] = (),
    text: str | Iterable[Any] = (),
    classes: Iterable[Any] = (),
    wordings: Mapping[str, Any] | None = None,
    focus: object = '',
    group: str | Iterable[Any] = '',
    repeat: str | Iterable[Any] = '',
    weight: str | Iterable[Any] = '',
    test_set: str | Iterable[Any] = '',
    per: str | Iterable[Any] = '',
    slice: str | Iterable[Any] = (),
    script: str = '',
    script_file: str | PathLike[str] | None = None,
    unit: Literal['word', 'char'] = 'word',
    normalize: Literal['none', 'basic', 'english'] = 'basic',
    only: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    history: str | PathLike[str] | None = None,
    accept: bool = False,
    note: str = '',
    metric: str = '',
    feature: str = '',
    baseline: str = '',
    require: str | Iterable[str] | Mapping[Any, Any] = (),
    base_rate: float | str | None = None,
    margin: float | str | None = None,
    miss_cost: float | None = None,
    beta: float | None = None,
    fail_under: str | Iterable[str] | Mapping[Any, Any] = (),
    fail_if_worse_than: str = '',
    fail_on_regression: bool = False,
    out: str | PathLike[str] | None = None,
    lang: Literal['en', 'ko'] | None = None,
    formats: str | Iterable[str] = ('pdf',),
    lesson: Literal['full', 'short', 'none'] | None = None,
    logo: str | PathLike[str] | None = None,
    accent: str = '#0b6fa4',
    paper: Literal['a4', 'letter'] = 'a4',
    sections: str | Iterable[str] | None = None,
    pptx_template: str | PathLike[str] | None = None,
    templates: str | PathLike[str] | None = None,
    simulated: bool = False,
    config: str | PathLike[str] | None = None,
    en: Mapping[str, Any] | None = None,
    ko: Mapping[str, Any] | None = None,
) -> Result:
    """Like `evaluate`, and write the report into `out`. A failed gate is listed in the result's `failed_gates`.

    Options:
      title: the report's title
      description: what the test set is, for page 1
      conclusion: your own decision, shown on page 1 and the last slide as yours
      author: shown above the title
      organisation: shown above the title
      currency: for costs, such as $
      footer: on every page and slide, such as "Internal"
      story: your own example for the lesson, in place of the referee
      nouns: what the pages call an item, a target or a group
      names: what the pages call models, prompts and classes
      notes: your own note at the top of a section
      messages: your own wording of a message, by its key
      date: the date of the evaluation (default: today)
      item_text: False to leave out all item text and ids, for readers outside the team
      threshold: flag at this score or above (default: 0.5); best tunes each system; can be a list
      flag_below: a low score means the focus class: flag at the threshold or below
      test_set_name: runs with one name are on one test set, whatever changed in it
      lower_is_better: for a measure, such as an error; can be a list
      higher_is_better: for a measure whose name suggests otherwise
      limits: the largest input that is accepted
      inputs: files or folders, where no source is given
      truth: the right answers; in JSON, a key or a JMESPath expression
      prediction: the model's answers; give a list, or use {model} and {prompt}, for a column per system
      correct: marks each item right or wrong; give a list, or use {model}, for a column per system
      measure: a number per item, such as a judge's score; give a list (the first ranks), or use {model}
      match: how a free answer must give the truth, or one of a list of them
      task: labels (the default), transcripts, ratings, multilabel or spans
      id: what identifies an item; none to match by position
      model: the model's name
      prompt: the prompt's name
      model_name: for input that names no model
      prompt_name: for input that names no prompt
      layout: names from paths, such as "{model}/{prompt}/result.json"
      truth_file: truth kept apart, joined by id or else by position
      corrections: a table of id and corrected_truth, such as review.xlsx; can be a list
      link: where an item's recording is, such as "audio/{utterance}.wav"
      sheet: read only this sheet of a workbook; can be a list
      table: which table of a JSON document holds the items: a key or JMESPath
      encoding: such as cp949, where the bytes are ambiguous
      map: rename a label or an answer; can be a list
      score: higher means the focus class; or give a list, one per class
      text: shown beside real mistakes; can be a list
      classes: all the classes, in the order of the columns of y_score
      wordings: the text of each prompt, by its name
      focus: the class being looked for; none for classes of equal standing
      group: items that are not independent (default: speaker; or none)
      repeat: tells reruns or folds apart (default: seed, trial, epoch or fold)
      weight: what each item counts for (default: sample_weight; or none)
      test_set: each value is a test set, analysed apart; none to add them up
      per: the unit that a user meets, such as a sentence or a call
      slice: results per value; can be a list; none to look for no slices
      script: what the speaker was asked to say; turns on error detection
      script_file: scripts kept apart
      unit: default: word
      normalize: default: basic
      only: model or model/prompt, * as a wildcard; can be a list
      exclude: leave this system out; can be a list
      history: record this run there and report against earlier ones
      accept: make this run its systems' reference, and pass fail_on_regression=True
      note: kept with this run's record
      metric: rank, test and gate by this column of metrics.csv, such as recall
      feature: whose counts the explanations use (default: the leader's)
      baseline: the system in use today
      require: a target that a system must meet, such as precision=0.6 or seconds=2; can be a list
      base_rate: the share of the focus class in real use, such as 0.03
      margin: the largest fall in the ranking metric that you accept (default: 5 points)
      miss_cost: one miss is as bad as R false alarms; ranks by mistake_cost
      beta: rank by F-beta; above 1, a miss costs more than a false alarm
      fail_under: a floor that the best candidate must meet; can be a list
      fail_if_worse_than: every other system of this run must be shown to be as good; see margin=
      fail_on_regression: each system must be shown to be as good as its reference in the history
      out: where to write (default: output/<date>/)
      lang: default: Korean if the locale or labels are
      formats: of pdf,slides,pptx,html,charts,xlsx,review,items,md, or all (default: pdf)
      lesson: how much of the talk explains the metrics (default: short after a first run)
      logo: a PNG or JPEG
      accent: for the band and headings; the four outcomes keep their colours
      paper: default: a4
      sections: of summary,reading,why,choice,ranking,changes,mistakes,systems,method
      pptx_template: your team's .pptx or .potx, for slides.pptx
      templates: templates and stylesheets that override ours
      simulated: say on every page that the data is simulated
      config: a settings file (default: reportgen.toml here)
      en: the title and your other words, for English alone
      ko: the same for Korean
    """
