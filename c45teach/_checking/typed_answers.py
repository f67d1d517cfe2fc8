"""Read what a student typed, as a number or as one of some options. None means unreadable.

Notebooks, worksheets and the website all read answers here. Nothing is guessed: an answer that
could mean two things is unreadable, which is not the same as wrong.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Literal

from c45teach._i18n import N_, _
from c45teach._io.cells import FULL_WIDTH, TO_PYTHON, numeral_pattern

Kind = Literal["figure", "count", "cut"]

MAX_LENGTH = 200  # of a typed number; matching a far longer text would be slow
TOO_LARGE = 1e100
QUOTES = " \"'“”"
KEYBOARD = FULL_WIDTH | {"−": "-", "–": "-", "。": ".", "’": "'"}
FROM_KEYBOARD = str.maketrans(KEYBOARD)

# These patterns are also run by JavaScript, so they use only the syntax that both share.
NUMERAL = numeral_pattern(".,", "").pattern  # as in a table, but either sign is a decimal mark
NAME = r"(?! ?\d)(?:[^.,;:=≈<>≤≥()]|\.(?![ \d])|\([^()]*\))+"  # "cut 1", "Gain(S, Wind)"
ARITHMETIC = r"(?:[\d.+*/×÷·^²₂_()\[\] x-]|,\d|log|ln|lg|bits?)+"
WORKING = rf"(?:{NAME}[=≈:])*(?:{ARITHMETIC}[=≈])*"  # "gain = 0.985 − 0.721 ="
TEST = rf"(?:{NAME})?(?:[=≈≤≥]|[<>]=?)"  # "Humidity ≤"
SAYING = r"\D*(?:\bis|[为是约于有错了])"
ROUGHLY = r"~|about|around|roughly|approx\.?|approximately"
OVER = r"[/÷、]|(?:out )?of"  # a Chinese keyboard's slash key gives 、
UNIT = (  # none of them scales the number, as "K" or "million" would
    r"bits?|errors?|rows?|days?|leaves|of (?:the|a) row|degrees|°? ?[cf]?|[℃℉]|[cm]m|k?g"
    r"|approx|比特|[个次天行条度](?:错误|样本|叶[结节]点)?"
)
ASIDE = r"\((?![\d.]+\))[^()]*\)\.?"  # "(3 d.p.)", but not "(3)", which may be a factor
NUMBER = re.compile(
    rf"{WORKING}(?:{TEST}|{SAYING})? ?(?:{ROUGHLY})? ?({NUMERAL})(?: ?({OVER}) ?({NUMERAL}))?"
    rf" ?(%|per ?cent)?(?:\.\.\.? ?|… ?)?(?:{UNIT})\.? ?(?:{ASIDE})?",
    re.ASCII,
)
DOUBT = r"\b(?:not|no|never|neither|nor|cannot|except|without|or)\b|n't|!=|[≠不非没或]"
BOUND = r"[<>≤≥]|[^等]于|[最至][多少]|超过"
THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)"  # 97,500 may be 97.5
RATE = r"(?:[/÷、%]|cent)[^=]*$"  # 3/14 may be 3, or the share that 3 is
# What makes each kind of answer unreadable, although it has the form of a number.
AMBIGUOUS = {
    "figure": f"{DOUBT}|{BOUND}",
    "count": f"{DOUBT}|{BOUND}|{THOUSANDS}|{RATE}",
    "cut": f"{DOUBT}|{THOUSANDS}",
}

IN_A_WORD = r"a-z\u00df-\u052f0-9_/"  # with the other alphabets that set words apart by spaces
ARTICLE = re.compile(r"\ba (?!(?:or|and|is|because)\b)(?=[a-z]{2})")  # not the option (a)
# All that may stand beside a choice. There are too many ways to deny one to list those instead.
AFFIRMING = re.compile(
    r"\b(?:the|it|it's|is|so|i|we|think|choose|pick|should|be|answer|option|root|winner|wins"
    r"|best|right|correct|column|attribute|class|id|has|highest|most|gain|ratio)\b"
    r"|根[结节]点|答案|选[项择]?|划分|属性|应该?|[我是为的]|[\d .,;:()<=>≤≥'\"“”-]",
    re.ASCII,
)
BECAUSE = re.compile(r"(?:\b(?:because|since)\b|, as |因为).*")
# A word or two after a mark are a verdict on the choice, which may be against it.
REASON = re.compile(r"^[^a-z]*(?:[,.)]| -) ?(?:\S+ \S+ \S|[\u4e00-\u9fff]{4}).*")
DENIAL = re.compile(
    rf"{DOUBT}|wrong|false|incorrect|reject|wors[et]|\b(?:out|los[et]s?)\b|[=:] ?0$|[错否]|排除",
    re.ASCII,
)

# The words that may be typed for an answer or a figure, with | between them.
OTHER_WORDS = {
    "yes": N_("yes|y"),
    "no": N_("no|n"),
    "none": N_("none|"),
    "leaf": N_("leaf|"),
    "prune": N_("prune|pruned|pruning|make a leaf"),
    "keep": N_("keep|kept"),
    "penalty": N_("penalty|"),
    "split information": N_("split information|"),
    "gain ratio": N_("gain ratio|"),
    "average gain": N_("average gain|"),
    "cut": N_("cut|threshold"),
    "winner": N_("winner|"),
    "verdict": N_("verdict|"),
    "entropy": N_("entropy|"),
    "entropy before": N_("entropy before|"),
    "remaining entropy": N_("remaining entropy|"),
    "gain": N_("gain|"),
    "Gini": N_("Gini impurity|Gini index"),
    "Gini before": N_("Gini impurity before|Gini index before"),
    "weighted Gini": N_("Gini index|remaining Gini|Gini after"),
    "Gini gain": N_("gain|reduction in Gini"),
    "misclassification": N_("error|error rate|misclassification error|classification error"),
    "misclassification before": N_("error before|error rate before"),
    "weighted misclassification": N_("weighted error|remaining error|error after"),
    "misclassification gain": N_("gain|error gain|reduction in error"),
}


def is_blank(given: object) -> bool:
    """Whether nothing has been typed in place of the three dots."""
    if isinstance(given, str):
        return not given.strip(". ")
    return given is ... or given is None


def as_typed(given: object) -> str:
    """The text without capitals, full-width characters, or quotes typed twice."""
    return str(given).translate(FROM_KEYBOARD).casefold().strip(QUOTES)


def tidied(given: object) -> str:
    """The text as typed, with single spaces."""
    return " ".join(as_typed(given).split())


def value_of(numeral: str) -> float:
    """The number that a match of NUMERAL stands for."""
    return float(numeral.replace(",", ".").translate(TO_PYTHON["."]))


def read_number(text: object, kind: Kind = "figure") -> float | None:
    """The one number that the text gives, or None.

    Only a figure can be a share. As a cut, 80% is 80; as a count, 3 out of 14 is 3.
    """
    typed = tidied(text)
    if len(typed) > MAX_LENGTH or re.search(AMBIGUOUS[kind], typed, re.ASCII):
        return None
    match = NUMBER.fullmatch(typed)
    if not match:
        return None
    top, over, bottom, percent = match.groups()
    number = value_of(top)
    if over and (kind == "figure" or not over.endswith("of")):
        divisor = value_of(bottom)
        if divisor == 0:
            return None
        number /= divisor
    if percent and kind == "figure":
        number /= 100
    return number if abs(number) < TOO_LARGE else None


def browser_reader() -> str:
    """JavaScript that defines readNumber(text, kind), which gives null for read_number's None."""
    return rf"""function readNumber(text, kind = "figure") {{
  const keyboard = {json.dumps(KEYBOARD, ensure_ascii=False)};
  const typed = [...text].map((sign) => keyboard[sign] ?? sign).join("").toLowerCase()
    .replace(/^[{QUOTES}]+|[{QUOTES}]+$/g, "").trim().replace(/\s+/g, " ");
  const valueOf = (numeral) => Number(numeral.replace(",", ".").replace(/[' ]/g, ""));
  const find = (pattern) => typed.match(new RegExp(pattern, "u"));
  if ([...typed].length > {MAX_LENGTH} || find({json.dumps(AMBIGUOUS)}[kind])) return null;
  const match = find({json.dumps(f"^{NUMBER.pattern}$")});
  if (!match) return null;
  const [, top, over, bottom, percent] = match;
  let number = valueOf(top);
  if (over && (kind == "figure" || !over.endsWith("of"))) number /= valueOf(bottom);
  if (percent && kind == "figure") number /= 100;
  return Math.abs(number) < {TOO_LARGE} ? number : null;
}}
"""


def other_words(word: str) -> list[str]:
    """What may be typed in place of an English word, in English or the current language."""
    if word not in OTHER_WORDS:
        return []
    listed = f"{OTHER_WORDS[word]}|{_(OTHER_WORDS[word])}"
    return [other for other in listed.split("|") if other not in ("", word)]


def option_name(option: str) -> str:
    """An option as it is shown. The package's own words are translated, and a table's are not."""
    if option in ("none", "leaf", "prune", "keep"):
        return _(OTHER_WORDS[option]).split("|")[0]
    return option


def read_choice(
    text: object, options: Collection[str], aliases: Mapping[str, str] | None = None
) -> str | None:
    """The one option that the text names, or None if it names none or several, or may deny it."""
    if str(text) in options:
        return str(text)
    others = {word: option for option in options for word in other_words(option.lower())}
    others.update(aliases or {})
    namesakes = defaultdict(set)  # two options may differ only in their capitals
    for option in options:
        namesakes[tidied(option)].add(option)
    meanings = {tidied(word): {option} for word, option in others.items()} | namesakes
    typed = tidied(text)
    if "a" in meanings:
        typed = ARTICLE.sub("one ", typed)

    longest_first = sorted(filter(None, meanings), key=len, reverse=True)
    names = "|".join(map(re.escape, longest_first))
    mention = re.compile(rf"(?<![{IN_A_WORD}.'])(?:{names})(?!\.?[{IN_A_WORD}])")
    named = {option for word in mention.findall(typed) for option in meanings[word]}
    if len(named) != 1:
        return None

    before, after = mention.split(typed, maxsplit=1)
    after = mention.sub("", BECAUSE.sub("", after))
    if DENIAL.search(after) or AFFIRMING.sub("", f"{before} {REASON.sub('', after)}"):
        return None
    return named.pop()
