"""A document as a user holds it: shortened on the screen, and whole in a file."""

from pathlib import Path

from c45teach._i18n import current_language, override_language
from c45teach._render import html, latex, markdown
from c45teach._render.blocks import Block, Group
from c45teach._render.saving import FileName, save_file
from c45teach._render.shortening import shortened
from c45teach._render.text import plain_text


class Document:
    """Something that displays as HTML in Jupyter, prints as text, and can be saved.

    It stays in the language in which it was made.
    """

    def __init__(self, *blocks: Block) -> None:
        self._content = Group(blocks)
        self._language = current_language()

    def __repr__(self) -> str:
        unfolded = [block for block in self._content.blocks if not getattr(block, "summary", "")]
        with override_language(self._language):
            return plain_text(shortened(Group(unfolded)))

    def _repr_html_(self) -> str:
        with override_language(self._language):
            return html.in_notebook(shortened(self._content))

    def save(self, path: FileName) -> None:
        """Write all of it as HTML, Markdown, LaTeX or text, according to the name's ending.

        A file of that name is replaced only if it is just as `save` left it.
        """
        file = Path(path).expanduser()
        with override_language(self._language):
            save_file(file, file_text(self._content, file).encode())


def file_text(content: Block, file: Path) -> str:
    """A document in the format that the file's name asks for."""
    match file.suffix.lower():
        case ".html":
            return html.page(content, file.stem)
        case ".md":
            return markdown.render(content) + "\n"
        case ".tex":
            return latex.page(content)
        case ".txt":
            return plain_text(content) + "\n"
    raise ValueError(f"Cannot save {file.name!r}: end the name with .html, .md, .tex or .txt.")
