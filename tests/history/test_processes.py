"""Nothing recorded is ever lost, whatever happens to a real process."""

import io
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from support import COMMAND, cells, killed_at, notes, record, records, run, snapshot, table

import reportgen

QUICK = ("--formats", "xlsx", "--history", "history")


def test_builds_at_once_all_land():
    for name in "abc":
        table(3, 2, 1, 9, name).to_csv(f"{name}.csv")
    builds = [
        subprocess.Popen([*COMMAND, "build", f"{name}.csv", *QUICK, "--date", "2026-01-05"], stderr=subprocess.DEVNULL)
        for name in "abc"
    ]
    assert [each.wait() for each in builds] == [0, 0, 0]
    assert set(cells(table(1, 1, 3, 10, "next"), history="history", date="2026-02-01")) == {"a", "b", "c", "next"}


@pytest.mark.parametrize("moment", ["open:history", "os.rename:history", "os.remove:history"])
def test_a_kill_while_recording_leaves_every_record_whole(moment):
    record(table(3, 2, 1, 9, "old"), "2026-01-05")
    before = snapshot("history")
    table(2, 2, 2, 9, "new").to_csv("new.csv")
    assert killed_at(moment, "build", "new.csv", *QUICK, "--date", "2026-02-01").returncode < 0
    assert snapshot("history").items() >= before.items()
    analysis = reportgen.evaluate(table(1, 1, 3, 10, "next"), history="history", date="2026-03-01")
    assert "record_damaged" not in notes(analysis)
    assert "old" in set(analysis.metrics["model"])
    record(table(1, 1, 3, 10, "next"), "2026-03-01")
    assert not list(Path("history").glob(".*"))


def test_a_failed_gate_exits_3_after_the_report_and_the_record_are_written():
    table(3, 2, 1, 9).to_csv("m.csv")
    done = run("build", "m.csv", *QUICK, "--out", "out", "--fail-under", "f1=0.9")
    assert (done.returncode, len(records())) == (3, 1)
    assert "F1 of m is 66.7%" in done.stderr
    assert "out/metrics.xlsx" in snapshot("out")


def test_runs_are_listed_exported_and_removed():
    record(table(3, 2, 1, 9, "old"), "2026-01-05", note="=first")
    record(table(2, 2, 2, 9, "new"), "2026-02-05")
    first, second = records()
    assert first.stem in run("history", "--history", "history").stdout
    exported = pd.read_csv(io.StringIO(run("history", "export", "--history", "history").stdout))
    assert exported[["model", "tp"]].to_numpy().tolist() == [["old", 3], ["new", 2]]
    assert exported["note"][0] == "'=first"
    assert run("history", "remove", first.stem, "--history", "history").returncode == 0
    assert records() == [second]
    assert (first.parent / "removed" / first.name).exists()
