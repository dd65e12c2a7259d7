"""A coloured board for the terminal."""

from rich.console import Console
from rich.text import Text

from gos_engine.pictures.text import Screen, diagram
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point

_WOOD = "on #d9ac5f"
_STYLES = {
    "": "",
    "dim": "dim",
    "wood": f"#7a5a24 {_WOOD}",
    "black": f"bold #000000 {_WOOD}",
    "white": f"bold #ffffff {_WOOD}",
    "wire": f"#3d2b0b {_WOOD}",
    "wood name": "#3d2b0b on #c99a4b",
    "black name": "bold #ffffff on #000000",
    "white name": "bold #000000 on #ffffff",
    "black name last": "bold #ff9480 on #000000",
    "white name last": "bold #c42b1c on #ffffff",
}


def print_position(position: Position, focus: Point | None = None) -> None:
    console = Console(highlight=False, soft_wrap=True)
    coloured = bool(console.color_system) and not console.no_color
    lines = diagram(position, Screen(console.width, console.height, coloured), focus)
    styled = (Text.assemble(*((text, _STYLES[kind]) for text, kind in line)) for line in lines)
    console.print(*styled, sep="\n")
