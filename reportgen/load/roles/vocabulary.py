"""The column names that are recognised without a flag."""

import re
from collections.abc import Collection
from functools import lru_cache

from reportgen.errors import Proposal
from reportgen.language.messages import Phrase
from reportgen.model.spelling import NARROW, tidy
from reportgen.options.settings import InputOptions


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


COUNTS = ("tp", "fp", "fn", "tn")
TOTALS = word_set("total totals sum all grandtotal 합계 총계 계 전체 소계")
OF_A_SUMMARY = word_set("precision recall f1 f1score accuracy support macrof1 wer cer 정밀도 재현율 정확도")
ITEM_TEXT = re.compile(
    r"text|word|sentence|input|question|prompt|review|message|query|heard|said|단어|문장|내용|질문|입력"
)

# Per role, tiers separated by "|". A later tier is tried only when no column has an earlier name.
_NAMES = {
    "truth": "truth groundtruth gt gold goldlabel goldanswer truelabel trueclass ytrue actual actuallabel actualclass"
    " 정답 정답라벨 정답레이블 정답값 실제 실제값 실제라벨 실제정답 참값"
    " | expected expectedlabel expectedoutput expectedanswer reference ref target correctanswer humanlabel ideal"
    " | label labels class true y 라벨 레이블 | answer",
    "prediction": "prediction predictions predicted predict pred preds predictedlabel predlabel predictedclass ypred"
    " yhat modelprediction modelanswer modeloutput 예측 예측값 예측결과 예측라벨 예측레이블 모델예측 모델판정 모델답변"
    " | output response completion hypothesis hyp 판정 판정결과 출력 응답 답변 | answer label 결과",
    "correct": "correct iscorrect passed exactmatch | 정오 정답여부",
    "id": "id itemid sampleid exampleid questionid caseid wordid uid 아이디 항목id 문항id 문항번호"
    " | uttid utteranceid 번호 no idx index",
    "model": "model modelname modelid 모델 모델명 모델이름 | system systemname engine 시스템",
    "prompt": "promptname promptid promptversion 프롬프트명 프롬프트이름 프롬프트버전 | prompt 프롬프트",
    "wording": "promptwording prompttemplate systemprompt 프롬프트내용 프롬프트문구 | prompttext wording",
    "group": "speaker speakerid spk spkid 화자 화자id 발화자 | learner learnerid 학습자 학습자id",
    "repeat": "seed trial epoch 시드 회차",
    "fold": "fold cvfold kfold foldid foldidx 폴드",
    "date": "date rundate testdate evaldate evaluationdate 날짜 일자 평가일 평가일자 실험일 테스트일 | timestamp 일시",
    "seconds": "seconds secs latencys latencyseconds elapsedseconds 처리시간 소요시간 | latency elapsed",
    "milliseconds": "latencyms elapsedms timems",
    "cost": "cost costusd 비용",
    "count": "count freq frequency n 건수 개수 빈도",
    "tp": "tp truepositive truepositives 정탐 참양성",
    "fp": "fp falsepositive falsepositives 오탐 거짓양성 위양성",
    "fn": "fn falsenegative falsenegatives 미탐 거짓음성 위음성",
    "tn": "tn truenegative truenegatives 참음성",
}
# These two count only beside each other.
_RIGHT_OF_TOTAL = {
    "right": "correct ncorrect numcorrect correctcount correctanswers correctpredictions"
    " totalcorrect passed 정답수 맞은개수",
    "total": "total ntotal numtotal totalcount totalquestions totalsamples numsamples nsamples n count 전체 문항수",
}
_SPOKEN = " | transcript transcription 전사 | text sentence 문장"
# What a task knows in place of the usual names. Transcripts and spans have no marks.
_NAMES_BY_TASK = {
    "transcripts": {
        "truth": "truth groundtruth gt gold reference ref said spoken actual 정답 정답전사 실제 실제발화 | expected "
        "target label" + _SPOKEN,
        "prediction": "prediction predicted predict pred predtext hypothesis hyp heard asr recognized 예측 인식"
        " 인식결과 | output response 출력" + _SPOKEN,
        "id": _NAMES["id"] + " | utt key file filename audio audiofilepath path 파일 파일명",
        "script": "script canonical 대본 스크립트 제시문",
        "positions": "errorpositions 오류위치",
        "correct": "",
    },
    "ratings": {
        "truth": "human humanscore humanrating goldscore 사람점수 " + _NAMES["truth"],
        "prediction": "judge judgescore modelscore modelrating predictedscore 모델점수 " + _NAMES["prediction"],
    },
    "spans": {
        "truth": "goldtags truetags nertags goldspans truespans goldentities trueentities truelabels goldlabels "
        + _NAMES["truth"].replace("| label", "| tags tag entities spans label"),
        "prediction": "predtags predictedtags predspans predictedspans predentities predictedentities predlabels "
        "predictedlabels " + _NAMES["prediction"],
        "tokens": "tokens words token word 단어 토큰 | text sentence 문장",
        "correct": "",
    },
    "multilabel": {
        "truth": "truelabels goldlabels " + _NAMES["truth"],
        "prediction": "predictedlabels predlabels " + _NAMES["prediction"],
    },
}
# The options that name a column, and those that can name several.
_OF_A_COLUMN = ("truth", "id", "model", "prompt", "group", "script", "per", "weight", "repeat", "test_set")
_OF_COLUMNS = ("prediction", "correct", "score", "measure", "slices", "text")
_ROLE_NAMES = {
    "truth": Phrase("role.truth"),
    "prediction": Phrase("role.prediction"),
    "correct": Phrase("role.correct"),
    "id": Phrase("role.id"),
    "model": Phrase("role.model"),
    "prompt": Phrase("role.prompt"),
    "group": Phrase("role.group"),
    "script": Phrase("role.script"),
    "repeat": Phrase("role.repeat"),
}


def role_name(role: str) -> Phrase | str:
    """What a refusal calls a column's role. The counts are tp, fp, fn and tn in both languages."""
    return _ROLE_NAMES.get(role, role)


def as_role(column: str, role: str) -> Proposal:
    return Proposal({role: column}, (Phrase("proposal.role", column=column, role=role_name(role)),))


def dividing(column: str, role: str) -> Proposal:
    key = {"repeat": "proposal.reruns", "test_set": "proposal.test_sets"}.get(role, "proposal.models")
    return Proposal({role: column}, (Phrase(key, column=column),))


def without_role(column: str, role: str) -> Proposal:
    return Proposal({role: "none"}, (Phrase("proposal.no_role", column=column, role=role_name(role)),))


@lru_cache(4096)
def name_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", tidy(name).translate(NARROW).casefold())


def spellings(name: str) -> set[str]:
    """`정답(ground truth)` and `meta.speaker` are known by their parts too."""
    bracketed = re.fullmatch(r"(.+?)\s*\((.+)\)", name)
    return {name_key(part) for part in (name, name.rpartition(".")[2], *(bracketed.groups() if bracketed else ()))}


def pattern_regex(pattern: str, anything: str = ".") -> re.Pattern[str]:
    """Turn `{model}__{prompt}` or `{model}/*.csv` into a regular expression with named groups."""
    regex = ""
    for number, piece in enumerate(re.split(r"(\{(?:model|prompt|date|test_set|repeat)\}|\*)", pattern)):
        role = piece[1:-1]
        if number % 2 and role:
            regex += f"(?P={role})" if f"(?P<{role}>" in regex else f"(?P<{role}>{anything}+?)"
        else:
            regex += f"{anything}*" if piece == "*" else re.escape(piece)
    return re.compile(regex, re.IGNORECASE)


class Vocabulary:
    """The names that this run knows: the usual ones for its task, and those that the user gave."""

    SUREST = 10

    def __init__(self, settings: InputOptions, without: Collection[str] = ()) -> None:
        names = _NAMES | _NAMES_BY_TASK.get(settings.task, {}) | dict.fromkeys(without, "")
        self.tiers = {role: [set(tier.split()) for tier in text.split("|")] for role, text in names.items() if text}
        named = [getattr(settings, option) for option in _OF_A_COLUMN]
        named += (name for option in _OF_COLUMNS for name in getattr(settings, option))
        named += re.findall(r"\{([^{}]+)\}", settings.link)
        self.given: list[str] = [name for name in named if name and name.lower() != "none"]
        self.has_answers = bool(settings.prediction) and not settings.declines("prediction")
        self.figures = {*settings.score, *settings.measure, settings.weight}
        self.lists_are_cells = settings.task in ("multilabel", "spans")
        self.truth_axis = settings.truth.lower() if settings.truth.lower() in ("rows", "columns") else ""  # of a matrix
        self.of_the_run = {settings.model, settings.prompt, settings.repeat, settings.test_set, *settings.slices}
        self.positions = [int(name) for name in self.given if re.fullmatch(r"[0-9]{1,4}", name)]
        self._names = self.names_of(*self.tiers)
        # These are far more often a label than the name of a column.
        self._known = self._names - {"true", "no", "y", "n", "correct", "passed", "seed", "trial", "human", "judge"}
        self._known |= {name_key(name) for name in self.given if not name.isdecimal()}

    def names_of(self, *roles: str) -> set[str]:
        counted = (name for role in roles for name in _RIGHT_OF_TOTAL.get(role, "").split())
        return set(counted).union(*(tier for role in roles for tier in self.tiers.get(role, ())))

    def rank(self, name: str, role: str) -> int:
        """How surely a name gives a role: 0 if it is unknown, and else from 3 to SUREST. A part counts for less."""
        tiers = self.tiers.get(role, ())
        whole = (self.SUREST - at for at, tier in enumerate(tiers) if name_key(name) in tier)
        in_part = (self.SUREST - 4 - at for at, tier in enumerate(tiers) if spellings(name) & tier)
        return max((*whole, *in_part), default=0)

    def name_a_pair(self, names: Collection[str]) -> bool:
        """Whether a truth and its answers are among these columns, under their surest names."""
        roles = self.tiers.keys() & {"truth", "prediction"}
        return all(self.tiers[role][0].intersection(map(name_key, names)) for role in roles)

    def may_need(self, name: str, but_for: Collection[str]) -> bool:
        """Whether a flag could mean this column, or its name gives any other role."""
        is_given = any(name_key(each) in spellings(name) or pattern_regex(each).fullmatch(name) for each in self.given)
        return bool(is_given or self.positions or spellings(name) & self.names_of(*self.tiers.keys() - set(but_for)))

    def is_a_name(self, name: str) -> bool:
        return len(name) < 200 and bool(spellings(name) & self._names)

    def knows(self, name: str) -> bool:
        return len(name) < 200 and bool(spellings(name) & self._known - {""})

    def recognised(self, names: Collection[str]) -> int:
        """How many of a row's cells are known column names. `correct` is one only beside another."""
        keys = {name_key(name) for name in set(names) if self.knows(name)}
        if keys:
            keys |= {"correct", "passed"} & set(map(name_key, names))
        return len(keys)
