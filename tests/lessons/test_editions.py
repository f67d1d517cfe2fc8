"""Each edition says what the English says, with the same figures, and is saved from its catalogue.

Each check returns what is wrong. The last tests spoil a copy, to show that the check notices.
"""

# ruff: noqa: RUF001

import re
import shutil
import subprocess
import sys
from collections import Counter
from html import unescape

import nbformat
import pytest

import c45teach as c45
from c45teach._i18n import override_language
from tests.answers import COMMUTE
from tests.helpers import lesson, printed
from tools import editions
from tools.editions import BLANK, FORMULA, FORMULA_WORDS, LESSONS, LINK, PAGES, ROOT, edition_path
from tools.resave import executed

each_language = pytest.mark.parametrize("language", editions.languages())
each_lesson = pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))

CODE = re.compile(r"(?s)```.*?```|`[^`]+`")
FIGURE = re.compile(r"\d+(?:[.,]\d+)*%?")
MENU = "Run ▸ Run All Cells"
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
# The only words in Latin letters that Chinese may have, apart from code, data and bracketed terms.
NAMES = """
    Quinlan Ross Witten Frank Kamber Russell Norvig Jeff Schlimmer Kristen Gorman Allison Horst
    Alison Hill Python pandas scikit-learn Weka Java Excel CSV ARFF UCI CC BY ID CART See Release
    TEXTBOOK NaN log ln Shift Enter Birthday alpha Breiman Breeze Injured Weekday JupyterLab
"""
# Python names, and the headings and cells of a `.table`, which are English in every language.
PRINTED_BY_PYTHON = {
    8: "estimated_errors rows errors",
    9: "estimated_errors and",
    10: "table astype category value_counts zip actual predicted",
    11: """cut_penalty threshold_from_table min_cases max could not convert string to float
        Outlook_Overcast Outlook_Rainy Outlook_Sunny class value""",
    12: "my-solution my-questions html Revised Sleep Passed",
    13: "Row cells label weight None class counts threshold_from_table print",
}


def translated(number, language):
    return nbformat.read(edition_path(LESSONS[number - 1], language), as_version=4)


def untranslated(catalogue):
    translations = {entry.id: entry for entry in catalogue if not entry.context}
    entries = [catalogue.get(e.id, e.context) or e for e in editions.english() if e.id]
    copied = [text for text, entry in translations.items() if entry.string == text]
    return [entry.id for entry in entries if entry.fuzzy or not entry.string] + [
        text for text in copied if re.search("[a-z]+ [a-z]+ [a-z]+", text)
    ]


def stale(catalogue):
    english = editions.english()
    return [e.id for e in catalogue if e.id and english.get(e.id, e.context) is None]


def fixed_parts(text, is_string):
    """What a translation keeps. Words in quotes are an answer to type, and may be translated."""
    if is_string:
        return Counter(BLANK.findall(text))
    text = re.sub(r"`--language \w+`", "", text)  # which only a translation needs to mention
    code = [part for part in CODE.findall(text) if not re.fullmatch(r'`[\w.(]*"[\w ]+"\)?`', part)]
    formulas = [FORMULA_WORDS.sub("", formula) for formula in FORMULA.findall(text)]
    heading = re.findall(r"(?m)^#+ ", text)
    items = re.findall(r"(?m)^(?:- \(\w\)|-|\d+\.) ", text)
    return Counter([*set(code), *set(formulas), *LINK.findall(text), *heading, *items])


def other_parts(catalogue):
    return [
        entry.string
        for entry in catalogue
        if entry.id
        and fixed_parts(entry.id, entry.context) != fixed_parts(entry.string, entry.context)
    ]


def other_titles(catalogue):
    """The teaching guide names slides in curly quotes, and must use the titles that they have."""
    titles = {e.id.lstrip("# "): e.string.lstrip("# ") for e in catalogue if e.id and not e.context}
    return [
        entry.string
        for entry in catalogue
        if any(titles[title] not in entry.string for title in re.findall("“(.*?)”", entry.id))
    ]


def same_figures(english, translation):
    """A whole number may be repeated, or be written in digits where the English spells it."""
    spelt = {str(n) for n, word in enumerate(NUMBERS.split()) if word in english.lower()}
    ours, theirs = Counter(FIGURE.findall(english)), Counter(FIGURE.findall(translation))
    changed = (ours - theirs) + (theirs - ours)
    return all(f.isdigit() and f in theirs and (f in ours or f in spelt) for f in changed)


def other_figures(catalogue):
    return [e.string for e in catalogue if e.id and not same_figures(e.id, e.string)]


def other_output_figures(english, edition):
    def figures(cell):
        return Counter(re.findall(r"[-−]?\d+(?:\.\d+)?", printed(nbformat.from_dict(cell))))

    pairs = zip(english.cells, edition.cells, strict=True)
    return [b.source for a, b in pairs if figures({"cells": [a]}) != figures({"cells": [b]})]


def not_as_made(saved, source, catalogue, language):
    made = editions.notebook(source, editions.translator(catalogue), language)
    parts = ["id", "cell_type", "source", "metadata", "execution_count"]
    pairs = zip(saved.cells, made.cells, strict=True)
    return [a.source for a, b in pairs if any(a.get(part) != b.get(part) for part in parts)]


def latin_words(text):
    return set(re.findall(r"[A-Za-z][A-Za-z_-]*[A-Za-z]", text))


def on_the_page(cells):
    """The words of drawings, and of folded hints and solutions, which the text form leaves out."""
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    pages = [data.get(kind, "") for data in outputs for kind in ["text/html", "image/svg+xml"]]
    unseen_or_code = r"(?s)<(style|title|metadata|pre|code)\b.*?</\1>|<.*?>"
    return unescape(re.sub(unseen_or_code, " ", "\n".join(pages)))


def english_left(notebook, by_python=""):
    allowed = latin_words(" ".join([NAMES, *editions.data_words()]))
    slides = [cell.metadata.get("slideshow", {}) for cell in notebook.cells]
    texts = [slide.get(part, "") for slide in slides for part in ["title", "notes"]]
    texts += [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    prose = "\n".join(texts)
    in_formulas = " ".join(FORMULA_WORDS.findall(prose)).replace("\\text", "")
    term = r"（[A-Za-z-]+( [A-Za-z-]+){0,2}[，）]"
    for part in [CODE, FORMULA, LINK, "<style>.*", MENU, term]:
        prose = re.sub(part, " ", prose)
    # c45.source shows the package's own code, and lesson 13 lists the functions still to write.
    cells = [cell for cell in notebook.cells if "c45.source(" not in cell.source]
    functions = re.findall(r"def (\w+)", "\n".join(cell.source for cell in cells))
    outputs = latin_words(printed(nbformat.from_dict({"cells": cells})))
    outputs |= latin_words(on_the_page(cells).replace(MENU, ""))
    outputs -= {*by_python.split(), *functions}
    return sorted((latin_words(prose + in_formulas) | outputs) - allowed)


def stray_asterisks(texts):
    commonmark = pytest.importorskip("markdown_it").MarkdownIt().enable("table")
    pages = [commonmark.render(FORMULA.sub("x", text)) for text in texts]
    pages = [re.sub(r"(?s)<(code|style).*?</\1>", "", page) for page in pages]
    return [line for page in pages for line in page.splitlines() if "*" in line]


@each_language
@pytest.mark.parametrize("check", [untranslated, stale, other_parts, other_titles, other_figures])
def test_the_catalogue(language, check):
    assert check(editions.read_catalogue(language)) == []


@each_language
@each_lesson
def test_a_saved_lesson_is_what_the_catalogue_gives(language, number):
    saved, catalogue = translated(number, language), editions.read_catalogue(language)
    assert not_as_made(saved, LESSONS[number - 1], catalogue, language) == []
    assert other_output_figures(lesson(number), saved) == []
    outputs = [output for cell in saved.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]


@each_language
@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.name)
def test_a_saved_page_is_what_the_catalogue_gives(language, source):
    translate = editions.translator(editions.read_catalogue(language))
    saved = edition_path(source, language).read_text(encoding="utf-8")
    assert saved == editions.page(source, translate, language)


def texts_of(language):
    """Each Markdown cell and page of the edition, with the folder that its links start from."""
    for number, source in enumerate(LESSONS, 1):
        for cell in translated(number, language).cells:
            if cell.cell_type == "markdown":
                yield source.parent / language, cell.source
    for path in [*(edition_path(p, language) for p in PAGES), *ROOT.glob(f"README.{language}.md")]:
        yield path.parent, path.read_text(encoding="utf-8")


@each_language
def test_links_lead_somewhere(language):
    links = [(folder, to) for folder, text in texts_of(language) for to in LINK.findall(text)]
    assert len(links) > 3 * len(LESSONS)
    assert [to for at, to in links if ":" not in to and not (at / to.split("#")[0]).exists()] == []


@each_language
def test_no_asterisks_show(language):
    assert stray_asterisks(text for _, text in texts_of(language)) == []


def figures_beside_slides(notebook):
    """The site works these out, so no saved output holds them."""
    names, figures = {}, []
    for cell in notebook.cells:
        if cell.cell_type == "code" and "get_ipython" not in cell.source:
            exec(cell.source, names)
        if expression := cell.metadata.get("slideshow", {}).get("beside"):
            figures.append(Counter(FIGURE.findall(repr(eval(expression, names)))))
    return figures


@pytest.mark.slow
@each_language
def test_what_stands_beside_a_slide_is_as_in_the_english(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    numbers = range(1, len(LESSONS) + 1)
    with override_language("en"):  # and English again afterwards, whatever the lessons set
        english = [figures_beside_slides(lesson(number)) for number in numbers]
        edition = [figures_beside_slides(translated(number, language)) for number in numbers]
    assert any(english)
    assert edition == english


@each_language
def test_lesson_12_accepts_the_right_figures_under_their_translated_names(language):
    notebook = translated(12, language)
    asking = [cell for cell in notebook.cells if cell.cell_type == "code" and "..." in cell.source]
    for cell, answers in zip(asking, COMMUTE, strict=True):
        for answer in answers:
            cell.source = cell.source.replace("...", repr(answer), 1)
    executed(notebook)
    assert [cell.outputs[0].data["text/plain"][0] for cell in asking] == ["✓"] * len(COMMUTE)


@pytest.mark.parametrize(
    ("number", "exercise", "right", "wrong"),
    [(8, "prune-or-keep", "剪枝", "保留"), (11, "melon-root", "纹理", "编号")],
)
def test_the_choices_that_the_chinese_offers_are_marked(number, exercise, right, wrong):
    prose = "".join(cell.source for cell in translated(number, "zh").cells)
    assert {right, wrong} <= set(re.findall(r'`"(\w+)"`', prose))
    with override_language("zh"):
        assert [c45.check(exercise, word).correct for word in (right, wrong)] == [True, False]


@each_lesson
def test_no_english_is_left_in_the_chinese(number):
    assert english_left(translated(number, "zh"), PRINTED_BY_PYTHON.get(number, "")) == []


def test_the_chinese_readme_agrees_with_the_english():
    english, chinese = (
        (ROOT / name).read_text(encoding="utf-8") for name in ["README.md", "README.zh.md"]
    )
    minutes = re.compile(r"(?m)/(\d\d-.*\.ipynb)\).*\| (\d+) \|$")
    assert minutes.findall(chinese) == minutes.findall(english) != []
    for number in range(1, len(LESSONS) + 1):
        assert f"[{translated(number, 'zh').cells[0].source.splitlines()[0][2:]}]" in chinese
    commands = re.findall(r"(?m)^python3 .*", chinese.replace(" --language zh", ""))
    assert commands
    assert set(commands) <= set(english.splitlines())


def test_lesson_4_has_the_name_that_readers_search_for():
    assert "信息增益率" in translated(4, "zh").cells[0].source


def test_code_is_translated_with_its_keys_and_without_its_data():
    words = {"size": "taille", "mean {t['size'].mean()}": "moyenne {t['size'].mean()}"}
    words |= {"it's a note": "une note", "Say it.": "Dis-le.", "Sunny": "?", "a-name": "?"}
    source = '''t["size"] = t["Sunny"]  # it's a note
print(f"mean {t['size'].mean()}")  # noqa: T201
def f():
    """Say it."""
c45.check("a-name", answer=...)'''
    expected = '''t["taille"] = t["Sunny"]  # une note
print(f"moyenne {t['taille'].mean()}")  # noqa: T201
def f():
    """Dis-le."""
c45.check("a-name", answer=...)'''
    assert editions.code(source, lambda text, context=None: words[text], "01") == expected


def entry_with(catalogue, words):
    return next(entry for entry in catalogue if words in entry.id)


@pytest.mark.parametrize(
    "words",
    ["Tomorrow is sunny", "stop after the first", "wrong on training", "Take a vote on the"],
)
def test_a_missing_empty_or_fuzzy_translation_is_noticed(words):
    missing, empty, fuzzy = (editions.read_catalogue("zh") for _ in range(3))
    entry = entry_with(missing, words)
    missing.delete(entry.id, entry.context)
    entry_with(empty, words).string = ""
    entry_with(fuzzy, words).flags.add("fuzzy")
    assert untranslated(missing) == untranslated(empty) == untranslated(fuzzy) == [entry.id]


def test_a_stale_translation_is_noticed():
    catalogue = editions.read_catalogue("zh")
    catalogue.add("No lesson says this.", "没有哪一课这样说。")
    assert stale(catalogue) == ["No lesson says this."]


@pytest.mark.parametrize(
    ("check", "words", "right", "wrong"),
    [
        (other_parts, "{no_gap:.3f}", ".3f", ".2f"),
        (other_parts, "To run a cell", "glossary.md", "README.md"),
        (other_parts, "In the same way, an outcome", r"$-\log_2 p$", r"$\log_2 p$"),
        (other_parts, "`c45.compare` finds", "`c45.compare`", "`c45.comp`"),
        (other_parts, "### Guess: which test", "###", "##"),
        (other_parts, "(a) To keep the remaining", "(c)", "(d)"),
        (other_titles, "Only IDs fool", "看起来可信", "似乎可信"),
        (other_figures, "Caddie gains most", "0.123", "0.124"),
        (other_figures, "Take only Days 1 to 7", "7", "8"),
        (other_figures, "On the seven days", "3 天", "几天"),
    ],
)
def test_a_changed_part_or_figure_is_noticed(check, words, right, wrong):
    catalogue = editions.read_catalogue("zh")
    entry = entry_with(catalogue, words)
    entry.string = entry.string.replace(right, wrong)
    assert check(catalogue) == [entry.string]


def test_a_lesson_edited_by_hand_is_noticed():
    saved = translated(1, "zh")
    saved.cells[1].source = "改过了"
    assert not_as_made(saved, LESSONS[0], editions.read_catalogue("zh"), "zh") == ["改过了"]


def test_a_changed_output_is_noticed():
    saved = translated(7, "zh")
    cell = next(cell for cell in saved.cells if "{no_gap:.3f}" in cell.source)
    cell.outputs[0].text = "0.941 bits are left"
    assert other_output_figures(lesson(7), saved) == [cell.source]
    assert english_left(saved) == ["are", "bits", "left"]


def test_an_english_hint_is_noticed():
    saved = translated(3, "zh")
    shown = next(cell for cell in saved.cells if "c45.check(" in cell.source).outputs[0].data
    shown["text/html"] = shown["text/html"].replace("提示", "Hint")
    assert english_left(saved) == ["Hint"]


def test_english_prose_is_noticed():
    saved = translated(1, "zh")
    saved.cells[1].source = r"**信息熵**（entropy）。Go on.（This is no term）$\text{share}$"
    assert english_left(saved) == ["Go", "This", "is", "no", "on", "share", "term"]


def test_stray_asterisks_are_noticed():
    texts = ["**切分点（cut）**位于", "**切分点**（cut）位于 `a * b`"]
    assert stray_asterisks(texts) == ["<p>**切分点（cut）**位于</p>"]


@pytest.mark.slow
def test_saving_keeps_the_catalogue_in_step_and_a_second_run_changes_nothing(tmp_path):
    for folder in ["notebooks", "docs", "tools"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    english = tmp_path / "notebooks" / LESSONS[8].name
    text = english.read_text(encoding="utf-8").replace("are thin evidence", "are weak evidence")
    english.write_text(text, encoding="utf-8")

    def files():
        paths = [*tmp_path.glob("notebooks/**/*.*"), *tmp_path.glob("docs/zh/*")]
        return {path: path.read_bytes() for path in paths}

    def resave():
        before = files()
        command = [sys.executable, "-m", "tools.resave", english]
        said = subprocess.check_output(command, cwd=tmp_path, text=True)
        assert "lessons.po: 1." in said
        return {path for path, content in files().items() if content != before[path]} - {english}

    catalogue = tmp_path / "notebooks/zh/lessons.po"
    assert resave() == {catalogue, edition_path(english, "zh")}
    text = catalogue.read_text(encoding="utf-8")
    assert "thin evidence" not in text
    assert re.search('fuzzy\nmsgid ".*weak evidence."\nmsgstr ".*证据', text)
    assert resave() == set()


@each_language
def test_the_lectures_template_is_what_the_catalogue_gives(language):
    english = nbformat.read(editions.TEMPLATE, as_version=4)
    saved = nbformat.read(edition_path(editions.TEMPLATE, language), as_version=4)
    assert not_as_made(saved, editions.TEMPLATE, editions.read_catalogue(language), language) == []
    assert other_output_figures(english, saved) == []
