"""Simulated results, and the ways in which the tests look at what comes out."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pypdfium2
import pytest

import reportgen
from reportgen import pipeline
from reportgen.compose.report import compose
from reportgen.language.text import Span
from reportgen.model.document import parts_of

FIXTURES = Path(__file__).parent / "fixtures"
COMMAND = (sys.executable, "-m", "reportgen")


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def table(tp, fp, fn, tn, model="m", labels=("error", "ok"), **columns):
    """Tables with as many errors and as many other items are of one test set."""
    target, other = labels
    pairs = [(target, target)] * tp + [(target, other)] * fn + [(other, target)] * fp + [(other, other)] * tn
    frame = pd.DataFrame(pairs, columns=["truth", "prediction"])
    return frame.assign(id=[f"w{i:04}" for i in range(len(frame))], model=model, **columns)


def tables(**systems):
    return pd.concat([table(*cells, model=name) for name, cells in systems.items()], ignore_index=True)


def simulated(models=3, prompts=("plain",), items=300, classes=("error", "ok"), speakers=20, seed=1):
    random = np.random.default_rng(seed)
    shares = np.arange(1, len(classes) + 1) ** (3 if len(classes) == 2 else 0.5)
    truth = random.choice(classes, items, p=shares / shares.sum())
    shared = {"id": [f"w{i:04}" for i in range(items)], "truth": truth}
    if speakers:
        speaker = np.arange(items) % speakers
        shared |= {"speaker": [f"s{i}" for i in speaker], "age": np.where(speaker % 2, "adult", "child")}
    frames = []
    for model in [f"model-{i}" for i in range(models)] if isinstance(models, int) else models:
        for prompt in prompts:
            right = random.random(items) < random.uniform(0.5, 0.85)
            answer = np.where(right, truth, random.choice(classes, items))
            frames.append(pd.DataFrame({"model": model, "prompt": prompt, **shared, "prediction": answer}))
    return pd.concat(frames, ignore_index=True)


def lucky_scores(model="m"):
    """The errors of one half score high and those of the other low, so no threshold carries over between them."""
    number = np.arange(400)
    is_error, in_first_half = number < 100, number % 2 == 0
    score = np.where(is_error, np.where(in_first_half, 0.9, 0.5), np.where(in_first_half, 0.4, 0.1))
    return pd.DataFrame(
        {"model": model, "id": number + 1000, "truth": np.where(is_error, "error", "ok"), "score": score}
    )


def first_row(source, **options):
    return reportgen.evaluate(source, **options).metrics.iloc[0]


def cells(source, **options):
    """Each system's tp, fp, fn and tn, by `model` or `model/prompt`."""
    systems = reportgen.evaluate(source, **options).systems
    return {
        each.system.label: tuple(each.own_score.count(name) for name in ("tp", "fp", "fn", "tn")) for each in systems
    }


def refusal(source, **options):
    """As the command words it."""
    with pytest.raises(reportgen.InputError) as caught:
        reportgen.evaluate(source, **options)
    return caught.value.worded("en")


def notes(analysis):
    return {note.key.removeprefix("read."): note.values for note in analysis.notes}


def document_of(source, **options):
    evaluation = pipeline.evaluate(*pipeline.prepare(source, options))
    return compose(evaluation.analysis, evaluation.settings, evaluation.language)


def section(document, key):
    return next(each for each in document.sections if each.key == key)


def text_of(part):
    """Spans run on, as they do on the page; everything else is set apart."""
    pieces, in_span = [], 0
    for each in parts_of(part):
        if isinstance(each, Span):
            pieces.append(each.text)
            in_span = len(vars(each))
        elif in_span:
            in_span -= 1
        else:
            pieces.append(f" {each} " if isinstance(each, str) else " ")
    return " ".join("".join(pieces).split())


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def snapshot(folder):
    return {str(path): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def record(source, date, history="history", **options):
    """A build in the quickest format."""
    return reportgen.build(source, history=history, date=date, formats="xlsx", **options)


def records():
    return sorted(Path("history").glob("*.json"))


def run_after(preparation, *arguments):
    """The command in a real process, after some Python that arranges a fault there."""
    code = f"{preparation}\nfrom reportgen.cli import main\nraise SystemExit(main())"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, encoding="utf-8")


def killed_at(moment, *arguments, signal="SIGKILL"):
    """`moment` is an audit event and part of its arguments. Opening counts only when it is for writing."""
    event, part = moment.split(":")
    preparation = f"""
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sent = []
def hook(event, values):
    if event == {event!r} and {part!r} in str(values[:2]) and values[1] != "r" and not sent:
        sent.append(signal.raise_signal)
        sent[0](signal.{signal})
sys.addaudithook(hook)"""
    return run_after(preparation, *arguments)


def pdf_pages(path):
    """Each page's text, without what line breaking adds."""
    return [squeezed(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(Path(path).read_bytes())]


def squeezed(text):
    return re.sub(r"[\s\u2060\ufffe-]", "", text)
