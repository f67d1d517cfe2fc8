"""A student, and the forms that their identifier takes."""

import re
from typing import NamedTuple


class Student(NamedTuple):
    id: str
    name: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    @property
    def stem(self) -> str:
        """The identifier, with whatever a file system might misread spelled as %XX."""
        return re.sub(r"[^\w@-]", lambda sign: "%" + sign[0].encode().hex("%").upper(), self.id)


def normalize_id(student_id: str) -> str:
    """An identifier without what a spreadsheet adds or drops, or a file system ignores."""
    return student_id.lstrip("'+0").casefold() or student_id[-1:]  # 0 is not an empty cell
