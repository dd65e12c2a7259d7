"""The handlers of the `gos/*` requests. Importing a module enters its own in `REQUESTS`."""

from gos_engine.server.registry import REQUESTS
from gos_engine.server.requests import (
    advice,
    browser,
    friends,
    games,
    katago,
    learning,
    play,
    players,
    record,
    reports,
)

__all__ = [
    "REQUESTS",
    "advice",
    "browser",
    "friends",
    "games",
    "katago",
    "learning",
    "play",
    "players",
    "record",
    "reports",
]
