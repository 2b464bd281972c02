"""items.html: its address, its chips and its search."""

import io
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
import pytest
from every_kind import CASES
from PIL import Image
from playwright.sync_api import expect
from support import tables

import reportgen

TWO = tables(old=(16, 4, 4, 76), new=(12, 9, 8, 71))


def listed(page, count):
    expect(page.locator("#count")).to_have_text(re.compile(f"^{count} of"))


def test_transcripts_are_ordered_by_their_mistakes_and_found_by_what_was_heard(page, opened):
    said, heard = ["we eat rice now", "i think so too", "very good"], ["we eat lice now", "a sink so two", "very good"]
    opened(pd.DataFrame({"id": list("abc"), "truth": said, "prediction": heard}), task="transcripts")
    page.get_by_label("Order").select_option(label="Most mistakes")
    expect(page.locator(".rows tbody tr").first).to_contain_text("mistakes: 3")
    page.fill("#search", "eat lice now")
    listed(page, 1)


def test_spans_are_ordered_by_their_mistakes(page, opened):
    make, options = CASES["spans"]
    opened(make(3), **options)
    expect(page.get_by_label("Order")).to_contain_text("Most mistakes")


def test_turning_a_phone_keeps_the_filters(page, opened):
    page.set_viewport_size({"width": 390, "height": 844})
    opened(TWO)
    expect(page.locator(".tiles").first).to_be_hidden()
    page.set_viewport_size({"width": 844, "height": 390})
    expect(page.locator(".tiles").first).to_be_visible()


@pytest.mark.parametrize("part", ["system=gone", "other=gone", "slice:age=child", "change=broke", "truth=gone"])
def test_what_an_address_names_in_vain_is_said(page, opened, part):
    opened(TWO, part)
    expect(page.locator("#not-found")).to_contain_text(part)


def test_each_filter_has_a_chip_and_the_focus_outlasts_its_removal(page, opened):
    make, options = CASES["spans"]
    opened(make(3), "kind=boundary&wrong=yes", **options)
    expect(page.locator("#not-found")).to_be_empty()
    page.locator(".chip").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".chip")).to_have_text("Only its mistakes ×")
    expect(page.locator(".chip")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_be_focused()


def test_back_restores_the_search_box(page, opened):
    opened(TWO, "system=old")
    page.locator("#search").press_sequentially("w001")
    listed(page, 10)
    page.evaluate("history.back()")
    listed(page, 100)
    expect(page.locator("#search")).to_have_value("")


def test_choosing_the_compared_system_swaps_the_two(page, opened):
    opened(TWO, "system=new&other=old")
    page.locator("[id='choose:system']").select_option(label="old")
    expect(page.locator("[id='choose:other'] option:checked")).to_have_text("new")


def test_a_misspelt_label_is_refused_as_it_is_typed(page, opened):
    make, options = CASES["multilabel"]
    opened(make(1), **options)
    page.locator(".correction").first.fill("Tense; artikel")
    expect(page.locator(".refused").first).to_contain_text("artikel")
    expect(page.locator("#save-corrections")).to_be_disabled()
    page.locator(".correction").first.fill("Tense; article")
    expect(page.locator("#save-corrections")).to_have_text("Save corrections (1)")


def test_a_picture_loads_from_the_host_that_its_address_redirects_to(browser):
    picture = io.BytesIO()
    Image.new("RGB", (7, 7)).save(picture, "png")

    class Storage(BaseHTTPRequestHandler):
        def do_GET(self):
            is_signed = "signed" in self.path
            self.send_response(200 if is_signed else 302)
            self.send_header("Location", f"http://localhost:{self.server.server_port}/signed.png")
            self.end_headers()
            self.wfile.write(picture.getvalue() if is_signed else b"")

    with ThreadingHTTPServer(("127.0.0.1", 0), Storage) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        reportgen.build(TWO, out="out", formats="items", link=f"http://127.0.0.1:{server.server_port}/{{id}}.png")
        page.goto(Path("out/items.html").resolve().as_uri())
        page.locator(".media").first.click()
        expect(page.locator("img")).to_have_js_property("naturalWidth", 7)
        server.shutdown()
