"""Sphinx's settings, and what this site adds to it."""

import locale
import re
from pathlib import Path
from typing import Any

import sphinx
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish
from sphinx.writers.html5 import HTML5Translator

from c45teach import set_language
from docs.website.edition import ROOT, SECTION_LABEL, Edition
from docs.website.markup import ANSWER, mathml
from docs.website.package import ENGLISH, N_, UNSPACED, _

HERE = Path(__file__).parent
SIDEBAR = [
    "sidebar/brand.html",
    "shortcuts.html",
    "links.html",
    "sidebar/search.html",
    "sidebar/scroll-start.html",
    "sidebar/navigation.html",
    "sidebar/scroll-end.html",
]
# The theme's words that Sphinx's own catalogues lack.
THEME_WORDS = {
    "On this page": N_("On this page"),
    "Back to top": N_("Back to top"),
    "Skip to content": N_("Skip to content"),
    "Home": N_("Home"),
    "Previous": N_("Previous page"),
    "Next": N_("Next page"),
}


def settings(language: str) -> dict[str, Any]:
    set_language(language)
    has_own = Path(sphinx.__file__).with_name("locale").joinpath(language).exists()
    return {
        "project": "c45teach",
        "language": language if has_own or language == ENGLISH else with_country(language),
        "extensions": ["myst_nb"],
        "nb_execution_mode": "off",
        "myst_enable_extensions": ["dollarmath", "html_image"],
        "myst_heading_anchors": 3,
        "smartquotes": False,
        "templates_path": [str(HERE / "templates")],
        "html_theme": "furo",
        "html_title": "c45teach",
        "html_context": {"edition": language, "lesson_of_term": Edition(language).lesson_of_term()},
        "html_sidebars": {"**": SIDEBAR},
        "html_css_files": ["lessons.css", "pages.css", "home.css", "controls.css"],
        "html_js_files": ["controls.js", "exercises.js", "pages.js", "folding.js"],
        "html_math_renderer": "mathml",
        "html_search_language": Search.lang,
        "html_show_search_summary": False,  # it fetches each page, which needs a server
        "html_copy_source": False,
        "html_show_copyright": False,
        "html_use_index": False,
    }


def with_country(language: str) -> str:
    """Sphinx knows "zh" as "zh_CN"."""
    return locale.normalize(language).partition(".")[0]


class Search(SearchEnglish):
    """Finds any part of a text that is written without spaces, with no dictionary of words.

    Sphinx looks for a query inside the indexed words only if it has three characters or more and
    is not itself one of them. So shorter parts are indexed, and a whole run ends in "_".
    """

    lang = "en-unspaced"

    def split(self, input: str) -> list[str]:
        words = re.findall(r"\w+", re.sub(UNSPACED, " ", input))
        for run in (run for run in super().split(input) if re.search(UNSPACED, run)):
            words += [f"{run}_", *run, *(run[i : i + 2] for i in range(len(run) - 1))]
        return words


def visit_math(writer: HTML5Translator, node: nodes.Element) -> None:
    if isinstance(node, nodes.math_block):
        writer.body.append(f'<div class="c45-output">{mathml(node.astext(), True)}</div>')
    else:
        writer.body.append(mathml(node.astext(), False))
    raise nodes.SkipNode


def number_sections(app: Sphinx, tree: nodes.document, name: str) -> None:
    """A section's number is the same in every language, so the switch can keep the place."""
    for number, section in enumerate(tree.findall(nodes.section)):
        section["ids"].append(f"part-{number}")
        if label := SECTION_LABEL.match(section[0].astext()):
            section["ids"].append(label[0])


def close_answers(app: Sphinx, tree: nodes.document, name: str) -> None:
    """An answer runs to the end of its guess's section, as it does in JupyterLab."""
    for raw in list(tree.findall(nodes.raw)):
        if raw.astext().startswith(ANSWER):
            raw.parent.append(nodes.raw(text="</details>", format="html"))


def add_links(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Give the templates this page's links to its slides, its notebook and its translations."""
    edition = Edition(context["edition"])
    context["switches"] = edition.switches(f"{page}.html")
    context["shortcuts"] = {_("Solver"): "solver/index", _("Teaching guide"): "docs/teaching"}
    context["lesson_links"] = {}
    if f"{page}.ipynb" in edition.lessons:
        stem = Path(page).name
        context["lesson_links"][_("Slides")] = f"{stem}.slides.html"
        context["lesson_links"][_("Notebook")] = f"{stem}.ipynb"
        context["fold_label"] = _("Hide the code")

    name = page + context.get("page_source_suffix", "")
    untranslated = edition.language != ENGLISH and edition.source(name) == ROOT / name
    context["in_english"] = untranslated and name in edition.lessons + edition.manual
    context["english_note"] = _("This page is only in English.")
    translate = app.builder.templates.environment.globals["gettext"]
    context["gettext"] = lambda key: _(THEME_WORDS[key]) if key in THEME_WORDS else translate(key)


def setup(app: Sphinx) -> None:
    app.add_search_language(Search)
    app.add_html_math_renderer("mathml", (visit_math, None), (visit_math, None))
    app.connect("doctree-resolved", number_sections)
    app.connect("doctree-resolved", close_answers)
    app.connect("html-page-context", add_links)
