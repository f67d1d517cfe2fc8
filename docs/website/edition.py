"""Which files make up the site in one language, and where their links lead."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path

from babel import Locale

from docs.website.package import ENGLISH, N_, _, languages

ROOT = Path(__file__).parents[2]
LINK = re.compile(r"\[([^\]]*)\]\(([^)#:]+)(#[^)]*)?\)")  # to a file, not to an address
SECTION_LABEL = re.compile(r"\bA\d+\b", re.ASCII)  # opens a heading of the appendix
PARTS = {  # by the number of the first lesson
    1: N_("The core"),
    7: N_("The rest of C4.5"),
    10: N_("Practice"),
    14: N_("Appendix"),
}


def part_of(lesson: str) -> str:
    """The name of a lesson's part of the course. A file with no number counts as the last."""
    number = re.match(r"\d+", Path(lesson).name)
    begun = [first for first in PARTS if not number or first <= int(number[0])]
    return _(PARTS[max(begun, default=1)])


def names(pattern: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern))


@dataclass(frozen=True)
class Edition:
    """A page goes by the name of its English file, such as "docs/teaching.md", in every edition."""

    language: str

    @property
    def folder(self) -> str:
        return "" if self.language == ENGLISH else f"{self.language}/"

    @property
    def lessons(self) -> list[str]:
        return names("notebooks/*.ipynb")

    @property
    def manual(self) -> list[str]:
        """In the order in which the README first links to them."""
        pages = names("docs/*.md") + names("notebooks/*.md")
        readme = (ROOT / "README.md").read_text(encoding="utf-8") + "".join(pages)
        return ["README.md", *sorted(pages, key=readme.index)]

    def source(self, name: str) -> Path:
        """The translation, or the English where there is none."""
        english = ROOT / name
        translated = english.parent / self.language / english.name
        if english.parent == ROOT:
            translated = english.with_suffix(f".{self.language}.md")
        return translated if translated.exists() else english

    def lesson_of_term(self) -> dict[str, int]:
        """The lesson that teaches each term, from this edition's glossary and the English."""
        files = [self.source("notebooks/glossary.md"), ROOT / "notebooks/glossary.md"]
        glossary = "\n".join(file.read_text(encoding="utf-8") for file in files)
        lessons: dict[str, int] = {}
        # All but the last two cells, which are the meaning and the lesson, hold names.
        for cells, number in re.findall(r"(?m)^\|(.*)\|[^|]*\| (\d+) \|$", glossary):
            for term in re.split(r"[|,、\N{FULLWIDTH COMMA}]", cells):
                lessons.setdefault(term.strip(), int(number))
        return lessons

    def relinked(self, markdown: str, name: str) -> str:
        """With links that hold within this edition. A link to a missing page becomes its text.

        A link whose text has a section's label, such as A8, leads to that section.
        """
        pages = {self.source(page): page for page in self.lessons + self.manual}
        switches = self.switches(posixpath.splitext(name)[0] + ".html")
        twins = {Edition(other["language"]).source(name): other["href"] for other in switches}

        def relink(link: re.Match[str]) -> str:
            target = (self.source(name).parent / link[2]).resolve()
            if not (target.is_file() and target.is_relative_to(ROOT)):
                return link[1]
            if target == ROOT / "docs/solver.md" and not link[3]:  # the solver, not its manual
                return (
                    f"[{link[1]}]({posixpath.relpath('solver/index.md', posixpath.dirname(name))})"
                )
            if target in twins and target not in pages:
                return f'<a href="{twins[target]}">{link[1]}</a>'
            page = pages.get(target, target.relative_to(ROOT).as_posix())
            if target.suffix in (".md", ".ipynb") and page not in pages.values():
                return link[1]
            path = posixpath.relpath(page, posixpath.dirname(name))
            label = SECTION_LABEL.search(link[1])
            if label and target.suffix == ".ipynb":
                return f'<a href="{path.removesuffix(".ipynb")}.html#{label[0]}">{link[1]}</a>'
            section = link[3] if target == self.source(page) else ""  # not in a translation
            return f"[{link[1]}]({path}{section or ''})"

        return LINK.sub(relink, markdown)

    def switches(self, page: str) -> list[dict[str, str]]:
        """A link from this page, such as "docs/api.html", to the same in each other language."""
        top = "../" * (self.folder + page).count("/")
        return [
            {
                "language": other.language,
                "name": Locale.parse(other.language).display_name or other.language,
                "href": top + other.folder + page,
            }
            for other in editions()
            if other != self
        ]


def editions() -> list[Edition]:
    """English, and each language that both the package and the lessons have."""
    return [
        Edition(code)
        for code in languages()
        if code == ENGLISH or names(f"notebooks/{code}/*.ipynb")
    ]
