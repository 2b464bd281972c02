import io
import os
import re
import subprocess
import tomllib
from dataclasses import fields
from pathlib import Path

import pandas as pd
import pytest
from support import COMMAND, cells, pdf_pages, refusal, run, run_after, simulated, table, write

import reportgen
from reportgen.cli import main
from reportgen.options.settings import Limits, Settings

DOCS = Path(__file__).parents[2] / "docs"


def imported_by(*arguments):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    return set(run_after(listing, *arguments).stderr.split())


def test_help_and_metrics_import_only_what_they_need():
    table(3, 2, 1, 9).to_csv("m.csv")
    assert not {"pandas", "numpy", "pydantic"} & imported_by("--help")
    assert {"pandas", "matplotlib", "weasyprint", "pptx"} & imported_by("metrics", "m.csv") == {"pandas"}


def test_metrics_prints_the_table_says_how_it_read_and_writes_nothing():
    table(3, 2, 1, 9, "모델\x1b[2J").to_csv("m.csv", index=False)
    done = run("metrics", "m.csv", "--history", "history")
    assert done.stdout.startswith("\ufeffmodel,prompt,n,")
    assert pd.read_csv(io.StringIO(done.stdout))["recall"].tolist() == [0.75]
    assert "truth = truth" in done.stderr and "Focus class: 'error'" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr
    assert [path.name for path in Path().iterdir()] == ["m.csv"]


def test_build_shows_the_ranking_and_names_its_files(capsys):
    simulated().to_csv("all.csv")
    assert main(["build", "all.csv", "--formats", "xlsx", "--date", "2026-01-05"]) == 0
    told = capsys.readouterr().err
    assert re.search(r"1[ ●]+model-\d ", told)
    assert "Wrote output/2026-01-05/metrics.xlsx" in told


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"formats": "pdf,ppt"}, "Did you mean 'pptx'"),
        ({"titel": "x"}, "Did you mean 'title'"),
        ({"date": "yesterday"}, "Write it as 2026-01-31"),
        ({"accent": "red; }"}, "is not a colour"),
        ({"fail_under": "f1=60"}, "Write 0.6 or 60%"),
        ({"only": "n"}, "matches no system"),
        ({"config": "absent.toml"}, "cannot read the settings"),
    ],
)
def test_a_wrong_option_is_explained(options, told):
    assert told in refusal(table(3, 2, 1, 9), **options)


def test_a_flag_overrides_the_file_whose_paths_are_relative_to_it():
    write("team/runs/m.csv", table(3, 2, 1, 9).to_csv())
    config = write("team/reportgen.toml", 'inputs = ["runs"]\nfocus = "ok"')
    assert cells(None, config=config) == {"m": (9, 1, 2, 3)}
    assert cells(None, config=config, focus="error") == {"m": (3, 2, 1, 9)}


def test_korean_labels_or_a_korean_locale_give_a_korean_report(monkeypatch, capsys):
    table(3, 2, 1, 9, labels=("오류", "정상")).to_csv("ko.csv")
    table(3, 2, 1, 9).to_csv("en.csv")
    for locale, name, korean in (("C", "ko.csv", True), ("C", "en.csv", False), ("ko_KR.UTF-8", "en.csv", True)):
        monkeypatch.setenv("LC_ALL", locale)
        main(["metrics", name])
        assert ("Focus class" not in capsys.readouterr().err) == korean


def test_init_makes_next_months_run_a_bare_build_and_never_overwrites():
    write("wide.csv", 'gold,"a ""1""",b\nspam,spam,ham\nham,ham,ham\nham,spam,ham\n')
    flags = ["wide.csv", "--prediction", 'a "1"', "--prediction", "b", "--date", "2026-01-05"]
    assert main(["init", *flags]) == 0
    written = Path("reportgen.toml").read_text("utf-8")
    assert "date" not in tomllib.loads(written)
    assert cells(None) == {'a "1"': (1, 1, 0, 1), "b": (0, 0, 1, 2)}
    assert main(["init", *flags]) == 2
    assert Path("reportgen.toml").read_text("utf-8") == written


def test_the_demo_tells_the_story_and_says_that_it_is_simulated():
    assert main(["demo", "--out", "demo"]) == 0
    best = pd.read_csv("demo/metrics.csv").sort_values("precision").iloc[-1]
    assert (best["precision"], best["recall"]) == pytest.approx((0.35, 0.55), abs=0.03)
    assert best["specificity"] > 0.9
    pages = pdf_pages("demo/report.pdf")
    assert "thenewprompt" in pages[0] and "becausethetestchanged" in pages[0] and "25%target" in pages[0]
    assert all("Simulateddata" in page for page in pages)
    assert "Sincelasttime" in "".join(pages[1:])


def test_the_manual_names_every_setting_and_the_public_surface():
    manual = "".join(path.read_text("utf-8") for path in DOCS.glob("*.md")).replace("-", "_")
    names = [each.name for each in (*fields(Settings), *fields(Limits))] + reportgen.__all__
    assert not [name for name in names if not re.search(rf"`(__|\[|reportgen\.)?{name}\b", manual)]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        (b'[names.classes]\nerror = "slip"\ntitle = "July"', "Move it above the first"),
        ('title = "7월"'.encode("cp949"), "not in UTF-8"),
        (rb'inputs = ["C:\Users"]', "write paths with /"),
    ],
)
def test_usual_slips_in_the_settings_file_name_their_cause(settings, advice):
    write("reportgen.toml", settings)
    assert advice in refusal(table(1, 1, 1, 1))


@pytest.mark.parametrize("command", [["metrics"], ["build", "--formats", "md"]])
def test_a_closed_pipe_does_not_hide_a_failed_gate(command):
    table(5, 9, 4, 80).to_csv("m.csv")
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [*COMMAND, *command, "m.csv", "--fail-under", "recall=0.9"]
    assert subprocess.run(arguments, stdout=writer, stderr=writer).returncode == 3
    os.close(writer)


def test_short_help_lists_a_dozen_flags_and_long_help_all():
    short, long = (set(re.findall(r"(?m)^  (--[a-z-]+)", run("build", flag).stdout)) for flag in ("-h", "--help"))
    assert {"--out", "--baseline"} < short < long
    assert len(short - {"--help"}) == 12
    assert len(long) > sum("help" in each.metadata for each in fields(Settings))


@pytest.mark.parametrize(
    ("typed", "meant"), [("--basline", "--baseline"), ("--format", "--formats"), ("--truth_file=t.csv", "--truth-file")]
)
def test_a_mistyped_flag_gets_the_nearest(typed, meant):
    done = run("build", "m.csv", typed)
    assert (done.returncode, f"Did you mean {meant}?" in done.stderr) == (2, True)


def test_the_examples_replace_no_file():
    write("examples/quiz.csv", "mine")
    assert main(["examples"]) == 2
    assert [path.read_text() for path in Path("examples").iterdir()] == ["mine"]
