"""The tables that the lessons use. docs/data.md has their sources and licences."""

import json
from pathlib import Path

import pandas as pd

__all__ = [
    "all_electronics",
    "commute",
    "golf",
    "loans",
    "path",
    "penguins",
    "restaurant",
    "votes",
    "watermelon",
    "weather",
]

_FOLDER = Path(__file__).parent / "_tables"


def path(name: str) -> Path:
    """The CSV file behind a table, such as path("penguins")."""
    files = {file.stem: file for file in sorted(_FOLDER.glob("*.csv"))}
    if name not in files:
        raise ValueError(f"There is no table {name!r}. Choose from {list(files)}.")
    return files[name]


def golf(*, categorical: bool = False, with_day: bool = False) -> pd.DataFrame:
    """Quinlan's 14 days of weather, and whether golf was played.

    With `categorical`, Temperature and Humidity are words rather than numbers.
    With `with_day`, Day is a text column (D01 to D14) rather than the index.
    """
    table = pd.read_csv(path("golf-categorical" if categorical else "golf"), index_col="Day")
    if with_day:
        table.insert(0, "Day", [f"D{day:02}" for day in table.index])
        table.index.name = None
    return table


def votes() -> pd.DataFrame:
    """16 votes in the 1984 US House of Representatives, and each member's party.

    From the Congressional Quarterly Almanac, given to the UCI Machine Learning Repository by
    Jeff Schlimmer. Licence: CC BY 4.0.
    """
    return pd.read_csv(path("votes"))


def penguins() -> pd.DataFrame:
    """344 penguins of three species, measured by Kristen Gorman and Palmer Station LTER. CC0."""
    return pd.read_csv(path("penguins"))


def watermelon(version: str = "2.0", *, language: str = "zh") -> pd.DataFrame:
    """Zhou Zhihua's 17 watermelons: "2.0", "3.0" (with two numbers) or "2.0alpha" (with gaps).

    The names and values are the book's Chinese, or English with language="en".
    """
    table = _in_language(pd.read_csv(path(f"watermelon-{version}")), language)
    return table.set_index(table.columns[0])


def weather() -> pd.DataFrame:
    """The golf table as Weka has it, with two other humidities."""
    table = golf()
    table.loc[[3, 14], "Humidity"] = [86, 91]
    return table


def all_electronics() -> pd.DataFrame:
    """Han, Kamber and Pei's 14 customers, and whether each buys a computer."""
    return _numbered("all_electronics")


def loans(*, language: str = "zh") -> pd.DataFrame:
    """Li Hang's 15 loan applications, in the book's Chinese, or in English with language="en"."""
    return _in_language(_numbered("loans"), language)


def restaurant() -> pd.DataFrame:
    """Russell and Norvig's 12 visits. "None" is a real value of Pat: nobody is there."""
    return pd.read_csv(path("restaurant"), index_col=0, keep_default_na=False)


def commute() -> pd.DataFrame:
    """16 journeys to work, with one gap, made up for lesson 12."""
    return _numbered("commute")


def _in_language(table: pd.DataFrame, language: str) -> pd.DataFrame:
    """A Chinese table as it is, or in English."""
    if language == "zh":
        return table
    if language != "en":
        raise ValueError(f"language={language!r}: it must be 'zh' or 'en'.")
    english = json.loads((_FOLDER / "english.json").read_bytes())
    return table.rename(columns=english).replace(english)


def _numbered(name: str) -> pd.DataFrame:
    return pd.read_csv(path(name)).rename(index=lambda row: row + 1)
