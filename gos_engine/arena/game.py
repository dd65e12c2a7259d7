"""The terms of a match, and one game of it from the first move to the result."""

import dataclasses
import hashlib
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gos_engine.analysis.builtin.readiness import search_installed, warm_up
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.protocol import Choice, Forfeit, Player, prepare
from gos_engine.players.roster import Options, player_for
from gos_engine.players.spec import Gtp, LanguageModel, PlayerSpec, PythonAgent, seat_of
from gos_engine.record.kifu import Kifu, new_kifu
from gos_engine.rules.actions import Count, Loss
from gos_engine.rules.color import Color
from gos_engine.rules.rules import Rules
from gos_engine.session.homes import Home
from gos_engine.session.seating import Staff
from gos_engine.session.table import Table

Ending = Literal["count", "resignation", "move_limit", "forfeit", "void"]
Pair = tuple[int, int]  # places in `Terms.players`: side 0, who is Black in odd games, and side 1
FIRST_PAIR = (0, 1)
_SEED_PLACEHOLDER = "{seed}"


@dataclass(frozen=True)
class Terms:
    """All that decides the games. Each pair of `players` has a match."""

    players: tuple[PlayerSpec, ...]
    rules: Rules
    max_moves: int
    seed: int
    options: Options

    @property
    def pairs(self) -> list[Pair]:
        return list(itertools.combinations(range(len(self.players)), 2))

    def seed_for(self, pair: Pair, number: int, side: int) -> int:
        match = () if pair == FIRST_PAIR else pair
        return hashed_seed(self.seed, number, side, *match)

    def options_for(self, player: int) -> Options:
        """Beside a model on the user's own server, a hosted one stays at its usual address."""
        kinds = [it.provider if isinstance(it, LanguageModel) else "" for it in self.players]
        self_hosted = [kind in PROVIDERS and not PROVIDERS[kind].needs_key for kind in kinds]
        if "compatible" in kinds:  # it alone has no address of its own
            moved = kinds[player] == "compatible"
        else:
            moved = self_hosted[player] or not any(self_hosted)
        return self.options if moved else dataclasses.replace(self.options, base_url=None)


def hashed_seed(*parts: object) -> int:
    """Hashed, so that runs with neighbouring seeds share no game. It fits a C int."""
    digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:4]) >> 1 or 1


def match_name(pair: Pair) -> str:
    return f"match-{pair[0] + 1}-{pair[1] + 1}"


def seeded_player(spec: PlayerSpec, options: Options, seed: int, **labels: object) -> Player:
    """`labels` go into each line of its transcript."""
    if isinstance(spec, Gtp):
        spec = Gtp(spec.command.replace(_SEED_PLACEHOLDER, str(seed)))
    ledger = options.ledger and options.ledger.about(**labels)
    return player_for(spec, dataclasses.replace(options, seed=seed, ledger=ledger, rated=True))


@dataclass
class Conduct:
    """What one side did in a game, or in several."""

    turns: int = 0
    seconds: float = 0.0
    answers: int = 0
    bad_answers: int = 0
    fallbacks: int = 0  # only in a saved report: see `folder.py`

    def note(self, choice: Choice, seconds: float) -> None:
        self.turns += 1
        self.seconds += seconds - choice.waited
        self.answers += choice.answers
        self.bad_answers += choice.bad_answers

    def note_forfeit(self, forfeit: Forfeit) -> None:
        self.answers += forfeit.bad_answers
        self.bad_answers += forfeit.bad_answers


@dataclass(frozen=True)
class GameReport:
    """`black` and `winner` are sides, and so are the places in the pairs."""

    number: int
    black: Literal[0, 1]
    winner: Literal[0, 1] | None
    result: str
    ending: Ending
    moves: int
    dead_stones: int
    names: tuple[str, str]
    conduct: tuple[Conduct, Conduct]
    captures: int | None = None  # of stones, by both sides; None in a report that did not count
    fault: str = ""  # why the loser forfeited
    pair: Pair = FIRST_PAIR
    unsettled: bool = False  # its count pointed out a doubt


Agents = dict[int, Player]  # those that are loaded, by their place in `Terms.players`


class _Lent:
    """A player that outlasts the game, as loading a network may take longer than playing one."""

    def __init__(self, player: Player) -> None:
        self.name, self.choose = player.name, player.choose
        self._player = player

    async def prepare(self, rules: Rules) -> None:
        await prepare(self._player, rules)

    async def close(self) -> None:
        """That is for whoever lent it."""


def _entrant(terms: Terms, pair: Pair, number: int, side: int, agents: Agents) -> Player:
    place = pair[side]
    spec, seed = terms.players[place], terms.seed_for(pair, number, side)
    player = seeded_player(
        spec, terms.options_for(place), seed, match=match_name(pair), game=number
    )
    return _Lent(agents.setdefault(place, player)) if isinstance(spec, PythonAgent) else player


class _Sides(Staff):
    def __init__(self, options: Options, players: dict[Color, Player]) -> None:
        super().__init__(options, options.seconds)
        self._players = players
        self.conduct = {color: Conduct() for color in Color}

    def note(self, color: Color, choice: Choice, seconds: float) -> None:
        self.conduct[color].note(choice, seconds)

    async def player(
        self, color: Color, spec: PlayerSpec, on_tokens: Callable[[int], None]
    ) -> Player:
        return self._players[color]


async def play_game(
    terms: Terms, pair: Pair, number: int, agents: Agents
) -> tuple[Kifu, GameReport]:
    """A player's own fault forfeits the game. Any other is raised, and there is no result."""
    kifu = new_kifu(terms.rules)
    black: Literal[0, 1] = 0 if number % 2 else 1
    sides: dict[Color, Literal[0, 1]] = {Color.BLACK: black, Color.WHITE: 0 if black else 1}
    players = [_entrant(terms, pair, number, side, agents) for side in (0, 1)]
    kifu.header.seats = {it: seat_of(terms.players[pair[sides[it]]]) for it in Color}
    # Loaded first, so that neither a player's clock nor the count depends on who loads it.
    if search_installed():
        await warm_up()
    options = dataclasses.replace(terms.options, seed=terms.seed_for(pair, number, 2))
    staff = _Sides(options, {color: players[side] for color, side in sides.items()})
    table = Table(Home(kifu), staff, terms.max_moves)
    try:
        ending = await _play_out(table, staff)
    finally:
        await table.close()
    for color, side in sides.items():
        kifu.header.seats[color].name = players[side].name
    outcome, last = kifu.position.outcome, kifu.position.turn.ending
    assert outcome
    first = Color.WHITE if black else Color.BLACK
    return kifu, GameReport(
        number=number,
        black=black,
        winner=sides[outcome.winner] if outcome.winner else None,
        result=str(outcome),
        ending=ending,
        moves=kifu.end.node.number,
        dead_stones=len(last.dead) if isinstance(last, Count) else 0,
        names=(players[0].name, players[1].name),
        conduct=(staff.conduct[first], staff.conduct[first.opponent]),
        captures=sum(len(move.captured) for move in kifu.position.moves),
        fault=kifu.end.node.comment if ending == "forfeit" else "",
        pair=pair,
        unsettled=isinstance(last, Count) and any(kifu.position.tally(last.dead).doubts),
    )


async def _play_out(table: Table, staff: _Sides) -> Ending:
    kifu = table.kifu
    table.start()
    try:
        await table.thought()
    except Forfeit as error:
        staff.conduct[kifu.position.to_move].note_forfeit(error)
        table.conclude(Loss(kifu.position.to_move, "forfeit"), str(error))
        return "forfeit"
    if last := kifu.position.turn.ending:
        return "resignation" if isinstance(last, Loss) else "void"
    ending: Ending = "count" if kifu.position.ended else "move_limit"
    dead = await table.staff.counter(kifu.rules).dead_stones(kifu.position.copy())
    table.conclude(Count(tuple(dead)))
    return ending
