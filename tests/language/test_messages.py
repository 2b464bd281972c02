import re

import pytest
from support import FIXTURES, table

import reportgen
from reportgen.language.korean import has_hangul, particle
from reportgen.language.messages import Language, Noun, catalogue, messages_in
from reportgen.language.numbers import percent, times
from reportgen.language.text import Span
from reportgen.options.replacements import language_with, placeholders


def test_neither_language_lacks_a_message():
    assert catalogue("en").keys() == catalogue("ko").keys()


def test_korean_is_written_in_korean_and_english_in_english():
    assert not [key for key, text in catalogue("en").items() if has_hangul(text)]
    words_of = {key: re.sub(r"\{[^{}]*\}", "", text) for key, text in messages_in("ko").items()}
    assert not [key for key, text in words_of.items() if len(text) > 40 and not has_hangul(text)]


@pytest.mark.parametrize("code", ["en", "ko"])
def test_every_message_can_be_said(code):
    language = Language.load(code)
    for key, message in messages_in(code).items():
        for value in (1, 2) if not key.startswith("noun.") else ():
            assert not re.search(r"[{}|]|\*\*", language.text(key, **dict.fromkeys(placeholders(message), value))), key


@pytest.mark.parametrize(
    ("word", "form", "expected"),
    [
        ("재현율", "은", "은"),
        ("정밀도", "은", "는"),
        ("F1", "이", "이"),
        ("F2", "이", "가"),
        ("재현율", "으로", "로"),
        ("정상", "으로", "으로"),
        ("26.0%", "으로", "로"),
        ("오류", "이었습니다", "였습니다"),
        ("‘스팸’", "이라고", "이라고"),
        ("정답(ground truth)", "을", "을"),
    ],
)
def test_a_particle_agrees_with_the_word_before_it(word, form, expected):
    assert particle(word, form) == expected


def test_a_replaced_message_takes_plurals_and_nouns():
    language = Language.load("en", {"summary.size": "{n:item}, **{systems:one system|# systems}**"})
    language = language.with_nouns(item=Noun("call", "calls"))
    assert language.say("summary.size", n=1200, systems=1) == (Span("1,200 calls, "), Span("one system", "strong"))


def test_a_value_is_never_read_as_syntax():
    assert Language.load("en").say("name.alone", model="**{item}**") == (Span("**{item}**"),)


@pytest.mark.parametrize(
    ("replacement", "told"),
    [
        ({"answer.use": "{system"}, "cannot be read"),
        ({"answer.use": "{n:.2f}"}, "cannot be read"),
    ],
)
def test_a_wrong_replacement_is_refused(replacement, told):
    with pytest.raises(reportgen.InputError, match=re.escape(told)):
        language_with("en", replacement)


def test_rounding_never_makes_a_value_look_exact():
    shown = [percent(share) for share in (0, 0.0001, 0.2549, 0.9999, 1, 1.0001, 1.5)]
    assert shown == ["0%", "<0.1%", "25.5%", ">99.9%", "100%", ">100%", "150.0%"]
    assert times(1.02) == "1.02"


def test_the_replacements_of_a_stored_settings_file_still_load():
    released = (line.split() for line in (FIXTURES / "stored-v1/messages.txt").read_text().splitlines())
    replacements = {key: "x" + "".join(f"{{{name}}}" for name in names) for key, *names in released}
    language, [warning] = language_with("en", replacements)
    unused = [key for key, message in replacements.items() if language.messages.get(key) != message]
    assert 0 < len(unused) == warning.values["n"] < len(replacements)


def test_a_replacement_with_an_unknown_key_or_placeholder_is_left_unused_with_a_warning():
    replacements = {"old.key": "x", "title.kicker": "{gone}", "answer.use": "{system.__class__}"}
    result = reportgen.evaluate(table(5, 9, 4, 80), messages=replacements)
    assert "'old.key', 'title.kicker', 'answer.use'" in result.warnings[-1]
