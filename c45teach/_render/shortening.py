"""Cut a long document down for the screen."""

from dataclasses import replace

from c45teach._i18n import _
from c45teach._render.blocks import Block, Equations, Grid, Group
from c45teach._render.formulas import Cell, Formula

# The most that the screen shows.
MAX_ROWS = 60
MAX_LINES = 24
MAX_TERMS = 20
MAX_CHARACTERS = 1_000


def shortened(block: Block) -> Block:
    """A block cut down for the screen, with a note of whatever is left out."""
    match block:
        case Group(blocks):
            return replace(block, blocks=list(map(shortened, blocks)))
        case Grid(rows=rows) if len(rows) > MAX_ROWS:
            return shortened_grid(block)
        case Equations(lines) if len(lines) > MAX_LINES:
            note = _("Lines left out here: {n}. save() keeps all.", n=len(lines) - MAX_LINES)
            opening = Equations(lines[: MAX_LINES - 4])
            results = Equations(lines[-4:])
            return shortened(Group([opening, note, results]))
        case Equations(lines):
            return Equations([(name, list(map(first_terms, sides))) for name, sides in lines])
        case str() if len(block) > MAX_CHARACTERS:
            half = MAX_CHARACTERS // 2
            return f"{block[:half]} … {block[-half:]}"
    return block


def shortened_grid(table: Grid) -> Group:
    """The rows around the first marked one, and a note of which they are."""
    total = len(table.rows)
    middle = min(table.marked, default=0)
    start = max(0, min(middle - MAX_ROWS // 2, total - MAX_ROWS))
    end = start + MAX_ROWS
    marked = {row - start for row in table.marked}
    greyed = {row - start for row in table.greyed}
    part = replace(table, rows=table.rows[start:end], marked=marked, greyed=greyed)
    note = _(
        "Rows {first} to {last} of {total:,} are shown.", first=start + 1, last=end, total=total
    )
    return Group([part, note])


def first_terms(side: Cell) -> Cell:
    """The start of a long sum, and a count of the rest."""
    if isinstance(side, str):
        return side
    if len(side.operands) <= MAX_TERMS:  # the long sum may be inside, as in 1 − (…)
        return Formula(side.operator, tuple(map(first_terms, side.operands)))
    more = _("… ({n} more)", n=len(side.operands) - MAX_TERMS)
    return Formula(side.operator, (*side.operands[:MAX_TERMS], more))
