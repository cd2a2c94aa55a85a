"""This program reads an SVG from its input, and prints it as a PNG."""

import os
import sys

from resvg_py import svg_to_bytes

# resvg knows no "system-ui", and leaves out any text for which the machine has no font.
_FONTS = """text { font-family: "Noto Sans", "DejaVu Sans", "Liberation Sans", Arial, Helvetica,
    "Noto Sans CJK JP", sans-serif }"""


def render(svg: str, *, fonts: bool = True) -> bytes:
    return svg_to_bytes(svg, background="#f6f2ea", style_sheet=_FONTS, skip_system_fonts=not fonts)


if __name__ == "__main__":
    os.nice(10)
    sys.stdout.buffer.write(render(sys.stdin.buffer.read().decode()))
