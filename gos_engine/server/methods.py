"""The parameters and results of the `gos/*` methods. Their handlers are in `requests/`."""

from typing import Literal

from pydantic import Field

from gos_engine.rules.rules import KoRule, RuleSet
from gos_engine.server.wire import (
    Change,
    Color,
    Crystal,
    Info,
    Mark,
    Point,
    Seat,
    Snapshot,
    Summary,
    TimeControl,
    Whole,
    Wire,
)


class Nothing(Wire):
    pass


class Preferences(Wire):
    """KataGo runs only where `trusted`. Without `revisedRows`, a change resends all later rows."""

    language: Literal["en", "zh"] = "en"
    seconds: float = Field(default=3.0, gt=0)
    threads: int = Field(default=1, ge=0)  # 0 is every core
    gtp_command: str = ""
    analyst: Literal["builtin", "katago"] = "builtin"
    katago_path: str = ""
    katago_model: str = ""
    trusted: bool = False
    revised_rows: bool = False


class BoardChoice(Wire):
    """`crystal` is a number of points. Without a seed it is the crystal of the day."""

    dimension: Whole
    size: Whole | list[Whole]
    handicap: Whole = 0
    crystal: Whole | None = None
    board_seed: Whole | None = None
    rules: RuleSet = "area"


class BoardFacts(Wire):
    """`crystals` are the usual sizes that the board has room for.

    Where `komiKnown` is set and `fairKomi` is not, no komi is fair.
    """

    points: int
    default_komi: float
    fair_komi: float | None  # for an even game by area
    komi_known: Literal["measured", "estimated"] | None
    max_handicap: int
    contest: bool
    crystals: list[int]
    crystal: Crystal | None


class Place(Wire):
    parent: str


class Name(Wire):
    name: str


class Text(Wire):
    text: str


class NewRecord(BoardChoice):
    """The ko rule that is not named is the rule set's."""

    komi: float | None = None
    ko_rule: KoRule | None = None


class NewGame(NewRecord, Place, Name):
    clock: TimeControl | None = None
    black: Seat = Seat()
    white: Seat = Seat()


class SeatCheck(BoardChoice):
    seat: Seat


class Opening(Wire):
    """Without `resume`, no language model is asked. `backup` holds an SGF file's unsaved edits.

    `digest` is that of the file to which they were made, and `place` a `Status.place`.
    """

    path: str
    resume: bool = False
    backup: str | None = None
    digest: str | None = None
    encoding: str | None = None
    read_only: bool = False  # of a file
    veil: bool = False  # if the file is a problem
    index: Whole = 0
    place: str = ""


class Salvage(Place):
    path: str


class Listing(Place):
    """The games in `parent`, and those at `paths`."""

    paths: tuple[str, ...] = ()


class Summaries(Wire):
    """The latest played first."""

    games: list[Summary]


class GameRef(Wire):
    game: str


class Continuation(GameRef, Place):
    """With `retry`, it starts before the person's move at the cursor, with the game's own seats.

    A record that has no computer then gets `opponent`.
    """

    black: Seat = Seat()
    white: Seat = Seat()
    retry: bool = False
    opponent: Seat = Seat(who="builtin")


class Selection(GameRef):
    index: Whole


class Mutation(GameRef):
    """Refused as stale if the position has changed since `revision`."""

    revision: Whole


class Demand(GameRef):
    """Without `revision`, it is carried out on the game as it stands by then."""

    revision: Whole | None = None


class Resignation(Demand):
    """Without a colour: the only person, or of two the one to move."""

    color: Color | None = None


class PointMutation(Mutation):
    """A point, or the text that a person typed for one."""

    point: Point | None = None
    text: str | None = None


class Pass(Mutation):
    """`instead` puts it in place of the cursor's move. Left out, it is `Status.replaces`."""

    instead: bool | None = None


class Play(PointMutation, Pass):
    pass


class NodeRef(GameRef):
    node: Whole


class Comment(NodeRef):
    text: str


class Marking(GameRef):
    """Toggles a mark at the cursor. A label without text takes the next free letter."""

    mark: Mark


class Setting(GameRef):
    """Sets up stones at the cursor, where 0 is an empty point, or whose turn it is."""

    stones: tuple[tuple[Point, Literal[1, 0, -1]], ...] = ()
    to_move: Color | None = None


class InfoChange(GameRef):
    info: Info


class Line(GameRef):
    """Moves from the cursor on. Null is a pass."""

    line: list[Point | None]


class SeatChange(GameRef):
    color: Color
    seat: Seat


class Think(GameRef):
    """With `fallback`, the built-in opponent makes this one move."""

    fallback: bool = False


class Cancel(GameRef):
    """For "dead", the proposal is skipped and the players mark the stones themselves."""

    what: Literal["turn", "advice", "review", "dead"] = "turn"


class Question(GameRef):
    """Only moves within `region` are considered, if one is given."""

    region: list[Point] | None = None


class LiveAnalysis(Question):
    on: bool


class Try(NodeRef):
    """A move in place of this node's. Null is a pass."""

    point: Point | None


class Verdict(Wire):
    """The points that a try loses, and those that the move played lost."""

    points: float
    played_points: float
    best: Point | None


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
    """Writes an open SGF file with all its games, to its own path or to another.

    Only `force` writes over a change made from outside.
    """

    path: str
    force: bool = False


class ProviderRef(Wire):
    provider: str


class ModelRef(ProviderRef):
    model: str


class Models(Wire):
    models: list[str]


class Connection(Wire):
    base_url: str
    key: str | None = Field(default=None, repr=False)
    workspace: str = ""


class Completion(Wire):
    model: str
    prompt: str


class CompletionResult(Wire):
    """`failure` is the code of a `vscode.LanguageModelError`, or the name of another error."""

    text: str = ""
    tokens: int = 0
    failure: str | None = None


Signature = tuple[type[Wire], type[Wire]]

# Engine to client.
HOST_REQUESTS: dict[str, Signature] = {
    "gos/connection": (ProviderRef, Connection),
    "gos/complete": (Completion, CompletionResult),
}
# "gos/replaced" follows when a game had to be read again, as after a failed write, and when its
# rules or information have changed.
NOTIFICATIONS: dict[str, type[Wire]] = {"gos/changed": Change, "gos/replaced": Snapshot}
