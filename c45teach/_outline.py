"""A tree as indented text, as print shows it."""

from collections.abc import Collection

from c45teach._engine.nodes import Node
from c45teach._i18n import _, bracketed
from c45teach._words import leaf_text


def outline(
    root: Node, shown: Collection[int] | None = None, undecided: Collection[int] = ()
) -> str:
    """The tree as indented text: all of it, or only the nodes numbered in `shown`."""

    def lines_below(node: Node, indent: str) -> list[str]:
        lines = []
        for child in node.children:
            if shown is not None and child.number not in shown:
                continue
            condition = child.condition
            line = f"{indent}{condition.name} {condition.relation} {condition.value}"
            below = lines_below(child, indent + "|   ")
            if child.number in undecided:
                line += ": ?"
            elif child.is_leaf:
                line += f": {leaf_text(child)}"
            elif not below:
                line += ": " + bracketed("...", _("node {n}", n=child.number))
            lines += [line, *below]
        return lines

    if root.is_leaf:
        return leaf_text(root)
    return "\n".join(lines_below(root, ""))
