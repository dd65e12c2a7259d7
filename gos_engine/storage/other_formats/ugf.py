"""Pandanet's UGF and UGI: sections as in an INI file, with a line of [Data] for each stone."""

import re

from gos_engine.storage.other_formats.transcript import Transcript, iso_date, whole, win
from gos_engine.storage.other_formats.ugf_commentary import Commentary, Grid, Lines

START = re.compile(r"(?:\s*+#.*+){0,20}\s*+\[Header\]\s", re.IGNORECASE)

_SECTION = re.compile(r"\[(\w+)\]")
_KNOWN = ("header", "remote", "files", "data", "end")
_PROSE = ("figure", "comment", "messageline", "reviewnode", "reviewcomment")
_RULES = {"JPN": "Japanese", "CHN": "Chinese", "CH": "Chinese", "KOR": "Korean"}
_REASONS = {"C": "R", "R": "R", "T": "T", "F": "F"}  # C is for chuuoshi
_TEXTS = {"PC": "place", "CP": "copyright", "GC": "comment", "AN": "commentator"}


def read_ugf(lines: list[str], game: Transcript) -> None:
    sections, header = _sections(lines), {}
    for game.line, line in sections["header"]:
        key, _, value = (part.strip() for part in line.partition("="))
        header[key.lower()] = value
        if key.lower() == "size":
            game.set_size(whole(value, line))
    game.info |= _info(header)
    grid = Grid(game, from_top=header.get("coordinatetype", "").upper() == "JPN")
    commentary = Commentary(game, grid)
    for game.line, line in sections["data"]:
        if stone := grid.stone(line):
            if stone.number or game.moves:
                commentary.numbered[stone.number] = game.play(stone.color, stone.point)
            elif stone.point:  # handicap stones are numbered 0
                game.root.properties.setdefault(f"A{stone.color}", []).append(stone.point)
    commentary.read_review(sections["reviewnode"], sections["reviewcomment"])
    commentary.read_figures(sections["figure"])
    for _, line in sections["comment"] + sections["messageline"]:
        game.root.say(line)
    if stated := re.fullmatch(r"\d{1,9}", header.get("moves", "")):
        game.cut_short = sum(bool(line) for _, line in sections["data"]) < int(stated[0])


def _sections(lines: list[str]) -> dict[str, Lines]:
    """In a comment, a word in brackets starts a section only if it names one."""
    sections: dict[str, Lines] = {name: [] for name in _KNOWN + _PROSE}
    name = ""
    for number, line in enumerate(lines):
        found = _SECTION.fullmatch(line)
        if found and (found[1].lower() in _KNOWN + _PROSE or name not in _PROSE):
            name = found[1].lower()
        elif name in sections:
            sections[name].append((number, line))
    return sections


def _info(header: dict[str, str]) -> dict[str, str]:
    def pair(key: str) -> tuple[str, str]:
        first, second, *_ = *header.get(key, "").split(","), ""
        return first.strip(), second.strip()

    rules = header.get("rule") or header.get("rules", "")
    info = {"RU": _RULES.get(rules.upper(), rules), "DT": iso_date(header.get("date", ""))}
    info |= {name: header.get(key, "") for name, key in _TEXTS.items()}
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
