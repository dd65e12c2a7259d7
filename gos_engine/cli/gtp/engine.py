"""The commands of GTP 2 and its common extensions, over one position."""

import dataclasses
import inspect
import time
from collections.abc import Callable, Iterable
from typing import Any, get_args

from gos_engine.analysis.analyst import Analysis
from gos_engine.cli.gtp import framing, leela
from gos_engine.cli.gtp.clock import Clocks
from gos_engine.cli.gtp.framing import Failure, Request
from gos_engine.cli.gtp.stones import (
    STATUSES,
    cleanup_move,
    free_handicap,
    groups_by_status,
    max_fixed_handicap,
    played_handicap,
)
from gos_engine.cli.gtp.thinker import Thinker
from gos_engine.cli.terminal import complain
from gos_engine.players.protocol import Choice
from gos_engine.rules.actions import Count, Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.crystal_drawing import COLUMNS
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.handicap import handicap_points
from gos_engine.rules.notation import format_vertex
from gos_engine.rules.outcome import outcome_of
from gos_engine.rules.position import Position
from gos_engine.rules.rules import (
    KoRule,
    Rules,
    RuleSet,
    checked_komi,
    default_komi,
    make_rules,
    usual_ko,
)
from gos_engine.rules.topology import MAX_SIDE, Box, Point
from gos_engine.storage.games import full_path, read_game
from gos_engine.storage.sgf.header import names_rules
from gos_engine.version import VERSION

# New Zealand's rules also allow suicide, which GOs does not.
_KGS_RULES: dict[str, tuple[RuleSet, KoRule]] = {
    **{name: (name, usual_ko(name)) for name in get_args(RuleSet)},
    "new_zealand": ("area", "situational"),
}

# Lizzie takes any engine but KataGo for Leela Zero, and wants at least its 0.15.
_VERSION = f"0.17 (as Leela Zero; GOs {VERSION})"

_Stream = Callable[[], None]  # starts a reply that goes on until the next line of input


class Engine:
    """A failed command changes nothing. Either colour may move at any time, as GTP allows."""

    def __init__(self, thinker: Thinker, scoring: RuleSet, write: Callable[[str], None]) -> None:
        self._thinker = thinker
        self._write = write
        self._position = Position(make_rules(Box((19, 19)), scoring=scoring))
        self._stated_komi: float | None = None
        self._stated_handicap = False
        self._clocks = Clocks()
        self._dead: tuple[object, set[int]] = None, set()  # with the position that they are for
        self._commands: dict[str, Callable[..., str | _Stream | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "GOs",
            "version": lambda: _VERSION,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "boardsize": lambda width, height=None: self._resize(width, height or width),
            "rectangular_boardsize": self._resize,
            "clear_board": lambda: self._start(self._position.topology.shape),
            "komi": self._komi,
            "fixed_handicap": self._fixed_handicap,
            "place_free_handicap": self._place_free_handicap,
            "set_free_handicap": self._set_free_handicap,
            "play": self._play,
            "genmove": lambda color: self._generate(color, play=True),
            "reg_genmove": lambda color: self._generate(color, play=False),
            "undo": self._undo,
            "time_settings": self._clocks.time_settings,
            "time_left": self._clocks.time_left,
            "final_score": self._final_score,
            "final_status_list": self._final_status_list,
            "loadsgf": self._loadsgf,
            "showboard": self._showboard,
            "kgs-rules": self._kgs_rules,
            "kgs-time_settings": self._clocks.kgs_time_settings,
            "kgs-genmove_cleanup": lambda color: self._generate(color, play=True, cleanup=True),
            "kgs-game_over": self._clocks.reset,
            "lz-analyze": self._analyze,
        }
        thinker.rehearse(self._position.rules)

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit`, or the end of the input."""
        for line in lines:
            self._end_stream()
            if request := framing.parse_request(line):
                self._answer(request)
                if (request.name, request.arguments) == ("quit", []):
                    break
        self._end_stream()

    def _end_stream(self) -> None:
        if self._thinker.stop_pondering():
            self._write("\n")

    def _answer(self, request: Request) -> None:
        try:
            result = self._run(request)
        except (Failure, GosError) as failure:
            self._write(framing.format_reply(request, str(failure), ok=False))
            return
        if callable(result):
            self._write(f"={request.id}\n")
            result()
        else:
            self._write(framing.format_reply(request, result or "", ok=True))

    def _run(self, request: Request) -> str | _Stream | None:
        if not (command := self._commands.get(request.name)):
            raise Failure("unknown command")
        try:
            inspect.signature(command).bind(*request.arguments)
        except TypeError:
            raise Failure("syntax error") from None
        return command(*request.arguments)

    def _vertices(self, points: Iterable[Point]) -> str:
        return " ".join(format_vertex(point, self._position.topology) for point in points)

    def _rules_with(self, **terms: Any) -> Rules:
        """Until the controller states a komi, it follows the board, the rules and the handicap."""
        rules = dataclasses.replace(self._position.rules, **terms)
        if (komi := self._stated_komi) is None:
            komi = default_komi(rules.topology, rules.scoring, rules.handicap)
        return dataclasses.replace(rules, komi=komi)

    def _start(self, shape: Point) -> None:
        self._position = Position(self._rules_with(topology=Box(shape), handicap=0))
        self._stated_handicap = False
        self._clocks.reset()

    def _amend(self, **terms: Any) -> None:
        self._position = self._position.under(self._rules_with(**terms))

    def _resize(self, width: str, height: str) -> None:
        shape = framing.integer(height), framing.integer(width)
        if not all(1 <= side <= MAX_SIDE for side in shape):
            raise Failure("unacceptable size")
        self._start(shape)

    def _komi(self, komi: str) -> None:
        self._stated_komi = checked_komi(framing.real(komi))
        self._amend()

    def _kgs_rules(self, name: str) -> None:
        if name.lower() not in _KGS_RULES:
            raise Failure("unknown rules")
        scoring, ko = _KGS_RULES[name.lower()]
        self._amend(scoring=scoring, ko=ko)

    def _require_empty(self) -> None:
        if self._position.board.stone_count:
            raise Failure("board not empty")

    def _handicap_count(self, word: str, limit: int) -> int:
        count = framing.integer(word)
        self._require_empty()
        if not 2 <= count <= limit:
            raise Failure("invalid number of stones")
        return count

    def _place_handicap(self, points: list[Point]) -> str:
        self._amend(handicap=len(points))
        self._stated_handicap = True
        self._position.push(Setup(tuple((point, 1) for point in points), Color.WHITE))
        return self._vertices(points)

    def _fixed_handicap(self, stones: str) -> str:
        shape = self._position.topology.shape
        count = self._handicap_count(stones, max_fixed_handicap(shape))
        return self._place_handicap(handicap_points(self._position.topology, count))

    def _place_free_handicap(self, stones: str) -> str:
        topology = self._position.topology
        count = self._handicap_count(stones, topology.size - 1)
        return self._place_handicap(free_handicap(topology, count))

    def _set_free_handicap(self, *words: str) -> None:
        topology = self._position.topology
        listed = [framing.vertex(word, topology, "bad vertex list") for word in words]
        self._require_empty()
        points = [point for point in dict.fromkeys(listed) if point is not None]
        if len(points) != len(listed) or not 2 <= len(points) < topology.size:
            raise Failure("bad vertex list")
        self._place_handicap(points)

    def _play(self, color: str, vertex: str) -> None:
        player = framing.color(color)
        move = Move(player, framing.vertex(vertex, self._position.topology, "illegal move"))
        try:
            self._position.push(move)
        except IllegalMove as refusal:
            # The controller's ko rule may be looser, so we keep superko but don't demand it.
            if refusal.code != "superko":
                raise Failure("illegal move") from None
            self._position.push(move, force=True)
        self._notice_handicap()

    def _notice_handicap(self) -> None:
        count = played_handicap(self._position.moves)
        if not self._stated_handicap and count != self._position.rules.handicap:
            self._amend(handicap=count)

    def _turn_of(self, player: Color) -> Position:
        """A copy in which `player` may move. After two passes, only the latest still counts."""
        position = self._position.copy()
        if position.turn.passes and position.ended:
            position.push(Setup(to_move=player.opponent))
            position.play(None)
        elif position.ended or position.to_move != player:
            position.push(Setup(to_move=player))
        return position

    def _generate(self, color: str, *, play: bool, cleanup: bool = False) -> str:
        player, began = framing.color(color), time.monotonic()
        position, clock = self._turn_of(player), self._clocks.running.get(player)
        empty_points = position.topology.size - position.board.stone_count
        dead = self._dead_stones() if cleanup else set()
        allowance = clock.allowance(empty_points, time.monotonic() - began) if clock else None
        choice = self._thinker.choose(position, allowance)
        if choice.point is None and (capture := cleanup_move(position, dead)):
            choice = Choice(capture)
        if choice.resign:
            return "resign"
        if play:
            self._position.push(Move(player, choice.point))
            if clock:
                clock.spend(time.monotonic() - began)
        return "pass" if choice.point is None else self._vertices([choice.point])

    def _undo(self) -> None:
        actions = self._position.actions
        if not (actions and isinstance(actions[-1], Move)):
            raise Failure("cannot undo")
        self._position.pop()
        self._notice_handicap()

    def _analyze(self, *words: str) -> _Stream:
        color, interval, region = leela.read_query(words, self._position)
        position = self._turn_of(color)
        first = self._thinker.glance(position, region)

        def report(analysis: Analysis) -> None:
            self._write(leela.info_line(analysis, position))

        def stream() -> None:
            report(first)
            self._thinker.ponder(position, region, first, interval, report)

        return stream

    def _dead_stones(self) -> set[int]:
        position = self._position
        if self._dead[0] != (key := (position.rules, position.board.hash, position.turn)):
            self._dead = key, self._thinker.dead(position)
        return self._dead[1]

    def _final_score(self) -> str:
        dead = map(self._position.topology.point, self._dead_stones())
        return str(outcome_of(self._position.score(dead)))

    def _final_status_list(self, status: str) -> str:
        if status.lower() not in STATUSES:
            raise Failure("syntax error")
        groups = groups_by_status(self._position.board, self._dead_stones())[status.lower()]
        return "\n".join(
            self._vertices(map(self._position.topology.point, group)) for group in groups
        )

    def _loadsgf(self, first: str, *rest: str) -> None:
        # Spaces in a path are beyond the protocol, but controllers send them.
        words = [first, *rest]
        before = int(words.pop()) if rest and framing.is_integer(rest[-1]) else None
        try:
            kifu, doubts = read_game(full_path(" ".join(words)))
        except GosError as error:
            complain(str(error))
            raise Failure("cannot load file") from None
        if not kifu.rules.topology.flat:
            complain("GTP has only ordinary 2-D boards.")
            raise Failure("cannot load file")
        for doubt in doubts:
            complain(str(doubt))
        rules, ours = kifu.rules, self._position.rules
        if not names_rules(kifu):
            rules = dataclasses.replace(rules, scoring=ours.scoring, ko=ours.ko)
        position = Position(rules)
        for node in kifu.root.line():
            if before is not None and node.number >= max(before, 1):
                break
            if not isinstance(node.action, Loss | Count):
                position.push(node.action, force=True)
        self._position, self._stated_komi, self._stated_handicap = position, rules.komi, True

    def _showboard(self) -> str:
        cells = self._position.board.to_array()
        rows, columns = cells.shape
        letters = "   " + " ".join(COLUMNS[:columns])
        lines = [
            f"{rows - row:>2} {' '.join('.XO'[color] for color in cells[row])} {rows - row}"
            for row in range(rows)
        ]
        return "\n".join(["", letters, *lines, letters])
