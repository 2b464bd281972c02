"""items.html in a real browser."""

import html
import io
import re
import wave
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix
from support import cells, record, simulated, table, tables, write

import reportgen
from reportgen.analyze.diagnose import item_list

GOOD, POOR = (16, 4, 4, 76), (12, 9, 8, 71)
SPOKEN = pd.DataFrame(
    {
        "id": ["a #1", "b 100%"],
        "speaker": ["s1", "s2"],
        "age": ["child", "adult"],
        "script": ["we eat rice", "i think so"],
        "error_positions": ["3", ""],
        "old": ["we eat lice", "i sink so"],
        "new": ["we it lice", "i think so"],
    }
)
DETECTION = {"task": "transcripts", "script": "script", "prediction": ["old", "new"], "slice": "age"}


def tiles(page):
    found = (text.split(maxsplit=1) for text in page.locator(".tile").all_inner_texts())
    return {name.strip(): int(count.replace(",", "")) for count, name in found}


def shows(page, count):
    expect(page.locator("#count")).to_have_text(re.compile(rf"^{count:,} of"))


def rows(page):
    return [" ".join(text.split()) for text in page.locator(".rows tbody tr").all_inner_texts()]


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)


def test_without_filters_the_counts_are_the_reports_and_with_them_they_follow(page, opened):
    frame = simulated(2)
    frame.loc[frame.index % 17 == 0, "prediction"] = ""
    frame = frame.drop(index=range(300, 320))  # so that the ranking is on fewer items than model-0 has
    result = opened(frame, "system=model-0/plain", slice="age")
    [score] = [each.score for each in result.systems if each.system.model == "model-0"]
    assert list(tiles(page).values())[:4] == [score.count(name) for name in ("tp", "fn", "fp", "tn")]
    page.get_by_role("checkbox", name="child").check()
    own = frame[(frame["model"] == "model-0") & (frame["age"] == "child") & (frame.index >= 20)]
    shows(page, len(own))
    assert tiles(page)["false alarm"] == ((own["truth"] == "ok") & (own["prediction"] == "error")).sum()
    page.get_by_role("checkbox", name="not all systems ran").check()
    shows(page, 150)


@pytest.mark.parametrize("count", [3, 200])
def test_any_cell_of_the_matrix_can_be_listed(page, opened, count):
    classes = [f"c{number:03}" for number in range(count)]
    frame = simulated(1, items=6000, classes=classes, speakers=0)
    matrix = confusion_matrix(frame["truth"], frame["prediction"], labels=classes)
    opened(frame)
    if count == 3:
        assert page.locator(".cell").all_inner_texts() == [f"{each:,}" for each in matrix.ravel()]
        page.get_by_label("c001 → c002").click()
        shows(page, matrix[1, 2])
    else:
        page.locator(".confusion").first.click()
        shows(page, (matrix - np.diag(matrix.diagonal())).max())
        page.select_option("[id='choose:truth']", label="c199")
        expect(page.locator("#chips")).to_contain_text("c199")
        page.select_option("[id='choose:answer']", label="c199")
        shows(page, matrix[199, 199])


def test_the_words_that_one_system_broke_for_children_and_a_view_that_can_be_sent(page, opened):
    opened(SPOKEN, "system=new", **DETECTION)
    page.get_by_label("Compared with").select_option(label="old")
    page.get_by_role("button", name="1 broke").click()
    expect(page.locator("#chips")).to_contain_text("broke")
    page.get_by_role("checkbox", name="child").check()
    expect(page.locator("#chips")).to_contain_text("child")
    assert len(rows(page)) == 1 and "we it lice false alarm we eat lice passed" in rows(page)[0]
    assert page.locator("mark.own").inner_text() == "eat"
    before = rows(page)
    page.reload()
    shows(page, 1)
    assert rows(page) == before


def test_after_a_failed_gate_it_opens_on_what_broke_against_the_recorded_run(page, opened):
    record(table(80, 30, 20, 870), "2026-01-05")
    opened(table(40, 90, 60, 810), history="history", date="2026-02-05", fail_on_regression=True)
    shows(page, 40 + 60)
    assert "m (2026-01-05)" in page.locator("thead").inner_text()


def test_a_correction_survives_a_reload_and_the_next_build_uses_it(page, opened):
    frame = pd.concat([tables(a=GOOD).assign(corpus=name) for name in "xy"])
    opened(frame, "test_set=y&outcome=missed", test_set="corpus")
    page.get_by_label("Correct the truth: w0016").select_option("ok")
    page.reload()
    expect(page.get_by_label("Correct the truth: w0016")).to_have_value("ok")
    metrics = reportgen.evaluate(frame, test_set="corpus", corrections=saved(page, "#save-corrections")).metrics
    assert metrics.set_index("test_set").loc[["x", "y"], "fn"].tolist() == [4, 3]


def test_items_without_ids_can_be_corrected(page, opened):
    frame = table(*GOOD, labels=("-1", "0")).drop(columns="id")
    opened(frame, "outcome=false_alarm", focus="-1")
    page.get_by_label("Correct the truth: #21").select_option("-1")
    assert cells(frame, focus="-1", corrections=saved(page, "#save-corrections"))["m"] == (17, 3, 4, 76)


def test_a_correction_is_not_mapped_a_second_time(page, opened):
    options = {"map": ["error=ok", "ok=error"], "focus": "none"}
    opened(table(*GOOD), **options)
    page.get_by_label("Correct the truth: w0016").select_option("error")
    corrected = reportgen.evaluate(table(*GOOD), corrections=saved(page, "#save-corrections"), **options)
    assert corrected.metrics["accuracy"][0] == 0.93


def test_the_repeats_of_an_item_share_one_correction(page, opened):
    opened(pd.concat([table(*GOOD, seed=seed) for seed in (1, 2)]), "outcome=missed")
    page.get_by_label("Correct the truth: w0016/2").select_option("ok")
    expect(page.get_by_label("Correct the truth: w0016", exact=True)).to_have_value("ok")
    assert pd.read_csv(saved(page, "#save-corrections"))["id"].tolist() == ["w0016"]


def test_test_sets_with_other_classes_and_systems_share_one_matrix(page, opened):
    few = tables(a=GOOD, b=POOR).assign(corpus="few")
    many = simulated(["a"], classes=("error", "x", "y"), speakers=0).assign(corpus="many").drop(columns="prompt")
    opened(pd.concat([few, many]), "system=a&outcome=count&change=of", test_set="corpus", focus="error")
    page.locator(".chip").first.click()
    shows(page, 400)
    assert sum(map(int, page.locator(".cell").all_inner_texts())) == 400


def test_a_recording_plays_on_a_click_and_not_before(page, opened):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    write("my audio/a #1.wav", sound.getvalue())
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    opened(SPOKEN, link="my audio/{id}.wav", **DETECTION)
    assert not [each for each in asked if ".wav" in each]
    page.get_by_label("Play the recording").first.click()
    page.locator("audio").evaluate("audio => audio.played.length || new Promise(done => audio.ontimeupdate = done)")
    assert page.locator("audio").evaluate("audio => audio.duration") == 1
    page.get_by_label("Play the recording").last.click()
    expect(page.locator(".about [role=alert]")).to_contain_text("could not be loaded")


def test_users_text_stays_text_and_only_files_and_the_web_are_linked(page, opened):
    Image.new("RGB", (7, 7)).save("p.png")
    texts = ["</script><img src=x onerror=alert(1)>", "=1+1", "__proto__", "long " * 100]
    links = ["javascript:alert(1)", " JavaScript:alert(1)", "p.png", "https://pages.invalid/a#b"]
    frame = table(1, 1, 1, 1, "<b>m</b>", ("constructor", "ok"), text=texts, where=links)
    opened(frame, link="{where}", title="</title><i>")
    assert texts[0] in rows(page)[0] and not page.locator("img, b, i").count()
    assert [each.get_attribute("href") for each in page.locator("a").all()] == [links[3]]
    assert page.locator("details.text").count() == 1
    page.get_by_label("Show or hide").click()
    expect(page.locator("img")).to_have_js_property("naturalWidth", 7)
    assert pd.read_csv(saved(page, "#save-rows"))["text"].tolist()[:2] == [texts[0], "'=1+1"]


def test_transcripts_are_aligned_and_their_words_listed(page, opened):
    frame = pd.DataFrame({"truth": ["a b c", "b d", "e"], "prediction": ["a x c y", "d", "e"]})
    opened(frame, task="transcripts")
    assert (page.locator("del").all_inner_texts(), page.locator("ins").all_inner_texts()) == (["b", "b"], ["x", "y"])
    page.select_option("[id='choose:list']", label="Rates by word")
    expect(page.locator("tbody tr").first).to_have_text(re.compile(r"^b\s*2 of 2 100.0%"))
    page.get_by_role("button", name="b", exact=True).click()
    shows(page, 2)


def test_sets_of_labels_have_outcomes_for_each_label_and_can_be_corrected(page, opened):
    frame = pd.DataFrame({"id": range(3), "truth": ["a;b", "a", "c"], "prediction": ["b", "a;c", "c"]})
    opened(frame, "label=a", task="multilabel")
    assert tiles(page) == {"found": 1, "left out": 1, "added": 0, "rightly absent": 1}
    assert page.locator("td mark").all_inner_texts() == ["b", "− a", "a", "+ c", "c"]
    page.get_by_label("Correct the truth: 0").fill("b")
    corrected = reportgen.evaluate(frame, task="multilabel", corrections=saved(page, "#save-corrections"))
    assert corrected.metrics["accuracy"][0] == pytest.approx(2 / 3)


def test_ratings_and_marks_have_their_own_outcomes(page, opened):
    opened(pd.DataFrame({"truth": [1, 2, 3, 4, 5], "prediction": [1, 3, 5, 4.2, 5]}), task="ratings")
    assert tiles(page) == {"right": 3, "wrong": 1, "far off": 1} and "4.2" in rows(page)[3]
    opened(pd.DataFrame({"question": ["one?", "two?"], "correct": [1, 0]}), lang="ko")
    assert tiles(page) == {"맞음": 1, "틀림": 1} and page.locator("#save-corrections").is_hidden()


def test_search_sort_and_the_keyboard(page, opened):
    frame = table(*GOOD).assign(score=lambda frame: frame.index % 37, text=lambda frame: "Item " + frame["id"])
    opened(frame, "sort=lowest&outcome=false_alarm", score="score", threshold=20, flag_below=True)
    assert "score 0" in rows(page)[0]
    page.get_by_role("button", name="caught").focus()
    page.keyboard.press("Enter")
    shows(page, 20)
    expect(page.get_by_role("button", name="20 caught")).to_be_focused()
    page.get_by_label("Search").press_sequentially("item W001")
    shows(page, 10)


def test_it_fits_a_phone(page, opened):
    page.set_viewport_size({"width": 360, "height": 700})
    opened(SPOKEN, "system=new&other=old", **DETECTION)
    page.click("#filters > summary")
    assert page.locator("html").evaluate("html => html.scrollWidth") == 360


def test_each_link_of_the_report_lists_as_many_items_as_its_heading_says(page, opened):
    frame = tables(main=(80, 30, 20, 870), new=(40, 90, 60, 810), third=(70, 20, 30, 880))
    opened(frame, formats="items,html", fail_if_worse_than="main", link="audio/{id} #.wav")
    report = Path("out/report.html").read_text("utf-8")
    assert "<script" not in report and re.search(r'href="\.\./audio/w\d+%20%23\.wav"', report)
    links = re.findall(r'class="heading">\D*(\d+)[^<]*</h\d>\s*<p class="note"><a href="(items[^"]+)"', report)
    assert len(links) >= 4
    for count, address in links:
        page.goto(f"{Path('out').resolve().as_uri()}/{html.unescape(address)}")
        shows(page, int(count))


def test_past_the_limit_it_keeps_the_mistakes_and_says_so(page, opened, monkeypatch):
    monkeypatch.setattr(item_list, "MOST_ANSWERS", 100)
    opened(tables(a=GOOD, b=POOR))
    shows(page, 17)
    assert "83 items that every system gets right are left out" in page.inner_text("main")


def test_the_same_input_gives_the_same_file():
    made = []
    for out in ("one", "two"):
        reportgen.build(SPOKEN, out=out, formats="items", date="2026-01-05", **DETECTION)
        made.append(Path(out, "items.html").read_text("utf-8"))
    assert made[0] == made[1] and "default-src &#39;none&#39;" in made[0]
