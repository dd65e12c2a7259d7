"""The games that reviews are measured on. Those that programs played are kept in `games.json`."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

from gos_engine.analysis.analyst import Limit
from gos_engine.players.roster import Options, player_for
from gos_engine.players.spec import parse_player
from gos_engine.rules.actions import Move
from gos_engine.rules.crystal import crystal
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, make_rules
from gos_engine.rules.topology import Box
from gos_engine.storage.games import read_game

Use = Literal["tune", "report"]

_PLAYED = Path(__file__).with_name("games.json")
_LONGEST = 120  # moves, since the judge takes seconds a position
_GNUGO = "gtp:gnugo --mode gtp --chinese-rules --level 1 --seed {seed}"
_WEAK = (_GNUGO, "step4", "step6")
_PLAYERS = {
    "9x9": ("katago",) * 5 + _WEAK + _WEAK[:2],
    "13x13": ("katago",) * 3 + _WEAK,
    "19x19": ("record",) * 3 + _WEAK,
    "5x5x2": ("step12",) * 3 + ("step3", "step4", "step6"),
    "crystal": ("step12",) * 3 + ("step3", "step4", "step6"),
}
BOARDS = tuple(_PLAYERS)
# Of goban-original-games. No network has learnt from a file whose name begins with T.
_RECORDS = {"tune": ("T-02-1", "T-04-1", "T-06-1"), "report": ("T-01-1", "T-03-1", "T-05-1")}
_STRONG_VISITS = 40


class Game(NamedTuple):
    name: str
    strong: bool
    positions: list[Position]  # from before the first move


def _rules(board: str, seed: int) -> Rules:
    if board == "crystal":
        return make_rules(crystal((9,) * 5 if seed % 2 else (19,) * 11, 80, seed))
    return make_rules(Box(tuple(map(int, board.split("x")))))


async def _play(who: str, rules: Rules, seed: int, katago: Options) -> list[int]:
    """To the first pass. Easy makes the first two moves of KataGo's games, so that they differ."""
    options = Options(seed=seed, katago_path=katago.katago_path, katago_model=katago.katago_model)
    player = player_for(parse_player(who.format(seed=seed)), options)
    opener = player_for(parse_player("step4"), options) if who == "katago" else player
    limit = Limit(seconds=60, visits=_STRONG_VISITS) if who == "katago" else Limit()
    position, moves = Position(rules), list[int]()
    try:
        while len(moves) < _LONGEST:
            choice = await (opener if len(moves) < 2 else player).choose(position.copy(), limit)
            if choice.point is None:
                break
            position.play(choice.point)
            moves.append(rules.topology.index(choice.point))
    finally:
        await player.close()
    return moves


def _positions(rules: Rules, moves: list[Move]) -> list[Position]:
    positions = [Position(rules)]
    for move in moves[:_LONGEST]:
        positions.append(positions[-1].copy())
        positions[-1].push(move)
    return positions


async def games(board: str, use: Use, records: Path, katago: Options) -> list[Game]:
    """A game that is not kept yet is played first."""
    found = []
    for number, who in enumerate(_PLAYERS[board]):
        name, seed = f"{board} {use} {number}", number + (100 if use == "tune" else 200)
        rules = _rules(board, seed)
        if who == "record":
            moves = read_game(records / f"{_RECORDS[use][number]}.mgt")[0].position.moves
        else:
            played = json.loads(_PLAYED.read_bytes())
            if name not in played:
                played[name] = " ".join(map(str, await _play(who, rules, seed, katago)))
                _PLAYED.write_text(json.dumps(played, indent=0) + "\n", encoding="utf-8")
            position = Position(rules)
            for index in played[name].split():
                position.play(rules.topology.point(int(index)))
            moves = position.moves
        found.append(Game(name, who in ("record", "katago", "step12"), _positions(rules, moves)))
    return found
