"""Whatever stops a build, the earlier report stays whole."""

import os
import subprocess
import sys
from pathlib import Path

import pptx
import pytest
from support import killed_at, run, run_after, snapshot, table, write

import reportgen
from reportgen.drafts import drafting_in

BUILD = ("build", "new.csv", "--out", "out", "--formats", "xlsx")


@pytest.fixture
def earlier():
    reportgen.build(table(3, 2, 1, 9, "old"), out="out", formats="xlsx")
    write("out/minutes.txt", "not ours")
    table(2, 2, 2, 9, "new").to_csv("new.csv")
    return snapshot("out")


def test_a_build_replaces_its_own_files_and_no_others(earlier):
    reportgen.build("new.csv", out="out", formats="xlsx")
    changed = {name for name, data in snapshot("out").items() if earlier.get(name) != data}
    assert changed == {"out/.reportgen-written.json", "out/metrics.csv", "out/metrics.xlsx", "out/results.json"}


def test_bad_input(earlier):
    write("new.csv", "id,truth,prediction\n1,ok,ok\n1,ok,error\n")
    done = run(*BUILD)
    assert (done.returncode, snapshot("out")) == (2, earlier)
    assert "new.csv, row 2 and new.csv, row 3" in done.stderr


def test_a_full_disk(earlier):
    done = run_after("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))", *BUILD)
    assert (done.returncode, snapshot("out")) == (2, earlier)
    assert "Free some space" in done.stderr


def test_a_read_only_folder(earlier, monkeypatch):
    def refuse(path, mode=0):  # permissions do not stop root, which CI may be
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "mkdir", refuse)
    with pytest.raises(reportgen.InputError, match="Check the folder's permissions"):
        reportgen.build("new.csv", out="out", formats="xlsx")
    assert snapshot("out") == earlier


def test_a_file_that_is_open_in_another_program(earlier, monkeypatch):
    def as_windows_does(source, target, replace=os.replace):
        if Path(target).name == "metrics.csv":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_windows_does)
    with pytest.raises(reportgen.InputError, match=r"metrics\.csv cannot be written.*close it"):
        reportgen.build("new.csv", out="out", formats="xlsx")
    assert snapshot("out") == earlier


def test_a_history_that_cannot_be_written(earlier):
    with pytest.raises(reportgen.InputError, match="cannot be written"):
        reportgen.build("new.csv", out="out", formats="xlsx", history="new.csv/history")
    assert snapshot("out") == earlier


def test_ctrl_c_between_two_files(earlier):
    done = killed_at("os.rename:new-1", *BUILD, signal="SIGINT")
    assert (done.returncode, done.stderr) == (130, "reportgen: Interrupted. Any earlier report is whole.\n")
    assert snapshot("out") == earlier


def test_a_kill_in_mid_write(earlier):
    assert killed_at("open:new-2", *BUILD).returncode < 0
    assert snapshot("out").items() >= earlier.items()
    assert len(list(Path("out").glob(".reportgen-*"))) == 2
    reportgen.build("new.csv", out="out", formats="xlsx")
    assert [path.name for path in Path("out").glob(".reportgen-*")] == [".reportgen-written.json"]


def test_the_drafts_of_a_build_that_is_still_writing_are_left(earlier):
    with drafting_in(Path("out"), ".reportgen-0123abcd"):
        draft = write("out/.reportgen-0123abcd/new-0", "half")
        reportgen.build("new.csv", out="out", formats="xlsx")
        assert draft.exists()


def test_a_folder_that_the_users_job_has_locked_is_still_written(earlier):
    fcntl = pytest.importorskip("fcntl")
    fcntl.flock(handle := os.open("out", os.O_RDONLY), fcntl.LOCK_EX)
    reportgen.build("new.csv", out="out", formats="xlsx")
    os.close(handle)
    assert snapshot("out") != earlier


def test_an_input_is_never_replaced():
    source = write("metrics.csv", "model,tp,fp,fn,tn\nm,1,2,3,4\n")
    with pytest.raises(reportgen.InputError, match="is an input"):
        reportgen.build(source, out=".", formats="xlsx")


def saved_deck(name):
    pptx.Presentation().save(write(name, b""))
    return name


@pytest.mark.parametrize(
    "options",
    [
        lambda: {"pptx_template": saved_deck("team/slides.pptx")},
        lambda: {"templates": write("team/report.html", "<p>Ours</p>").parent},
        lambda: {"truth_file": write("team/metrics.csv", table(5, 9, 4, 80)[["id", "truth"]].to_csv(index=False))},
        lambda: {"corrections": write("team/metrics.csv", "id,corrected_truth\nw0001,ok\n")},
        lambda: {"config": write("team/summary.md", 'title = "Ours"')},
    ],
)
def test_no_other_file_that_the_run_reads_is_replaced(options):
    given = options()
    before = snapshot("team")
    with pytest.raises(reportgen.InputError, match="is an input"):
        reportgen.build(table(5, 9, 4, 80), out="team", formats="pptx,html,md", **given)
    assert snapshot("team") == before


def test_a_build_runs_no_script_of_the_current_folder_and_leaves_nothing_behind():
    table(5, 9, 4, 80).to_csv("m.csv", index=False)
    for name in ("select", "signal", "pickle"):
        write(f"{name}.py", "open('ran', 'w')")
    Path("scratch").mkdir()
    command = [Path(sys.executable).with_name("reportgen"), "build", "m.csv", "--formats", "pdf,slides"]
    subprocess.run(command, env=os.environ | {"TMPDIR": str(Path("scratch").resolve())}, check=True)
    assert not Path("ran").exists()
    assert not list(Path("scratch").iterdir())
