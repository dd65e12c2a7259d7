"""Who sits at a table, and where its computer players and its analyst come from."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace

from gos_engine.analysis.analyst import Analyst
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
from gos_engine.analysis.katago import KataGoAnalyst
from gos_engine.analysis.katago.installation import is_fetched
from gos_engine.analysis.katago.query import unsupported
from gos_engine.players.protocol import Choice, Player
from gos_engine.players.roster import Options, katago_for, katago_paths, player_for
from gos_engine.players.spec import Builtin, Person, PlayerSpec, spec_of
from gos_engine.record.header import Header
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import Rules


class Staff:
    """It comes from the user, never from a game. `seconds` is Master's time for a move."""

    def __init__(self, options: Options, seconds: float | None = None) -> None:
        self.options = options
        self.seconds = seconds
        self._katago: KataGoAnalyst | None = None

    async def player(
        self, color: Color, spec: PlayerSpec, on_tokens: Callable[[int], None]
    ) -> Player:
        """`on_tokens` hears of each reply from a language model."""
        return player_for(spec, self.options, on_tokens=on_tokens)

    def captor(self, spec: Builtin) -> Player:
        """That level as it plays once the marks are in dispute: it captures what it holds dead."""
        return player_for(spec, replace(self.options, marks_dead=False))

    def note(self, color: Color, choice: Choice, seconds: float) -> None:
        """Hears of each choice that a computer makes, and how long it took."""

    def analyst(self, rules: Rules) -> Analyst:
        """Asked anew for each job, since KataGo may be fetched or removed from anywhere."""
        choice = self.options.analyst
        if choice != "builtin" and not unsupported(rules):
            with contextlib.suppress(GosError):  # it may not run in this workspace
                katago = self.katago()
                wished_for = is_fetched() or katago_paths(self.options)[0]  # and not just on PATH
                if choice == "katago" or (wished_for and not katago.refusal(rules)):
                    return katago
        return BuiltinAnalyst(self.options.threads, self.options.seed)

    def lacks_katago(self, rules: Rules) -> bool:
        """Whether to offer it: getting it would make it the analyst of such a game."""
        wanted = self.options.analyst != "builtin" and not unsupported(rules)
        return wanted and not (is_fetched() or any(katago_paths(self.options)))

    def katago(self) -> KataGoAnalyst:
        """It serves every game."""
        self._katago = self._katago or katago_for(self.options)
        return self._katago

    def counter(self, rules: Rules) -> Analyst:
        """Who proposes the dead stones."""
        return self.analyst(rules)

    async def close(self) -> None:
        """End KataGo. It starts again if it is needed."""
        leaving, self._katago = self._katago, None
        if leaving:
            await leaving.close()


class Seating:
    """A computer player is made when it is first needed, and kept between its turns."""

    def __init__(self, staff: Staff, on_tokens: Callable[[int], None]) -> None:
        self._staff = staff
        self._on_tokens = on_tokens
        self.specs: dict[Color, PlayerSpec] = {}
        self.friends = frozenset[Color]()
        self._seated: dict[Color, Player] = {}
        self._dismissed: list[Player] = []

    def read(self, header: Header) -> None:
        self.specs = {color: spec_of(seat) for color, seat in header.seats.items()}
        self.friends = frozenset(
            color for color, it in self.specs.items() if isinstance(it, Person) and it.friend
        )
        self.dismiss()

    def is_person(self, color: Color) -> bool:
        return isinstance(self.specs[color], Person)

    async def player(self, color: Color) -> Player:
        await self._close_dismissed()
        if color not in self._seated:
            spec = self.specs[color]
            self._seated[color] = await self._staff.player(color, spec, self._on_tokens)
        return self._seated[color]

    def dismiss(self) -> None:
        """Have the next turn made by a fresh player. One that is thinking may finish."""
        self._dismissed += self._seated.values()
        self._seated.clear()

    async def close(self) -> None:
        self.dismiss()
        await self._close_dismissed()

    async def _close_dismissed(self) -> None:
        leaving, self._dismissed = self._dismissed, []
        if leaving:
            closing = asyncio.gather(*(player.close() for player in leaving))
            await asyncio.shield(closing)
