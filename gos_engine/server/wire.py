"""What the engine tells its client about a game. The TypeScript types are generated from these."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict
from pydantic.alias_generators import to_camel

from gos_engine.record.marks import MarkKind
from gos_engine.rules.clock import ClockKind
from gos_engine.rules.outcome import Reason
from gos_engine.rules.rules import RuleSet
from gos_engine.session.retrying import Grade
from gos_engine.session.turns import OfferKind
from gos_engine.session.viewer import Activity


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("true and false are not numbers")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Point = tuple[Whole, ...]
Color = Annotated[Literal[1, -1], BeforeValidator(_not_a_flag)]
Stone = tuple[Point, Color]
RowKind = Literal["play", "pass", "resign", "setup", "resume", "note", "score"]


class Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, allow_inf_nan=False)


class Problem(Wire):
    """An error or warning. `message` is English; other languages are made from the details."""

    code: str
    message: str
    details: "dict[str, str | Problem]"


class Seat(Wire):
    """`who` is human, friend, random, builtin, gtp, katago or PROVIDER:MODEL."""

    who: str = "human"
    name: str = ""
    level: str = ""
    unaided: bool = False


class Row(Wire):
    """One record of the line on show. A "resign" is any loss without a count: see `reason`."""

    node: int
    kind: RowKind
    number: int  # plays and passes so far
    player: Color | None
    point: Point | None
    captured: int
    comment: str
    remark: str  # by a language model
    fallback: bool  # the built-in opponent moved in a model's place
    alternatives: int  # other records that could stand here
    reason: Reason | None


class Branch(Wire):
    """A record that could stand at one place of the tree."""

    row: Row
    main: bool  # it is its parent's first choice


class Tally(Wire):
    black: int
    white: int


class Outcome(Wire):
    """A draw has no winner. Only a count has a margin."""

    winner: Color | None
    reason: Reason
    margin: float | None


class Terms(Wire):
    """What makes up one side's total. A term that the rules do not count is null."""

    stones: int | None
    territory: int
    prisoners: int | None
    komi: float | None
    compensation: int | None
    total: float


class Sum(Wire):
    black: Terms
    white: Terms


class Counting(Wire):
    """`territory` leaves out regions too large to list. A `forced` defence loses its point.

    `lifted` stones only settled life and death. `doubts` are what makes the count unsure.
    """

    outcome: Outcome
    sum: Sum
    dead: list[Point]
    territory: list[Stone]
    forced: list[Stone]
    lifted: list[Point]
    doubts: list[Point]


class Atari(Wire):
    color: Color
    size: int
    stone: Point
    liberty: Point


class Hint(Wire):
    """A good move, or a pass. Its figures are for the side to move, and `line` starts with it.

    `captures` has each stone that the line takes, after the index of the move that takes it.
    """

    point: Point | None
    win_rate: float | None
    lead: float | None
    line: list[Point | None]
    captures: list[tuple[int, Point]]


class Estimate(Wire):
    """Ownership runs from 1 (Black) to -1 (White). `lead` is Black's, where it can be told."""

    ownership: list[tuple[Point, float]]
    lead: float | None


class Mistake(Wire):
    """`better` goes instead of the move that stands `depth` rows into the line."""

    depth: int
    player: Color
    points: float
    better: Point | None


class Review(Wire):
    """Black's win rate and lead after each analysed node of the line on show. The root is 0.

    `left` counts the looks still to take. A `rough` review is a graph alone, and names no mistakes.
    """

    running: bool
    complete: bool
    total: int
    left: int
    analyst: str
    rough: bool
    win_rates: list[tuple[int, float]]
    leads: list[tuple[int, float]]
    mistakes: list[Mistake]


class Try(Wire):
    """A move in a mistake's place, and the points that it loses. Both are null until judged."""

    point: Point | None
    points: float | None
    grade: Grade | None


class Retry(Wire):
    """`row` is the mistake, if that side made any. `posed` says that its position is on show."""

    side: Color | None
    at: int
    count: int
    row: Row | None
    points: float
    posed: bool
    tries: list[Try]
    answered: bool


class Mark(Wire):
    """An arrow or a line runs from `point` to `to`. Only a label has `text`."""

    kind: MarkKind
    point: Point
    to: Point | None = None
    text: str = ""


class TimeControl(Wire):
    """In seconds. Fischer adds `increment` a move. Byo-yomi has `periods` of `period` each."""

    kind: ClockKind
    main: float
    increment: float = 0
    period: float = 0
    periods: Whole = 0


class ClockFace(Wire):
    """Seconds of main time, periods with the one under way, and seconds of that one."""

    main: float
    periods: int
    period: float


class Clocks(Wire):
    """As they stood when this was sent. The client counts down the one that is `running`."""

    black: ClockFace
    white: ClockFace
    running: Color | None


class DocumentState(Wire):
    """`serial` rises with each new edit to undo. `digest` names the file as last read or stored."""

    serial: int
    can_undo: bool
    can_redo: bool
    digest: str


class Said(Wire):
    """A line of chat. `player` is 0 for a host without a seat."""

    player: int
    text: str
    move: int


class Company(Wire):
    """Of a game with a friend. `side` has the colours that the viewer speaks for."""

    hosts: bool
    side: list[Color]
    here: list[Color]
    watchers: int
    offer: OfferKind | None
    offered_by: list[Color]
    accepted: list[Color]  # the count on show
    lines: int  # of chat
    last_line: Said | None
    sequel: str | None  # the rematch's folder, for the host to open


class Status(Wire):
    """All that is small about a game, as it stands at the cursor."""

    activity: Activity
    present: bool
    phase: Literal["playing", "scoring", "over"]
    to_move: Color
    depth: int  # how many rows lead to the cursor
    start: int  # and how many to the first position, with its set-up stones
    node: int
    place: str  # where the cursor is, for `gos/open` to return to
    on_main_line: bool
    live: bool  # the cursor is at the end of the main line
    running: bool  # it is a game in play that has no result yet, wherever the cursor is
    game_to_move: Color | None  # whose turn that game is waiting on
    last_move: Point | None
    ko: Point | None
    captures: Tally
    black: Seat
    white: Seat
    plays_as: Color | None  # the colour of a move made here
    replaces: bool  # such a move goes instead of the cursor's own
    may_resign: list[Color]
    asks_who_resumes: bool
    can_edit: bool
    can_mark: bool  # dead stones, and accept the count
    may_analyse: bool
    company: Company | None
    can_undo: bool
    can_redo: bool
    regretted: int | None  # the move that a game continued from here would start before
    document: DocumentState | None  # of a file, as against a folder
    thinking: str | None  # who is, at the end of the main line
    waiting: bool  # it is a computer's turn, and `gos/think` would start it
    working: Literal["hint", "estimate", "dead", "count"] | None
    fault: Problem | None  # why the computer did not move
    advice_fault: Problem | None  # why there is no hint or estimate
    read_only: Problem | None
    notice: Problem | None  # what the latest act did besides what was asked
    result: str  # B+3.5, W+R, 0, whatever an imported record says, or empty
    outcome: Outcome | None  # of the line that ends here
    counting: Counting | None
    clocks: Clocks | None
    ataris: list[Atari]
    analyst: str
    lacks_katago: bool  # getting it would make it the analyst
    analysing_live: bool
    region: list[Point] | None  # to which live analysis keeps
    hints: list[Hint]
    estimate: Estimate | None
    review: Review | None
    better: Point | None  # the review's move instead of the cursor's, or a retry's answer
    retry: Retry | None
    comment: str
    marks: list[Mark]
    visible: list[Point] | None  # the part of the board that the record asks to show
    next: list[Branch]  # the cursor's children
    siblings: list[Branch]  # the cursor and its alternatives
    tokens: int
    edits: int  # rises whenever the record changes
    guesses: int  # and this, when a move here goes to the study that hides the record


class Crystal(Wire):
    """The open points, each with its name and place. A line is two of them by index, and its axis.

    The two closest places lie 1 apart, and the middle at 0.
    """

    points: list[Point]
    names: list[str]
    places: list[tuple[float, float]]
    lines: list[tuple[int, int, int]]
    seed: int | None


class Info(Wire):
    black_name: str
    white_name: str
    black_rank: str
    white_rank: str
    event: str
    date: str
    place: str
    result: str
    komi: float
    rules: RuleSet


class Encoding(Wire):
    name: str
    guessed: bool


class Snapshot(Wire):
    """A whole game. `game` names its viewer in requests: by its path, unless it is a guest's."""

    game: str
    kind: Literal["folder", "sgf"]
    name: str
    shape: Point
    wrap: Point  # the axes whose ends touch
    crystal: Crystal | None
    points: int
    contest: bool  # the board is small enough for a whole search, and so for a review
    komi: float
    rules: RuleSet
    handicap: int
    clock: TimeControl | None
    info: Info
    encoding: Encoding | None  # of a file
    foreign: bool  # the file is not SGF, and can only be stored under another name
    titles: list[str]  # the games of an SGF collection
    index: int
    warnings: list[Problem]
    revision: int
    stones: list[Stone]
    rows: list[Row]
    status: Status


class Change(Wire):
    """What takes a client from `revision` - 1 to `revision`: keep `kept` rows, then add `rows`.

    Each of `revised` replaces the kept row at its index.
    """

    game: str
    revision: int
    added: list[Stone]
    removed: list[Point]
    kept: int
    rows: list[Row]
    revised: list[tuple[int, Row]]
    status: Status


class TreeNode(Wire):
    node: int
    parent: int
    kind: RowKind
    player: Color | None
    number: int
    noted: bool  # it has a comment


class Tree(Wire):
    """Every node but the root, which is 0: parents first, and siblings in order."""

    nodes: list[TreeNode]


class Summary(Wire):
    """A saved game. One with a `problem` has only its path, name and time."""

    path: str
    name: str
    played_at: float  # milliseconds since 1970
    shape: Point
    wrap: Point
    crystal: int | None  # its number of points
    black: Seat
    white: Seat
    moves: int
    outcome: Outcome | None
    problem: Problem | None


class Standing(Wire):
    """Against one level on one board. `handicap` stones were taken, or below 0 given."""

    shape: Point
    wrap: Point
    crystal: int | None
    level: str
    handicap: int
    won: int
    lost: int
