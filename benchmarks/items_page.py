"""The size of items.html for 100,000 simulated items and 10 systems, and how fast it opens and filters in Chromium."""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

import reportgen

ITEMS, SYSTEMS, TIMES = 100_000, 10, 5
VIEWS = ("outcome=missed", "other=m1&change=broke&slice:age=child", "q=word12", "sort=most_wrong", "sort=highest")
VIEWS += ("list=word", "list=group")
# From the change of address until the next frame has been painted.
TIMED = """view => new Promise(done => {
    const start = performance.now();
    const stop = () => done(performance.now() - start);
    addEventListener("hashchange", () => requestAnimationFrame(() => setTimeout(stop)));
    location.hash = view;
})"""


def results() -> pd.DataFrame:
    random, number = np.random.default_rng(0), np.arange(ITEMS)
    is_error, words = random.random(ITEMS) < 0.09, pd.Series(random.integers(0, 5000, ITEMS)).map("word{}".format)
    shared = {
        "id": [f"u{each // 8}-{each % 8 + 1}" for each in number],
        "speaker": number // 400,
        "age": np.where(number // 400 % 2, "adult", "child"),
        "word": words,
        "truth": np.where(is_error, "error", "ok"),
    }
    frames = []
    for system in range(SYSTEMS):
        score = (random.random(ITEMS) * 0.6 + 0.3 * is_error).round(4)
        heard = words.mask(score > 0.5, words.sample(frac=1, random_state=system).to_numpy())
        own = {"model": f"m{system}", "heard": heard, "score": score}
        frames.append(pd.DataFrame(shared | own | {"prediction": np.where(score > 0.5, "error", "ok")}))
    return pd.concat(frames)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        reportgen.build(results(), out=folder, formats="items", score="score", slice="age")
        file, browser = Path(folder, "items.html"), playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opening, filtering = [], {view: [] for view in VIEWS}
        for _ in range(TIMES):
            page, start = browser.new_page(), time.perf_counter()
            page.goto(file.as_uri())
            page.wait_for_selector("tbody tr")
            opening.append(time.perf_counter() - start)
            for view in VIEWS:
                filtering[view].append(page.evaluate(TIMED, f"system=m0&{view}") / 1000)
            page.close()
        megabytes = file.stat().st_size / 1e6
    print(f"{megabytes:.1f} MB, opens in {median(opening):.2f} s")
    for view, seconds in filtering.items():
        print(f"{median(seconds):.2f} s  {view}")
    return int(megabytes > 15 or median(opening) > 3 or max(map(median, filtering.values())) > 0.2)


if __name__ == "__main__":
    sys.exit(main())
