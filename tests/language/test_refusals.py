import ast
import pickle
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from support import run, run_after, table, write

import reportgen
from reportgen.cli import main
from reportgen.errors import InputError, refusal
from reportgen.language.korean import has_hangul
from reportgen.language.messages import Phrase, messages_in

PACKAGE = Path(reportgen.__file__).parent
GOOD = "id,truth,prediction\n1,a,a\n2,b,a\n"


def messages(language):
    return messages_in(f"refusals-{language}")


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@cache
def trees():
    return {path.relative_to(PACKAGE): ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def nodes(kind):
    for path, tree in trees().items():
        yield from ((f"{path}:{node.lineno}", node) for node in ast.walk(tree) if isinstance(node, kind))


def calls_of(*names):
    return [(place, call) for place, call in nodes(ast.Call) if ast.unparse(call.func).rpartition(".")[2] in names]


def keyed_calls():
    """Those that make a refusal or a part of one."""
    calls = calls_of("Phrase", "refusal", "doubt")
    return [(place, call) for place, call in calls if getattr(call.args[0], "value", None) in messages("en")]


def test_both_languages_have_the_same_keys_and_placeholders():
    english, korean = ({key: placeholders(text) for key, text in messages(code).items()} for code in ("en", "ko"))
    assert english == korean


def test_korean_is_written_in_korean_and_english_in_english():
    assert not [key for key, text in messages("en").items() if has_hangul(text)]
    texts = {key: re.sub(r"\{\w+\}|\bID\b", "", text) for key, text in messages("ko").items()}
    assert not [key for key, text in texts.items() if re.search(r"\w", text) and not has_hangul(text)]


def test_no_particle_has_to_agree_with_a_value():
    agreeing = re.compile(r"\}['\"]?(?:은|는|이|가|을|를|과|와|으로|로)\b")
    assert not [key for key, text in messages("ko").items() if agreeing.search(text)]


def test_every_refusal_in_the_source_is_given_just_its_values():
    for place, call in keyed_calls():
        of_the_table = {"table"} if ast.unparse(call.func).endswith((".doubt", ".refusal")) else set()
        given = {each.arg for each in call.keywords} | of_the_table
        assert given == placeholders(messages("en")[call.args[0].value]), place


def test_every_key_is_spelled_in_the_source():
    assert not messages("en").keys() - {node.value for _, node in nodes(ast.Constant)}


def kinds_of_input_error():
    names = {"InputError"}
    bases = {node.name: set(map(ast.unparse, node.bases)) for _, node in nodes(ast.ClassDef)}
    while more := {name for name in bases if bases[name] & names} - names:
        names |= more
    return names


def is_text(node):
    if isinstance(node, ast.BinOp):
        return is_text(node.left) or is_text(node.right)
    if isinstance(node, ast.IfExp):
        return is_text(node.body) or is_text(node.orelse)
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def test_no_refusal_is_made_from_plain_text():
    texts = {
        (place.partition(":")[0], ast.unparse(node.targets[0]))
        for place, node in nodes(ast.Assign)
        if is_text(node.value)
    }
    calls = calls_of(*kinds_of_input_error())
    assert len(calls) > 15
    for place, call in calls:
        message = call.args[0]
        assert not is_text(message), place
        assert (place.partition(":")[0], ast.unparse(message)) not in texts, place


def english_words(text):
    """Three in a row are a sentence. Flags, file names and quoted values are not."""
    return re.findall(r"(?<![\w'-])[A-Za-z]+ [a-z]+ [a-z]+\b|\b(?:row|line|and|usage|error)\b", text)


@pytest.mark.parametrize(
    ("content", "options", "korean", "english"),
    [
        (GOOD + "2,b,b\n", {}, "r.csv, 3행 및 r.csv, 4행", "r.csv, row 3 and r.csv, row 4. Remove the repeat."),
        ('{"model": "", "truth": 1, "pred": 1}\n{"model": "m", "truth": 0, "pred": 1}', {}, "1번째 줄", "line 1: the"),
        ("tp,fp,fn,tn\n1,2,x,4\n", {}, "'fn' 열의 'x' 값은 건수가", "'x' in the column 'fn' is not a count."),
        ("truth,gold,prediction\na,b,a\n", {}, "어느 열이 정답인지", "the truth could be any of the columns"),
        ("id,done\na,1\nb,0\n", {}, "--correct done", "'done' marks each item"),
        (GOOD, {"paper": "a3"}, "'a4', 'letter' 중", "paper cannot be 'a3'. Input should be 'a4' or 'letter'."),
        (GOOD, {"beta": "much"}, "숫자로 적으세요", "Input should be a valid number"),
        (GOOD, {"only": "nobody"}, "고를 수 있는 것: 'r'", "matches no system. The choices are 'r'."),
    ],
)
def test_the_command_refuses_in_korean_and_python_in_english(content, options, korean, english, capsys):
    write("r.csv", content)
    assert main(["metrics", "r.csv", "--lang", "ko", *(f"--{key}={value}" for key, value in options.items())]) == 2
    printed = capsys.readouterr().err
    assert korean in printed
    assert "세요" in printed
    assert not english_words(re.sub(r"(?m)^  .*", "", printed))  # but for the file's rows and the commands
    with pytest.raises(InputError, match=re.escape(english)):
        reportgen.evaluate("r.csv", lang="ko", **options)


@pytest.mark.parametrize(
    ("arguments", "korean", "english"),
    [
        (["build", "--tilte", "x"], "알 수 없는 옵션", "error: unrecognized arguments: --tilte. Did you mean --title?"),
        (["build", "--title"], "값이 없습니다", "reportgen build: error: argument --title: expected one argument"),
        (["build", "--accept=yes"], "값을 받지 않습니다", "--accept: takes no value"),
        (["biuld"], "쓸 수 없는 값입니다: 'biuld'", "invalid choice: 'biuld' (choose from"),
        ([], "명령이 없습니다", "the following arguments are required: COMMAND"),
    ],
)
def test_a_wrong_call_is_refused_in_the_language_of_the_locale(arguments, korean, english, monkeypatch, capsys):
    def printed():
        with pytest.raises(SystemExit, match="2"):
            main(arguments)
        return capsys.readouterr().err

    assert re.fullmatch(rf"(?s)usage: .*{re.escape(english)}.*", printed())
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    assert korean in printed()
    assert not english_words(printed())


@pytest.mark.parametrize("flags", [["--lang", "ko"], ["--lang=KO"], ["--config", "team.toml"]])
def test_an_unknown_flag_is_refused_in_the_language_that_the_call_asks_for(flags, capsys):
    write("team.toml", 'lang = "ko"')
    with pytest.raises(SystemExit, match="2"):
        main(["build", "--tilte", *flags])
    assert "알 수 없는 옵션이나 인자입니다: --tilte" in capsys.readouterr().err


def test_a_fault_in_the_settings_file_is_refused_in_its_language(capsys):
    write("reportgen.toml", 'lang = "ko"\n[limits]\nsystems = "many"')
    assert main(["metrics", "r.csv"]) == 2
    assert "reportgen.toml: limits.systems 설정에 쓸 수 없는 값입니다: 'many'. 정수로" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [(MemoryError(), 2, "메모리가"), (KeyboardInterrupt(), 130, "중단"), (OSError(28, "Full"), 2, "(Full). 임시 폴더")],
)
def test_what_stops_a_command_from_outside_is_told_in_korean(fault, status, said, monkeypatch, capsys):
    def stopped(options):
        raise fault

    monkeypatch.setattr("reportgen.cli.commands.metrics", stopped)
    assert main(["metrics", "--lang", "ko"]) == status
    assert said in capsys.readouterr().err


def test_a_wrong_call_is_refused_without_the_heavy_libraries():
    write("reportgen.toml", 'lang = "ko"')
    done = run_after("import sys\nsys.modules.update(pandas=None, numpy=None, pydantic=None)", "build", "--tilte")
    assert done.returncode == 2
    assert "알 수 없는 옵션" in done.stderr


def test_an_error_survives_pickling_in_both_languages():
    place = Phrase("place.row", table="a.csv", number=3)
    error = pickle.loads(pickle.dumps(refusal("ids.empty", place=place)))
    assert str(error).startswith("a.csv, row 3: the id is empty")
    assert error.worded("ko").startswith("a.csv, 3행")


def test_a_caller_can_raise_the_error_with_any_text():
    error = pickle.loads(pickle.dumps(InputError("any {text}")))
    assert str(error) == error.worded("ko") == "any {text}"


def test_a_failed_gate_is_korean_in_the_terminal_and_english_for_programs():
    write("a.csv", table(5, 9, 4, 80).to_csv(index=False))
    told = run("metrics", "a.csv", "--fail-under", "recall=0.9", "--lang", "ko").stderr.splitlines()[-1]
    assert has_hangul(told) and not english_words(told)
    assert not has_hangul(reportgen.evaluate("a.csv", fail_under="recall=0.9", lang="ko").failed_gates[0])
