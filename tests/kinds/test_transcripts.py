import re
import tracemalloc

import jiwer
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import document_of, first_row, notes, refusal, section, text_of, write

import reportgen
from reportgen.kinds.speech import align as aligner
from reportgen.kinds.speech.tokens import Sequences


def spoken(said, heard, **options):
    return first_row(pd.DataFrame({"truth": [said], "prediction": [heard]}), task="transcripts", **options)


def decided(script, said, heard, **options):
    frame = pd.DataFrame({"script": [script], "said": [said], "heard": [heard]})
    row = first_row(frame, task="transcripts", script="script", **options)
    names = ("tn", "fp", "fn", "diagnosed", "misdiagnosed", "model_insertions")
    return {name: row[name] for name in names if row[name]}


def sequences(lists):
    return Sequences(np.array([v for each in lists for v in each], np.int32), np.array([len(each) for each in lists]))


def textbook_alignment(a, b):
    cost = [[i + j for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            cost[i][j] = min(cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]), cost[i - 1][j] + 1, cost[i][j - 1] + 1)
    partners, i, j = [-1] * len(a), len(a), len(b)
    while i and j:
        if cost[i][j] == cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]):
            i, j = i - 1, j - 1
            partners[i] = j
        elif cost[i][j] == cost[i - 1][j] + 1:
            i -= 1
        else:
            j -= 1
    return partners


@pytest.mark.parametrize("cells_in_memory", [1 << 24, 64])
@given(st.lists(st.tuples(*[st.lists(st.integers(0, 2), max_size=25)] * 2), min_size=1, max_size=8))
def test_alignment_follows_the_tie_rule(cells_in_memory, pairs):
    reference, other = (sequences(side) for side in zip(*pairs, strict=True))
    expected = [
        -1 if at < 0 else at + start
        for (a, b), start in zip(pairs, other.starts, strict=True)
        for at in textbook_alignment(a, b)
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(aligner, "_CELLS_IN_MEMORY", cells_in_memory)
        assert aligner.align(reference, other).tolist() == expected


@pytest.mark.parametrize(("unit", "metric"), [("word", "wer"), ("char", "cer")])
def test_error_rates_equal_jiwer(unit, metric):
    random, words = np.random.default_rng(3), ["the", "cat", "sat", "on", "a", "mat", "고양이", "앉았다"]
    said, heard = (
        [" ".join(random.choice(words, random.integers(least, 14))) for _ in range(3000)] for least in (1, 0)
    )
    row = first_row(pd.DataFrame({"truth": said, "prediction": heard}), task="transcripts", unit=unit)
    assert row[metric] == pytest.approx(getattr(jiwer, metric)(said, heard))


def test_a_long_transcript_does_not_take_quadratic_memory():
    said = np.random.default_rng(1).integers(0, 500, 16_000).tolist()
    tracemalloc.start()
    partners = aligner.align(sequences([said]), sequences([said[:100] + said[110:]]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (partners < 0).sum() == 10
    assert peak < len(said) ** 2 / 2


def test_empty_transcripts_and_rates_over_one():
    assert spoken("a b c", "")[["deletions", "wer"]].tolist() == [3, 1]
    assert spoken("a", "x y z")["wer"] == 3
    both = pd.DataFrame({"id": [1, 2], "truth": ["a b", ""], "prediction": ["a b", "uh"]})
    assert first_row(both, task="transcripts")["wer"] == 0.5


@pytest.mark.parametrize(
    ("said", "heard", "normalize", "wer"),
    [
        ("Don't stop, now!", "don’t stop now", "basic", 0),
        ("don't", "dont", "basic", 1),
        ("नमस्ते दुनिया", "नमस्ते दुनिय", "basic", 0.5),
        ("AA r", "aa r", "none", 0.5),
        ("seven colours", "7 colors", "basic", 1),
        ("seven colours", "7 colors", "english", 0),
    ],
)
def test_normalisation(said, heard, normalize, wer):
    assert spoken(said, heard, normalize=normalize)["wer"] == wer


@pytest.mark.parametrize(
    ("said", "heard", "expected"),
    [
        ("eat rice now", "eat rice now", {"tn": 3}),
        ("eat rice now", "eat lice now", {"tn": 2, "fp": 1}),
        ("eat rice now", "eat now", {"tn": 2, "fp": 1}),
        ("eat rice now", "eat uh rice now", {"tn": 3, "model_insertions": 1}),
        ("eat lice now", "eat rice now", {"tn": 2, "fn": 1}),
        ("eat lice now", "eat lice now", {"tn": 2, "diagnosed": 1}),
        ("eat lice now", "eat mice now", {"tn": 2, "misdiagnosed": 1}),
        ("eat the rice now", "eat rice now", {"tn": 3, "fn": 1}),
        ("eat the rice now", "eat the rice now", {"tn": 3, "diagnosed": 1}),
        ("eat the rice now", "eat a rice now", {"tn": 3, "misdiagnosed": 1}),
        ("eat now", "eat rice now", {"tn": 2, "fn": 1}),
        ("eat now", "eat now", {"tn": 2, "diagnosed": 1}),
    ],
)
def test_one_decision_per_word(said, heard, expected):
    assert decided("eat rice now", said, heard) == expected


def test_korean_by_character():
    assert decided("밥을 먹다", "밤을 먹다", "밤을 먹다", unit="char") == {"tn": 3, "diagnosed": 1}


@pytest.mark.parametrize("normalize", ["basic", "english"])
def test_error_positions_count_the_script_as_written(normalize):
    frame = pd.DataFrame(
        {"script": ["A well-known red cat"], "error_positions": ["3"], "heard": ["a well known led cat"]}
    )
    row = first_row(frame, task="transcripts", script="script", normalize=normalize)
    assert row[["tp", "fp", "fn", "tn"]].tolist() == [1, 0, 0, 3]
    assert "not a word of the script" in refusal(frame.assign(error_positions="5"), task="transcripts", script="script")


@pytest.mark.parametrize(
    ("suffix", "line"), [("txt", "{id} {text}\n"), ("tsv", "{id}\t{text}\n"), ("trn", "{text} ({id})\n")]
)
def test_files_without_a_header_join_by_id_and_name_what_is_missing(suffix, line):
    def saved(name, **texts):
        return write(f"{name}.{suffix}", "".join(line.format(id=key, text=text) for key, text in texts.items()))

    truth = saved("ref", u1="a b c", u2="d e", u3="f")
    analysis = reportgen.evaluate(saved("hyp", u2="", u1="a x c"), task="transcripts", truth_file=truth)
    assert analysis.metrics.loc[0, ["substitutions", "deletions", "wer"]].tolist() == [1, 2, 3 / 5]
    assert notes(analysis)["missing"]["ids"] == "'u3'"


def test_the_repairing_model_is_found_despite_its_error_rate():
    items = {"id": range(9), "script": "we eat rice now", "said": "we eat lice now"}
    heard = {"repairs": "we eat rice now", "faithful": "he ate lice now"}
    frame = pd.concat(pd.DataFrame({**items, "model": model, "heard": text}) for model, text in heard.items())
    analysis = reportgen.evaluate(frame, task="transcripts", script="script")
    assert analysis.metrics["model"].tolist() == ["faithful", "repairs"]
    assert analysis.metrics["wer"].tolist() == [0.5, 0.25]
    mistakes = text_of(section(document_of(frame, task="transcripts", script="script"), "mistakes"))
    assert re.search(r"repairs [^.]* 9 of (the )?9", mistakes)


def test_further_fields_without_a_header_are_named_or_refused():
    options = {"task": "transcripts", "truth_file": write("said.tsv", "u1\twe eat rice\t[]\nu2\tgood\t[]\n")}
    analysis = reportgen.evaluate(write("m.tsv", "u1\twe eat rice\nu2\tgood\n"), **options)
    assert (analysis.metrics.loc[0, "wer"], notes(analysis)["further_fields"]) == (0, {"file": "said.tsv"})
    assert "unclear which is the text" in refusal(write("m.tsv", "u1\ts1\twe eat rice\nu2\ts1\tgood\n"), **options)
