"""The private property GOS: a JSON object with whatever FF[4] cannot say about a node."""

import json
import re
from typing import Any, Literal

from pydantic import Field

from gos_engine.storage.fields import Stored, validated
from gos_engine.storage.sgf.grammar import Properties, writable
from gos_engine.storage.sgf.points import PRIVATE, unreadable

_NAME = re.compile("[A-Z]{1,64}")


class Private(Stored):
    config: dict[str, Any] | None = None
    resign: Literal[1, -1] | None = None
    dead: tuple[tuple[int, ...], ...] | None = None
    extra: dict[str, Any] | None = None
    joined: bool = False
    setup_notes: tuple[str, ...] = ()
    # By property: the value written, and the true one. It lapses if another program edits that.
    exact: dict[str, tuple[str, str]] = Field(default_factory=dict)
    sgf: Properties = Field(default_factory=dict)

    def restore(self, name: str, value: str) -> str:
        written, true = self.exact.get(name, (value, value))
        return true if written == value else value


NOTHING = Private()


def read_private(value: str) -> Private:
    try:
        # Our JSON has no line breaks, so any here are another program's wrapping.
        document = json.loads(value.replace("\n", ""))
    except (ValueError, RecursionError):
        raise unreadable(PRIVATE, value) from None
    return validated(Private, document)


def one_line(text: str) -> str:
    """FF[4]'s SimpleText."""
    return re.sub(r"[\t\n\v\f]", " ", text).strip()


class Draft:
    """The properties of a node that is being written."""

    def __init__(self) -> None:
        self.properties: Properties = {}
        self.private: dict[str, Any] = {}

    def put(self, name: str, written: str, true: str) -> None:
        if written:
            self.properties[name] = [written]
        if written != true:
            self.private.setdefault("exact", {})[name] = written, true

    def put_comment(self, comment: str) -> None:
        self.put("C", writable(comment), comment)

    def put_unused(self, properties: Properties | None, reserved: frozenset[str]) -> None:
        """One that would be misread or altered, as after an edit by hand, travels privately."""
        for name, values in (properties or {}).items():
            plain = _NAME.fullmatch(name) and name not in reserved and not name.startswith(PRIVATE)
            if plain and values and all(writable(value) == value for value in values):
                self.properties[name] = values
            else:
                self.private.setdefault("sgf", {})[name] = values

    def finish(self) -> Properties:
        if self.private:
            self.properties[PRIVATE] = [json.dumps(self.private, separators=(",", ":"))]
        return self.properties
