"""Each sentence has to be true of the data at hand."""

import re

import pandas as pd
import pytest
from support import document_of, record, section, simulated, table, tables, text_of, write

from reportgen.model.document import Table, parts_of

RARE = (50, 140, 50, 1760)


def said(source, key="summary", **options):
    return text_of(section(document_of(source, **options), key))


def test_precision_and_recall_are_worked_on_the_leaders_own_counts():
    text = said(tables(weak=(20, 140, 80, 1760), best=RARE), "reading")
    assert "50 ÷ (50 + 140) = 26.3%" in text
    assert "50 ÷ (50 + 50) = 50.0%" in text
    assert "20 ÷ (20 + 80) = 20.0%" in said(tables(weak=(20, 140, 80, 1760), best=RARE), "reading", feature="weak")


@pytest.mark.parametrize(
    ("systems", "verdict"),
    [
        ({"a": RARE, "b": (10, 300, 90, 1600)}, "Use a: 160 fewer false alarms than b"),
        ({"a": RARE, "b": (49, 140, 51, 1760)}, "for b, but that gap could be luck"),
        ({"a": RARE, "b": RARE}, "2 systems have the same overall score (F1)"),
        ({"a": RARE}, "a catches 50 of 100 errors, with 140 false alarms It is the only candidate"),
        ({"a": (0, 0, 10, 90)}, "it catches 0: recall 0%"),
        ({"a": (1, 60, 9, 30)}, "a does no better than flagging everything"),
        ({"a": (0, 5, 0, 95), "b": (0, 9, 0, 91)}, "The test set has no errors"),
    ],
)
def test_the_verdict_fits_the_data(systems, verdict):
    assert verdict in said(tables(**systems))


def test_rarity_is_no_excuse_for_a_system_that_does_no_better_than_chance():
    assert "because errors are rare" in said(table(*RARE))
    assert "because errors are rare" not in said(table(2, 140, 98, 1760))


def test_a_common_focus_brings_the_rare_class_to_page_1():
    text = said(table(*RARE), focus="ok")
    assert "the large majority" in text
    assert "precision 26%, recall 50%" in text


def test_a_switch_gives_both_sides_in_counts():
    text = said(tables(new=(70, 160, 30, 1740), old=RARE), "choice", baseline="old")
    assert "20 fewer missed errors, for 20 more false alarms" in text


def test_a_section_with_nothing_to_say_is_left_out():
    counts = write("c.csv", "model,tp,fp,fn,tn\nm,5,5,5,85\n")
    assert [each.key for each in document_of(counts).sections] == ["summary", "reading", "why", "method"]


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_nothing_about_speech_appears_unless_it_is_the_data(lang):
    text = text_of(document_of(simulated(classes=("spam", "ham"), speakers=0), lang=lang))
    assert not re.search("(?i)learner|speech|speaker|pronunc|학습자|발음|화자|음성", text)


def test_the_users_own_words_reach_the_pages():
    write(
        "reportgen.toml",
        """title = "Fraud in March"
        description = "Calls to our desk."
        conclusion = "We keep it."
        story = "Picture a customs officer."
        nouns = { item = "call", target = ["fraud case", "fraud cases"] }
        names.models = { m = "House model" }
        notes = { why = "March was quiet." }
        messages = { "answer.if_good_enough" = "Just this one." }
        ko = { title = "3월 사기 탐지" }""",
    )
    text = text_of(document_of(table(*RARE)))
    for own in ("Fraud in March", "Calls to our desk.", "We keep it.", "customs officer", "March was quiet."):
        assert own in text
    assert "House model catches 50 of 100 fraud cases" in text
    assert "Just this one." in text
    assert "no-goal" not in text
    assert document_of(table(*RARE), lang="ko").title == "3월 사기 탐지"


def test_a_long_name_is_shortened_and_given_whole_once():
    name = " ".join(f"word{i}" for i in range(50))
    assert text_of(document_of(simulated(prompts=("plain", name))).sections).count(name) == 1


def test_a_model_that_repairs_errors_is_named():
    scripts, spoken = ["we eat rice", "very good", "i think so"], ["we eat lice", "berry good", "i sink so"]
    frame = pd.DataFrame({"script": scripts, "truth": spoken, "fixer": scripts, "honest": spoken})
    text = said(frame, "mistakes", task="transcripts", script="script", prediction=["fixer", "honest"])
    assert "For 3 of the 3 errors, fixer wrote what the script says" in text


def test_page_1_weighs_the_newcomer_against_the_earlier_leader():
    record(table(*RARE, "old"), "2026-01-05")
    text = said(table(90, 100, 10, 1800, "new"), history="history", date="2026-02-05")
    assert "Switch to new:" in text and "Best before old" in text


def test_after_the_answer_the_talk_explains_the_outcomes_before_any_metric():
    slides = [text_of((each.title, each.columns, each.takeaway)) for each in document_of(simulated()).slides]
    outcomes = next(i for i, text in enumerate(slides) if "four outcomes" in text)
    assert "The errors are what matters" in slides[outcomes - 1] and "no-goal" in slides[outcomes]
    assert not re.search("(?i)precision|recall|F1", " ".join(slides[2 : outcomes + 1]))


def test_the_talk_calls_its_invented_transcript_invented():
    source = write("heard.csv", "id,truth,prediction\n1,a b c,a x c\n2,d e,d e\n")
    slides = [text_of(each.columns) for each in document_of(source, task="transcripts").slides]
    assert ["An invented example" in text for text in slides if "shells" in text] == [True]


def test_a_table_without_a_header_row_names_each_of_its_rows():
    source = write("heard.csv", "id,truth,prediction\n1,a b c,a x c\n2,d e,d e\n")
    parts = parts_of(document_of(source, task="transcripts"))
    names = [text_of(row[0].text) for part in parts if isinstance(part, Table) and not part.header for row in part.rows]
    assert "Said" in names and all(names)


def test_the_talk_explains_macro_f1_before_it_ranks_by_it():
    slides = document_of(simulated(classes=("a", "b", "c"))).slides
    texts = [text_of((each.title, each.columns, each.footing)) for each in slides[2:]]
    assert "is the average of every class" in next(text for text in texts if "macro f1" in text.lower())


@pytest.mark.parametrize("models", [1, 9])
def test_only_the_last_slide_repeats_a_title(models):
    titles = [text_of(each.title) for each in document_of(simulated(models)).slides[:-1]]
    assert len(set(titles)) == len(titles)


@pytest.mark.parametrize(("prompts", "shown"), [(("a",), []), (("a", "b"), ["6"])])
def test_a_slide_that_leaves_systems_out_says_so(prompts, shown):
    slides = document_of(simulated(6, prompts)).slides
    assert re.findall(r"(\d+) of the 12 systems are shown", text_of(tuple(each.footing for each in slides))) == shown


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_metric_on_the_pages_is_in_the_glossary(lang):
    frame = simulated().assign(score=lambda frame: (frame["prediction"] == "error") * 0.6 + frame.index % 7 / 20)
    glossary = text_of(section(document_of(frame, score="score", beta=2, lang=lang), "method").blocks[0])
    names = {"en": ["Precision", "Recall", "Accuracy", "Average precision"], "ko": ["정밀도", "재현율", "정확도"]}
    for name in ("F1", "F2", "ROC AUC", *names[lang]):
        assert name in glossary


def test_rarity_is_no_excuse_for_a_low_recall():
    assert "because errors are rare" not in said(table(10, 1, 90, 1899))
    assert "7 in 10 of its flags are wrong, partly because errors are rare: 1 item in 20" in said(table(*RARE))


def test_flagging_nothing_has_one_figure():
    text = said(table(*RARE), "why")
    assert "Flag nothing 0 0 95.0%" in text and "97.4%" not in text


def test_neither_of_two_systems_with_much_the_same_counts_is_recommended():
    assert "No winner yet" in said(tables(a=RARE, b=RARE))
    assert "No winner yet" in said(tables(a=RARE, b=(49, 141, 51, 1759)))


def test_page_1_names_what_is_outside_the_ranking():
    log = write("log.csv", "date,model,tp,fp,fn,tn\n2026-01-05,a,5,5,5,85\n2026-02-05,b,9,1,1,9\n")
    assert "a was run only on another test set" in said(log)
    truth = write("truth.csv", "id,truth\n1,error\n2,ok\n3,ok\n")
    assert "1 entry of the truth file was run by no system" in said(
        write("m.csv", "id,prediction\n1,error\n2,ok\n"), truth_file=truth
    )


def test_the_pages_say_which_way_the_scores_run():
    frame = table(*RARE).assign(score=lambda frame: (frame["prediction"] == "ok") * 50 + frame.index % 7)
    text = text_of(document_of(frame, score="score", threshold=30, flag_below=True))
    assert "Flag at 30 or below" in text
    assert "or above" not in text


def test_the_talk_has_its_slide_on_mistakes_without_the_ranking():
    slides = document_of(simulated(classes=list("abc")), sections="summary,mistakes").slides
    assert "Where it goes wrong" in [each.kicker for each in slides]


def test_examples_show_the_items_own_text_and_not_another_prompts_response():
    frame = table(*RARE).rename(columns={"prediction": "plain"}).drop(columns="model")
    frame = frame.assign(coach="ok", query="where is it", coach_response="other words", prompt_tokens=98765)
    text = said(frame, "mistakes", prediction=["plain", "coach"])
    assert "where is it" in text and "other words" not in text and "98765" not in text


def test_a_word_stays_in_the_examples_when_it_is_a_slice():
    frame = table(*RARE).assign(word=["rice", "lice"] * 1000)
    assert "rice" in said(frame, "mistakes", slice="word").partition("Examples of")[2]


def test_a_charts_file_name_does_not_depend_on_the_other_systems():
    def names(*models):
        charts = document_of(simulated([f"{'a very long name ' * 5}{end}" for end in models]), formats="charts").charts
        return {chart.name for chart in charts if chart.name.startswith("matrix")}

    assert len(names("x", "y") & names("y", "z")) == 1


def test_a_table_of_words_shows_spellings_and_sentences_that_fail_throughout():
    frame = table(20, 0, 0, 180).assign(word="rice", heard="rice")
    frame["id"] = [f"u{number // 5}-{number % 5 + 1}" for number in frame.index]
    frame.loc[100:109, ["prediction", "word", "heard"]] = ["error", "six", "6"]
    text = said(frame)
    assert "Go through 2 sentences They hold 10 of the 10 false alarms" in text
    assert "10 mistakes are the same word written another way, such as “six” as “6”" in text


def test_many_classes_get_their_weakest_and_the_class_that_attracts_wrong_answers():
    frame = simulated(1, items=900, classes=list("abcdefgh"))
    text = said(frame.assign(prediction=frame["prediction"].mask(frame.index % 4 == 0, "h")))
    assert "The weakest classes" in text and "Look at “h”" in text


def test_an_example_says_what_was_heard_only_where_the_input_does():
    frame = table(5, 9, 4, 82, word="rice").assign(id=[f"r{i // 5}-{i % 5 + 1}" for i in range(100)])
    frame["word"] = ["we", "eat", "rice", "at", "home"] * 20
    without, given = (text_of(section(document_of(each), "mistakes")) for each in (frame, frame.assign(heard="lice")))
    assert ("Script" in without, "Heard" in without, "Heard" in given) == (True, False, True)
