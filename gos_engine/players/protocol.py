"""What every opponent is."""

from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point

Level = Literal["easy", "normal", "hard", "master"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard", "master")


@dataclass(frozen=True, slots=True)
class Choice:
    """A proposed turn: a stone at `point`, a pass if that is None, or a resignation."""

    point: Point | None = None
    resign: bool = False
    remark: str = ""  # a language model's sentence about its move
    fallback: bool = False  # the built-in opponent chose, because the model could not
    answers: int = 0  # replies that a model gave this turn
    bad_answers: int = 0  # those of them that were illegal or unreadable
    waited: float = 0.0  # seconds in which its server was down or busy, and it was not thinking


class Forfeit(GosError):
    """A player's own fault, for which a referee may end the game. It reads as `cause`."""

    def __init__(self, cause: GosError, *, bad_answers: int = 0) -> None:
        Exception.__init__(self, str(cause))
        self.code, self.details = cause.code, cause.details
        self.bad_answers = bad_answers  # that a model gave in this turn


class Player(Protocol):
    @property
    def name(self) -> str:
        """Shown while it thinks, and saved with the game."""
        ...

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        """Choose for the side to move, without blocking the event loop.

        `position` is the player's own copy, and may be any position of any game. Cancelling the
        task stops the thinking. A fault that the user can act on is a `GosError`. The caller
        checks the choice against the rules.
        """
        ...

    async def close(self) -> None:
        """Release threads, processes and connections."""
        ...


@runtime_checkable
class SlowStarter(Protocol):
    """A player that starts a program or waits for a compiler, which belongs on no clock."""

    async def prepare(self, rules: Rules) -> None:
        """It costs nothing once done, and `choose` does it if nobody has."""
        ...


async def prepare(player: Player, rules: Rules) -> None:
    if isinstance(player, SlowStarter):
        await player.prepare(rules)
