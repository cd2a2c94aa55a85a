"""Writing SVG, with every value escaped."""

from collections.abc import Iterable

from markupsafe import Markup, escape

Point = tuple[float, float]


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """`stroke_width=2` gives stroke-width="2", and `class_` gives class. None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_short(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{''.join(map(escape, children))}</{name}>")  # noqa: S704


def picture(box: Iterable[float], caption: str, *children: object, **attributes: object) -> Markup:
    return tag(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(_short, box)),
        role="img",
        aria_label=caption,
        font_family="system-ui, sans-serif",
        **attributes,
    )


def path(*lines: Iterable[Point]) -> str:
    return "".join("M" + "L".join(f"{_short(x)} {_short(y)}" for x, y in line) for line in lines)


def at(point: Point) -> str:
    return f"translate({_short(point[0])} {_short(point[1])})"


def label(words: object, size: float, **attributes: object) -> Markup:
    """Text centred on the origin."""
    return tag("text", words, font_size=size, text_anchor="middle", dy=".36em", **attributes)


def _short(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)
