"""Pandanet's UGF and UGI: sections as in an INI file, with a line of [Data] for each stone."""

import re

from gos_engine.storage.other_formats.transcript import (
    Transcript,
    iso_date,
    unreadable_line,
    whole,
    win,
)

START = re.compile(r"(?:\s*+#.*+){0,20}\s*+\[Header\]\s", re.IGNORECASE)

_STONE = re.compile(r"([A-Z])([A-Z]) *, *([BW])\d? *, *(\d{1,9})(?: *,.*)?")
_RULES = {"JPN": "Japanese", "CHN": "Chinese", "KOR": "Korean"}
_REASONS = {"C": "R", "R": "R", "T": "T", "F": "F"}  # C is for chuuoshi


def read_ugf(lines: list[str], game: Transcript) -> None:
    header: dict[str, str] = {}
    section = ""
    for game.line, line in enumerate(lines):
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1].lower()
        elif section == "header":
            key, _, value = (part.strip() for part in line.partition("="))
            header[key.lower()] = value
            if key.lower() == "size":
                game.set_size(whole(value, line))
        elif section == "data" and line and not line.startswith("#") and ",MK" not in line:
            _read_stone(line, game, from_top=header.get("coordinatetype", "").upper() == "JPN")
    game.info |= _info(header)


def _read_stone(line: str, game: Transcript, from_top: bool) -> None:
    if not (found := _STONE.fullmatch(line.upper())):
        raise unreadable_line(line)
    column, row = (ord(letter) - ord("A") for letter in found.group(1, 2))
    point = game.point(column, row if from_top else game.size - 1 - row)
    if not point and found[1] not in "YZ":  # a pass is YA
        raise unreadable_line(line)
    if int(found[4]) or game.moves:
        game.play(found[3], point or "")
    elif point:  # handicap stones are numbered 0
        game.setup.setdefault(f"A{found[3]}", []).append(point)


def _info(header: dict[str, str]) -> dict[str, str]:
    def pair(key: str) -> tuple[str, str]:
        first, second, *_ = *header.get(key, "").split(","), ""
        return first.strip(), second.strip()

    rules = header.get("rule") or header.get("rules", "")
    info = {"RU": _RULES.get(rules.upper(), rules), "DT": iso_date(header.get("date", ""))}
    info |= {"PC": header.get("place", ""), "CP": header.get("copyright", "")}
    info["EV"] = ", ".join(filter(None, header.get("title", "").split(",")))
    info["HA"], info["KM"] = pair("hdcp")
    info["PB"], info["BR"] = pair("playerb")
    info["PW"], info["WR"] = pair("playerw")
    winner, by = pair("winner")
    if winner in ("B", "W"):
        counted = re.fullmatch(r"\d{1,6}(\.\d+)?", by)
        info["RE"] = win(winner, (float(by) or "") if counted else _REASONS.get(by, ""))
    elif winner == "D":
        info["RE"] = "0"
    return info
