"""Cyberoro's NGF: a header in which each line has its fixed meaning, then a line for each move."""

import re

from gos_engine.rules.outcome import format_points
from gos_engine.storage.other_formats.transcript import (
    Transcript,
    iso_date,
    unreadable_line,
    whole,
    win,
)

SIGN = re.compile(
    r"^\s*PM[A-Z]{2}[BW][A-Z]{4}\s*$|\A.*\n\d\d?\s*\n(?:.*\n){3}(?:-?\d+\s*\n){3}\d{8}", re.M
)

_MOVE = re.compile(r"PM[A-Z]{2}([BW])([A-Z])([A-Z])[A-Z]{0,2}")
_COMMENT = re.compile(r"IDB\[(\d{1,6})\](.*)\[EndTxt\]")
# The lines of the header. Its older form starts each with GI, and has the result in a comment.
_LINES = {"event": 0, "size": 1, "W": 2, "B": 3, "place": 4, "handicap": 5, "komi": 7, "date": 8}
_LINES |= {"moves": 11}
_OLDER_LINES = {"event": 0, "W": 1, "B": 2, "date": 5, "size": 6, "handicap": 7, "komi": 9}
_OLDER_LINES |= {"moves": 10}
_RESULT_LINE = 10
_WINNERS = {
    "B": "black win|white los|흑.*승|黑.*[胜勝]|黒.*勝",
    "W": "white win|black los|백.*승|白.*[胜勝]",
}
_REASONS = {"R": "resign|불계|中[盘盤押]", "T": "time|시간|[时時]"}


def read_ngf(lines: list[str], game: Transcript) -> None:
    first = next(place for place, line in enumerate(lines) if line)
    if first and lines[first].isdigit():  # it is the size, after a blank title
        first -= 1
    older = all(line.startswith("GI") for line in lines[first : first + 3])
    places = _OLDER_LINES if older else _LINES
    header = [line.removeprefix("GI" if older else "") for line in lines[first:][:12]] + [""] * 12

    def field(name: str) -> str:
        game.line = first + places.get(name, 0)
        return header[places[name]] if name in places else ""

    game.set_size(whole(field("size"), field("size")))
    game.place_handicap(handicap := whole(field("handicap"), field("handicap")))
    komi = field("komi")
    if re.fullmatch(r"-?\d{1,6}", komi):  # an even game leaves out its half point
        komi = format_points(int(komi) + 0.5 * (not handicap))
    game.info |= {"RU": "Korean", "KM": komi, "DT": iso_date(field("date"))}
    game.info |= {"EV": field("event"), "PC": field("place")}
    for color in "BW":
        name, *rank = field(color).rsplit(maxsplit=1) or [""]
        game.info |= {f"P{color}": name, f"{color}R": "".join(rank).rstrip("*")}
    stated = field("moves")
    ending = "" if older else header[_RESULT_LINE]
    for game.line, line in enumerate(lines[first + _RESULT_LINE + 1 :], first + _RESULT_LINE + 1):
        if found := _MOVE.fullmatch(line.upper()):
            point = game.point(ord(found[2]) - ord("B"), ord(found[3]) - ord("B"))
            if not point and found[2] + found[3] not in ("AA", "ZZ"):
                raise unreadable_line(line)
            game.play(found[1], point or "")
        elif line.startswith("PM") and (game.line < len(lines) - 1 or len(line) >= len("PMABBQE")):
            raise unreadable_line(line)
        elif (found := _COMMENT.fullmatch(line)) and 0 < int(found[1]) <= len(game.moves):
            game.moves[int(found[1]) - 1].say(found[2].strip())
            if older and int(found[1]) == len(game.moves):
                ending = found[2]
    counted = re.fullmatch(r"\d{1,9}", stated)
    game.cut_short = len(game.moves) < int(stated) if counted else not game.moves
    game.info["RE"] = _result(" ".join(ending[:200].lower().split()))


def _result(text: str) -> str:
    color = next((color for color, words in _WINNERS.items() if re.search(words, text)), None)
    reason = next((letter for letter, words in _REASONS.items() if re.search(words, text)), "")
    found = re.search(r"\d{1,4}(?:\.\d+)?", text)
    margin = float(found[0] if found else 0) + 0.5 * bool(re.search("[半반]", text))
    return win(color, reason or margin or "") if color else ""
