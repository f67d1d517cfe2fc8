"""The package's blocks as the site's HTML. It imports only the package, so it runs in a browser."""

from dataclasses import replace

from docs.website.package import (
    SMALLEST_TEXT,
    Block,
    Figure,
    Group,
    Html,
    image,
    in_notebook,
    render,
)


def with_scalable_pictures(block: Block) -> Block:
    """The block, with each picture's size left to the style sheets.

    `--per-pixel` is a picture's width for each pixel of its smallest text. It varies with the
    version of Graphviz, which is why a notebook's own outputs do not state it.
    """
    match block:
        case Group(blocks):
            return replace(block, blocks=list(map(with_scalable_pictures, blocks)))
        case Figure(text, svg, aspect_ratio, least_width, advice=advice):
            style = f"--per-pixel:{least_width / SMALLEST_TEXT:.2f};aspect-ratio:{aspect_ratio:.4f}"
            picture = image(svg, text, f'class="c45-picture" style="{style}"')
            return Html(picture + render(advice and Group([advice], "c45-advice")))
    return block


def block_html(block: Block) -> str:
    """A block as a notebook shows it, but with pictures that can be scaled."""
    return in_notebook(with_scalable_pictures(block))
