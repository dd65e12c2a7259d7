"""What the engine tells its client about a game. The TypeScript types are generated from these."""

from typing import Literal

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from gos_engine.rules.rules import KoRule

Point = tuple[int, ...]
Color = Literal[1, -1]
Stone = tuple[Point, Color]


class Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, allow_inf_nan=False)


class Problem(Wire):
    """An error or warning. `message` is English; other languages are made from the details."""

    code: str
    message: str
    details: "dict[str, str | Problem]"


class Seat(Wire):
    """`who` is human, random, builtin, gtp or PROVIDER:MODEL."""

    who: str = "human"
    name: str = ""
    level: str = ""
    unaided: bool = False


class Row(Wire):
    """One record of the line on show."""

    node: int
    kind: Literal["play", "pass", "resign", "setup", "resume", "note", "score"]
    number: int  # plays and passes so far
    player: Color | None
    point: Point | None
    captured: int
    comment: str
    remark: str  # by a language model
    fallback: bool  # the built-in opponent moved in a model's place
    alternatives: int  # other records that could stand here


class Branch(Wire):
    """A record that could stand at one place of the tree."""

    row: Row
    main: bool  # it is its parent's first choice


class Tally(Wire):
    black: int
    white: int


class Counting(Wire):
    """The area score, without komi. `territory` leaves out regions too large to list."""

    area: Tally
    result: str
    dead: list[Point]
    territory: list[Stone]


class Atari(Wire):
    color: Color
    size: int
    stone: Point
    liberty: Point


class Hint(Wire):
    """A good move, or a pass, with the win rate of the side to move."""

    point: Point | None
    win_rate: float | None


class Estimate(Wire):
    """Ownership runs from 1 (Black) to -1 (White). `lead` is Black's, where it can be told."""

    ownership: list[tuple[Point, float]]
    lead: float | None


class Mistake(Wire):
    node: int
    loss: float  # of the mover's win rate
    better: Point | None


class Review(Wire):
    """Black's win rate after each node analysed so far. The root is node 0."""

    running: bool
    total: int
    win_rates: list[tuple[int, float]]
    mistakes: list[Mistake]


class Status(Wire):
    """All that is small about a game, as it stands at the cursor."""

    phase: Literal["playing", "scoring", "over"]
    to_move: Color
    depth: int  # how many rows lead to the cursor
    node: int
    on_main_line: bool
    live: bool  # the cursor is at the end of the main line
    last_move: Point | None
    ko: Point | None
    captures: Tally
    black: Seat
    white: Seat
    can_play: bool
    can_undo: bool
    thinking: str | None  # who is
    waiting: bool  # it is a computer's turn, and `gos/think` would start it
    working: Literal["hint", "estimate", "dead"] | None
    fault: Problem | None  # why the computer did not move
    read_only: Problem | None
    result: str  # B+3.5, W+R, 0, whatever an imported record says, or empty
    counting: Counting | None
    ataris: list[Atari]
    hints: list[Hint]
    estimate: Estimate | None
    review: Review | None
    comment: str
    next: list[Branch]  # the cursor's children
    siblings: list[Branch]  # the cursor and its alternatives
    tokens: int
    edits: int  # rises whenever the record changes


class Snapshot(Wire):
    """A whole game. `game` names it in requests: it is the path of its folder or file."""

    game: str
    kind: Literal["folder", "sgf"]
    name: str
    shape: Point
    komi: float
    ko_rule: KoRule
    handicap: int
    titles: list[str]  # the games of an SGF collection
    index: int
    warnings: list[Problem]
    revision: int
    stones: list[Stone]
    rows: list[Row]
    status: Status


class Change(Wire):
    """What takes a client from `revision` - 1 to `revision`: keep `kept` rows, then add `rows`."""

    game: str
    revision: int
    added: list[Stone]
    removed: list[Point]
    kept: int
    rows: list[Row]
    status: Status
