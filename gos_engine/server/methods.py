"""The `gos/*` methods, with their parameters and results."""

from typing import Literal

from pydantic import Field

from gos_engine.rules.rules import KoRule
from gos_engine.server.wire import Change, Color, Point, Seat, Snapshot, Wire


class Nothing(Wire):
    pass


class Preferences(Wire):
    language: Literal["en", "zh"] = "en"
    seconds: float = Field(default=3.0, gt=0)
    threads: int = Field(default=1, ge=0)  # 0 is every core
    gtp_command: str = ""


class BoardChoice(Wire):
    dimension: int
    size: int | list[int]
    handicap: int = 0


class BoardFacts(Wire):
    points: int
    default_komi: float
    max_handicap: int


class Place(Wire):
    parent: str


class Name(Wire):
    name: str


class NewGame(BoardChoice, Place, Name):
    komi: float | None = None
    ko_rule: KoRule = "superko"
    black: Seat = Seat()
    white: Seat = Seat()


class Opening(Wire):
    """Without `resume`, no language model is asked. `backup` holds an SGF file's unsaved edits."""

    path: str
    resume: bool = False
    backup: str | None = None
    index: int = 0


class Salvage(Place):
    path: str


class GameRef(Wire):
    game: str


class Continuation(GameRef, Place):
    black: Seat = Seat()
    white: Seat = Seat()


class Selection(GameRef):
    index: int


class Mutation(GameRef):
    """Refused as stale if the position has changed since `revision`."""

    revision: int


class PointMutation(Mutation):
    """A point, or the text that a person typed for one."""

    point: Point | None = None
    text: str | None = None


class NodeRef(GameRef):
    node: int


class Comment(NodeRef):
    text: str


class SeatChange(GameRef):
    color: Color
    seat: Seat


class Think(GameRef):
    """With `fallback`, the built-in opponent makes this one move."""

    fallback: bool = False


class Cancel(GameRef):
    what: Literal["turn", "advice", "review"] = "turn"


class PointRef(GameRef):
    point: Point


class GroupFacts(Wire):
    """Both lists are empty at an empty point."""

    stones: list[Point]
    liberties: list[Point]


class Export(GameRef):
    """Writes .sgf, .svg or .json, over any file there. `axes` and `focus` pick an SVG's view."""

    path: str
    axes: Point | None = None
    focus: Point | None = None
    numbers: bool = False


class Store(GameRef):
    """Writes an open SGF file with all its games, to its own path or to another."""

    path: str


class ProviderRef(Wire):
    provider: str


class ModelRef(ProviderRef):
    model: str


class Models(Wire):
    models: list[str]


class Connection(Wire):
    base_url: str
    key: str | None = Field(default=None, repr=False)


class Completion(Wire):
    model: str
    prompt: str


class CompletionResult(Wire):
    """`failure` is the code of a `vscode.LanguageModelError`."""

    text: str = ""
    tokens: int = 0
    failure: str | None = None


Signature = tuple[type[Wire], type[Wire]]

# Client to engine. A request that changes a game is answered after its `gos/changed`.
REQUESTS: dict[str, Signature] = {
    "gos/configure": (Preferences, Nothing),
    "gos/compileSearch": (Nothing, Nothing),
    "gos/describe": (BoardChoice, BoardFacts),
    "gos/freeName": (Place, Name),
    "gos/create": (NewGame, Snapshot),
    "gos/open": (Opening, Snapshot),
    "gos/openPosition": (Salvage, Snapshot),
    "gos/continue": (Continuation, Snapshot),
    "gos/select": (Selection, Snapshot),
    "gos/sync": (GameRef, Snapshot),
    "gos/close": (GameRef, Nothing),
    "gos/play": (PointMutation, Nothing),
    "gos/pass": (Mutation, Nothing),
    "gos/undo": (Mutation, Nothing),
    "gos/resign": (Mutation, Nothing),
    "gos/toggleDead": (PointMutation, Nothing),
    "gos/acceptScore": (Mutation, Nothing),
    "gos/resumePlay": (Mutation, Nothing),
    "gos/goto": (NodeRef, Nothing),
    "gos/gotoEnd": (GameRef, Nothing),
    "gos/promote": (NodeRef, Nothing),
    "gos/delete": (NodeRef, Nothing),
    "gos/comment": (Comment, Nothing),
    "gos/setSeat": (SeatChange, Nothing),
    "gos/think": (Think, Nothing),
    "gos/cancel": (Cancel, Nothing),
    "gos/hint": (GameRef, Nothing),
    "gos/estimate": (GameRef, Nothing),
    "gos/review": (GameRef, Nothing),
    "gos/group": (PointRef, GroupFacts),
    "gos/export": (Export, Nothing),
    "gos/store": (Store, Nothing),
    "gos/models": (ProviderRef, Models),
    "gos/testModel": (ModelRef, Nothing),
}

# Engine to client.
HOST_REQUESTS: dict[str, Signature] = {
    "gos/connection": (ProviderRef, Connection),
    "gos/complete": (Completion, CompletionResult),
}
# "gos/replaced" follows when a game had to be read again, as after a failed write.
NOTIFICATIONS: dict[str, type[Wire]] = {"gos/changed": Change, "gos/replaced": Snapshot}
