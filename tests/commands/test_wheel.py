import os
import shutil
import subprocess
import sys
from pathlib import Path

import pypdf
from support import pdf_pages, table, write

ROOT = Path(__file__).parents[2]


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8", check=True)


def test_the_installed_wheel_builds_a_korean_report_with_no_system_font():
    for name in ("reportgen", "templates"):
        shutil.copytree(ROOT / name, Path("source", name), ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "source")
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", "source")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", *Path("dist").glob("*.whl"))
    shutil.rmtree("source")

    site = Path("site").resolve()
    alone = {"PYTHONPATH": str(site), "FONTCONFIG_FILE": str(write("fonts.conf", "<fontconfig/>").resolve())}
    assert python("-c", "import reportgen.templates as t; print(t.__file__)", **alone).stdout.startswith(str(site))
    table(5, 9, 4, 80, "모델 θ", labels=("오류", "정상")).to_csv("m.csv")
    python(site / "bin/reportgen", "build", "m.csv", "--out", "out", **alone)

    text = "".join(pdf_pages("out/report.pdf"))
    assert "정밀도" in text and "모델θ" in text and "□" not in text
    fonts = pypdf.PdfReader("out/report.pdf").pages[0]["/Resources"]["/Font"].values()
    assert any("Nanum" in font.get_object()["/BaseFont"] for font in fonts)
