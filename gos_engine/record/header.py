"""What a record says besides its rules and its moves."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from gos_engine.rules.clock import TimeControl
from gos_engine.rules.color import Color


@dataclass
class Seat:
    """Who plays a colour. `who` never holds a command, an address or a key."""

    name: str = ""
    who: str = "human"
    level: str = ""
    unaided: bool = False


@dataclass
class Header:
    name: str = ""
    created_at: str = field(default_factory=lambda: datetime.now(UTC).isoformat("T", "seconds"))
    side: int = 1  # the size asked for, which the shape of a 0-D board cannot tell
    seats: dict[Color, Seat] = field(default_factory=lambda: {color: Seat() for color in Color})
    result: str = ""  # as an imported record states it
    time_control: TimeControl | None = None
    tokens: int = 0  # spent by language models on this game
    extra: dict[str, Any] = field(default_factory=dict)  # config.json as read, for its other keys
