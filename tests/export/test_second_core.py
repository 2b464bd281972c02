import multiprocessing
import os
from functools import partial
from pathlib import Path

import pytest
from support import run, table

import reportgen
from reportgen.export.second_core import second_core


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_a_job_is_done_elsewhere_unless_that_fails():
    with second_core() as other:
        assert other.begin(os.getpid)() != os.getpid()
        with pytest.raises(ValueError, match="invalid literal"):
            other.begin(partial(int, "x"))()
        (process,) = multiprocessing.active_children()
        process.kill()
        process.join()
        assert other.begin(os.getpid)() == os.getpid()


def test_no_process_is_left_behind():
    with second_core():
        assert multiprocessing.active_children()
    assert not multiprocessing.active_children()


def test_the_command_writes_the_pdf_that_one_process_writes():
    table(5, 9, 4, 80).to_csv("m.csv")
    assert run("build", "m.csv", "--out", "two", "--sections", "summary").returncode == 0
    reportgen.build("m.csv", out="one", sections="summary")
    assert Path("two/report.pdf").read_bytes() == Path("one/report.pdf").read_bytes()
