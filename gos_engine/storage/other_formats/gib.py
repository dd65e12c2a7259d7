"""Tygem's GIB: a header of \\[KEY=value\\] lines, then a line for each move."""

import re

from gos_engine.rules.outcome import format_points
from gos_engine.storage.other_formats.transcript import (
    Transcript,
    iso_date,
    unreadable_line,
    whole,
    win,
)

START = re.compile(r"\s*\\HS\s")

_FIELD = re.compile(r"\\\[(\w+)=(.*)\\\]")
_PLAYER = re.compile(r"(.*)[(（]([^()（）]{1,12})[)）]")
_WINS = {3: "B+R", 4: "W+R", 7: "B+T", 8: "W+T"}


def read_gib(lines: list[str], game: Transcript) -> None:
    header: dict[str, str] = {}
    color = "B"
    game.cut_short = not any(line.startswith("\\GE") for line in lines)
    if game.cut_short:
        lines = lines[:-1]  # it may end inside a number
    for game.line, line in enumerate(lines):
        if found := _FIELD.fullmatch(line):
            header[found[1]] = found[2].strip()
            continue
        match line.split():
            case ["INI", _, _, handicap, *_]:
                game.place_handicap(whole(handicap, line))
                color = "W" if game.root.properties else "B"
            case ["STO", _, _, "1" | "2" as side, column, row, *_]:
                if not (point := game.point(whole(column, line), whole(row, line))):
                    raise unreadable_line(line)
                game.play("B" if side == "1" else "W", point)
                color = "W" if side == "1" else "B"
            case ["SKI", *_]:
                game.play(color, "")
                color = "B" if color == "W" else "W"
            case ["INI" | "STO", *_]:
                raise unreadable_line(line)
    game.info |= _info(header)


def _info(header: dict[str, str]) -> dict[str, str]:
    def number(name: str, tag: str) -> int | None:
        """Each is given twice, and older files have only the tag."""
        found = re.search(rf"\b{name}:(-?\d{{1,6}})", header.get("GAMEINFOMAIN", ""))
        found = found or re.search(rf"(?:^|,)\s*{tag}(-?\d{{1,6}})", header.get("GAMETAG", ""))
        return int(found[1]) if found else None

    info = {"RU": "Korean", "EV": header.get("GAMENAME", ""), "PC": header.get("GAMEPLACE", "")}
    for color, key in (("B", "GAMEBLACKNAME"), ("W", "GAMEWHITENAME")):
        found = _PLAYER.fullmatch(name := header.get(key, ""))
        info[f"P{color}"], info[f"{color}R"] = found.groups() if found else (name, "")
    date = header.get("GAMETAG", "").replace("\t", "").partition(",C")[2]
    info["DT"] = iso_date(date) or iso_date(header.get("GAMEDATE", ""))
    if (komi := number("GONGJE", "G")) is not None:
        info["KM"] = format_points(komi / 10)
    ending, margin = number("GRLT", "W"), number("ZIPSU", "Z")
    if ending in (0, 1):
        info["RE"] = win("W" if ending else "B", margin / 10 if margin else "")
    elif ending in _WINS:
        info["RE"] = _WINS[ending]
    return info
