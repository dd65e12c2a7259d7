"""The parameters and results of the `gos/*` methods. Their handlers are in `requests/`."""

from typing import Literal

from pydantic import Base64Bytes, Field

from gos_engine.analysis.katago.fetching import Stage
from gos_engine.players.roster import AnalystChoice
from gos_engine.rules.rules import KoRule, RuleSet
from gos_engine.server.addresses import Reach
from gos_engine.server.wire import (
    Change,
    Color,
    Crystal,
    Info,
    Point,
    Problem,
    Said,
    Seat,
    Snapshot,
    Standing,
    Summary,
    TimeControl,
    Whole,
    Wire,
)
from gos_engine.session.acts import RetryStep
from gos_engine.session.editing import Tool
from gos_engine.session.sequels import Kind
from gos_engine.session.turns import OfferKind

GOS_ERROR = 1  # the JSON-RPC code of every refusal; its data is a `Problem`


class Nothing(Wire):
    pass


class Preferences(Wire):
    """Only the KataGo that GOs fetched runs where it is not `trusted`."""

    language: Literal["en", "zh"] = "en"
    seconds: float = Field(default=3.0, gt=0)
    threads: int = Field(default=1, ge=0)  # 0 is every core
    gtp_command: str = ""
    analyst: AnalystChoice = "auto"
    katago_path: str = ""
    katago_model: str = ""
    trusted: bool = False


class FetchedKataGo(Wire):
    """The copy that GOs fetches, whatever else the settings name. The sizes are rough."""

    installed: bool
    download_mb: int
    disk_mb: int
    folder: str


class KataGoProgress(Wire):
    stage: Stage
    fraction: float


class Profile(Wire):
    """The player, whom they usually face, and their games: those in `folder`, and at `paths`.

    A `window` goes on serving its own friends' games after a restart.
    """

    name: str = ""
    opponent: Seat = Seat(who="builtin")
    folder: str
    paths: tuple[str, ...] = ()
    window: str = "editor"
    listen: str = ""
    public_url: str = ""


class BoardChoice(Wire):
    """`crystal` is a number of points. Without a seed it is the crystal of the day."""

    dimension: Whole
    size: Whole | list[Whole]
    handicap: Whole = 0
    crystal: Whole | None = None
    board_seed: Whole | None = None
    wrap: Point = ()  # axes
    rules: RuleSet = "area"


class Plan(Wire):
    """`choice` has the crystal, wrap and handicap that there is room for, at most those asked for.

    `points`, `contest` and the usual sizes of `crystals` are of the whole board.
    """

    choice: BoardChoice
    points: int
    contest: bool
    crystals: list[int]
    crystal: Crystal | None
    wrappable: list[int]  # axes
    max_handicap: int
    komi: float
    komi_basis: Literal["handicap", "custom", "measured", "estimated", "unfair"]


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


class NewGame(NewRecord):
    """By default it takes a free name in the player's folder. A level may be "match"."""

    parent: str = ""
    name: str | None = None
    clock: TimeControl | None = None
    black: Seat = Seat()
    white: Seat = Seat()


class Opening(Wire):
    """Without `resume`, no language model is asked. `backup` holds an SGF file's unsaved edits.

    `digest` is that of the file to which they were made, and `place` a `Status.place`.
    """

    path: str
    resume: bool = False
    backup: str | None = None
    digest: str = ""
    encoding: str | None = None
    read_only: bool = False  # of a file
    solve: bool = False  # if the file is a problem
    index: Whole = 0
    place: str = ""


class Salvage(Wire):
    path: str


class Listing(Wire):
    """The shapes, each with its crystal's points and its wrap, for which "Match me" is wanted."""

    boards: list[tuple[Point, Whole | None, Point]]


class Summaries(Wire):
    """The latest played first, the player's record, and a level for each board asked about."""

    games: list[Summary]
    standings: list[Standing]
    matched: list[str]


class GameRef(Wire):
    game: str


class Entering(Wire):
    key: str = Field(repr=False)


class Entered(Wire):
    """For the owner: the key to come back with, the games' folder, and a file to open first."""

    key: str = Field(default="", repr=False)
    folder: str = ""
    file: str = ""


class LinkRef(GameRef):
    """`place` is a colour, or 0 for watching."""

    place: Literal[1, 0, -1] | None = None


class Link(Wire):
    """A withdrawn one has no `url`. `code` has the rows of its QR code, in 0 and 1."""

    place: int
    url: str = Field(repr=False)
    code: list[str] = Field(repr=False)


class Links(Wire):
    """There are none while the game is not being shared."""

    links: tuple[Link, ...] = ()
    reach: Reach = "machine"
    port: int = 0
    other_addresses: tuple[str, ...] = ()
    fault: Problem | None = None


class Sharing(Wire):
    addresses: list[str]


class Answer(GameRef):
    kind: OfferKind
    agrees: bool


class Saying(GameRef):
    text: str


class Chat(Wire):
    lines: list[Said]


class Attendance(GameRef):
    """A person's clock runs only while their board is in sight."""

    present: bool


class Sequels(Wire):
    """The games that a finished one offers, the likeliest wish first, each with its level."""

    offers: list[tuple[Kind, str]]


class Sequel(GameRef):
    """Without a kind, play goes on from the viewer's place in a new game."""

    kind: Kind | None = None


class Selection(GameRef):
    index: Whole


class Mutation(GameRef):
    """Refused as stale if the position has changed since `revision`."""

    revision: Whole


class Demand(GameRef):
    """In the name of `color`, or else of the viewer's likelier seat."""

    revision: Whole | None = None
    color: Color | None = None


class Play(Mutation):
    """A point, or the text typed for one. What it means follows from the viewer's activity."""

    point: Point | None = None
    text: str = ""


class NodeRef(GameRef):
    node: Whole


class Comment(NodeRef):
    text: str


class Stroke(GameRef):
    """An arrow or a line runs from `start`. A label without text takes the next free letter."""

    tool: Tool
    point: Point
    start: Point | None = None
    text: str = ""


class Setting(GameRef):
    to_move: Color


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


class Retrying(GameRef):
    """It begins with the mistakes of `side`: 0 is both, and left out it is the player's own."""

    step: Literal["begin", RetryStep]
    side: Literal[1, 0, -1] | None = None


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


class Download(Export):
    review: bool = False


class Upload(Wire):
    name: str
    data: Base64Bytes


class ReviewExport(GameRef):
    """Writes .sgf or .html in the preferred language, over any file there but the game's own."""

    path: str


class Store(GameRef):
    """Writes an open SGF file with all its games, to its own path or to another.

    Only `force` writes over a change made from outside. A `draft` is for `Opening.backup`.
    """

    path: str
    force: bool = False
    draft: bool = False


class ProviderRef(Wire):
    provider: str


class ModelRef(ProviderRef):
    model: str


class Compiled(Wire):
    share: float  # 1 once it is done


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
NOTIFICATIONS: dict[str, type[Wire]] = {
    "gos/changed": Change,
    "gos/replaced": Snapshot,
    "gos/kataGoProgress": KataGoProgress,
    "gos/dismissed": Problem,
}
