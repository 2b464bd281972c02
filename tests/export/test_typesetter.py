"""The command's second process changes nothing but the time."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import run, simulated, write

import reportgen
from reportgen.charts.fonts import fonts

BUILD = ("build", "r.csv", "--date", "2026-01-05", "--lang", "ko", "--out", "there")


@pytest.fixture(autouse=True)
def results():
    simulated().to_csv("r.csv", index=False)


def test_the_pdf_is_the_same_with_it_and_whatever_fonts_the_machine_has():
    reportgen.build("r.csv", date="2026-01-05", lang="ko", out="here")
    Path("fonts").mkdir()
    for font in fonts():
        shutil.copy(font.path, "fonts")
    machine = write("fonts.conf", f"<fontconfig><dir>{Path.cwd()}/fonts</dir><cachedir>cache</cachedir></fontconfig>")
    assert run(*BUILD, env=os.environ | {"FONTCONFIG_FILE": str(machine.absolute())}).returncode == 0
    assert Path("there/report.pdf").read_bytes() == Path("here/report.pdf").read_bytes()


def test_a_refusal_there_is_told_here():
    write("team/report.html", "{% if %}")
    done = run(*BUILD, "--templates", "team")
    assert (done.returncode, "report.html" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_it_imports_nothing_from_the_users_folder():
    write("jinja2.py", "open('imported', 'w').close()")
    command = shutil.which("reportgen", path=Path(sys.executable).parent)
    assert subprocess.run([command, *BUILD], capture_output=True).returncode == 0
    assert not Path("imported").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_it_ends_when_the_command_is_killed_during_its_work():
    os.mkfifo("held")
    code = """
import functools
from reportgen.export.typesetter import standing_by, typesetting
work = "import time; held = open('held', 'w'); time.sleep(60); print('outlived', file=held)"
with standing_by():
    typesetting(functools.partial(exec, work))()
"""
    with subprocess.Popen([sys.executable, "-c", code]) as command, Path("held").open() as held:
        command.kill()
        assert held.read() == ""
