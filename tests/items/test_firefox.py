"""items.html from a disk in Firefox, where playing, saving and storage have rules of their own.

Playwright cannot drive a stock Firefox, so these go through Mozilla's Marionette.
"""

import shutil
import socket
import wave
from pathlib import Path

import pandas as pd
import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from support import cells, table

import reportgen


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("items.html was not tested in Firefox: install it")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    browser = Marionette(bin=path, app="fxdesktop", port=port, headless=True, prefs=downloads, startup_timeout=120)
    browser.start_session()
    browser.timeout.implicit = 30
    yield browser
    browser.cleanup()


def test_a_recording_plays_and_a_correction_is_kept_and_saved(firefox):
    with wave.open("w0000.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    frame = table(16, 4, 4, 76)
    reportgen.build(frame, out="out", formats="items", link="{id}.wav", date="2026-01-05")
    firefox.set_window_rect(width=1300, height=900)
    firefox.navigate(Path("out/items.html").resolve().as_uri())
    wait = Wait(firefox, timeout=30)

    def found(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    found(".media").click()
    wait.until(lambda _: found("audio").get_property("duration") == 1)
    found(".tile.caught").click()
    wait.until(lambda _: found("#count").text.startswith("16 of 100"))

    found(".correction option[value=ok]").click()
    firefox.refresh()
    assert found(".correction").get_property("value") == "ok"
    found("#save-corrections").click()
    saved = Path("corrections-2026-01-05.csv")
    wait.until(lambda _: saved.exists() and saved.stat().st_size)
    assert pd.read_csv(saved).to_numpy().tolist() == [["w0000", "ok"]]
    assert cells(frame, corrections=saved) == {"m": (15, 5, 4, 76)}
