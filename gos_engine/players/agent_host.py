"""The process in which a Python agent runs. It frames its replies as GTP does."""

import base64
import importlib
import json
import os
import pickle
import queue
import sys
import threading
import traceback
from collections.abc import Iterator
from typing import IO, Any

from gos_engine.players.puzzle import Posed
from gos_engine.record.cursor import Cursor
from gos_engine.record.game import game_of
from gos_engine.record.kifu import Kifu
from gos_engine.rules.position import Position
from gos_engine.rules.topology import whole_number


def encoded(position: Position) -> str:
    puzzle = (position.question, position.region) if isinstance(position, Posed) else None
    return base64.b64encode(pickle.dumps((position.rules, position.actions, puzzle))).decode()


def _ask(agent: Any, text: str) -> Any:
    rules, actions, puzzle = pickle.loads(base64.b64decode(text))
    cursor = Cursor(Kifu(rules))
    for action in actions:
        cursor.append(action, force=True)
    if puzzle:
        cursor.position = posed = Posed(cursor.position, *puzzle)
        if hasattr(agent, "solve"):
            return agent.solve(game_of(cursor), posed.question)
    return agent.choose(game_of(cursor))


def _load(module: str, name: str) -> Any:
    found = getattr(importlib.import_module(module), name)
    if isinstance(found, type) or (callable(found) and not hasattr(found, "choose")):
        found = found()
    if not callable(getattr(found, "choose", None)):
        raise AttributeError(f"{name} has no method choose(game)", name=name)
    return found


def _plain(answer: Any) -> list[int] | str | None:
    """A point of any kind of whole numbers, None, or else the text of what was returned."""
    if answer is None:
        return None
    numbers = [whole_number(it) for it in answer] if hasattr(answer, "__iter__") else [None]
    whole = [number for number in numbers if number is not None]
    return whole if len(whole) == len(numbers) else repr(answer)[:60]


def _while_wanted(commands: IO[bytes]) -> Iterator[bytes]:
    """The process ends with its input, even within a move, so that no hung agent is left behind."""
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        for line in commands:
            lines.put(line)
            if line.strip() == b"quit":
                return
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    yield from iter(lines.get, None)


def serve(module: str, name: str) -> None:
    # The agent must neither read the commands nor print among the replies.
    commands, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.path.insert(0, "")
    agent: Any = None
    for line in _while_wanted(commands):
        command, _, argument = line.decode().strip().partition(" ")
        try:
            if command == "load":
                agent = _load(module, name)
            answer = _plain(_ask(agent, argument)) if command == "choose" else None
            reply = f"= {json.dumps(answer)}"
        except Exception as error:
            if not _is_absent(error, module, name):
                traceback.print_exc()
            reply = "? " + " ".join(f"{type(error).__name__}: {error}".split())[:1000]
        replies.write(f"{reply}\n\n".encode(errors="replace"))
        replies.flush()
        if command == "quit":
            break


def _is_absent(error: Exception, module: str, name: str) -> bool:
    """A mistyped name needs no traceback."""
    return isinstance(error, ImportError | AttributeError) and error.name in (module, name)
