"""All that decides what is legal and who has won, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Literal, NamedTuple, SupportsFloat, cast, get_args

from gos_engine.rules.crystal import crystal
from gos_engine.rules.errors import GosError
from gos_engine.rules.handicap import handicap_points
from gos_engine.rules.komi import FULL_BOARD, fair_komi, is_planar, plain_komi
from gos_engine.rules.topology import Box, Point, Topology, make_shape
from gos_engine.rules.wrapped import Wrap, whole_board, wrapped_axes, wrapped_crystal

# "superko" is positional: no board may recur. Under "situational", none with the same side to move.
KoRule = Literal["superko", "simple", "situational"]
RuleSet = Literal["area", "chinese", "japanese", "aga"]
MAX_KOMI = 1_000_000


class _Terms(NamedTuple):
    ko: KoRule
    counts_area: bool
    free_stones: (
        int | None
    )  # of a handicap: White gets a point for each beyond them, or none at all
    white_passes_last: bool = False


_RULE_SETS: dict[RuleSet, _Terms] = {
    "area": _Terms("superko", counts_area=True, free_stones=None),
    "chinese": _Terms("superko", counts_area=True, free_stones=0),
    "japanese": _Terms("simple", counts_area=False, free_stones=None),
    "aga": _Terms("situational", counts_area=True, free_stones=1, white_passes_last=True),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """`handicap` is the count that White may be compensated for. Its stones are an action."""

    topology: Topology
    komi: float
    ko: KoRule = "superko"
    scoring: RuleSet = "area"
    handicap: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "komi", checked_komi(self.komi))
        checked_ko(self.ko)
        object.__setattr__(self, "scoring", checked_rule_set(self.scoring))

    @classmethod
    def box(cls, shape: Point, komi: float, ko: KoRule = "superko") -> "Rules":
        return cls(Box(shape), komi, ko)

    @property
    def counts_area(self) -> bool:
        """Stones and territory. Otherwise territory and prisoners."""
        return _RULE_SETS[self.scoring].counts_area

    @property
    def white_passes_last(self) -> bool:
        return _RULE_SETS[self.scoring].white_passes_last

    @property
    def compensation(self) -> int:
        free = _RULE_SETS[self.scoring].free_stones
        return 0 if free is None or self.handicap < 2 else self.handicap - free

    @property
    def white_bonus(self) -> float:
        """All that White adds to what is on the board."""
        return self.komi + self.compensation


def make_topology(
    dimension: int | None,
    size: int | Sequence[int],
    crystal_points: int | None = None,
    board_seed: int | None = None,
    wrap: Wrap = False,
) -> Topology:
    shape = make_shape(dimension, size)
    if crystal_points is not None:
        if wrapped_axes(shape, wrap):
            raise wrapped_crystal()
        return crystal(shape, crystal_points, 0 if board_seed is None else board_seed)
    if board_seed is not None:
        raise GosError("seed_without_crystal", "A board seed chooses a crystal: give its size too.")
    return whole_board(shape, wrap)


def make_rules(
    topology: Topology,
    komi: float | None = None,
    ko: str | None = None,
    scoring: str = "area",
    handicap: int = 0,
) -> Rules:
    """The rules of a new game. What is not named follows the board and the rule set."""
    handicap_points(topology, handicap)
    rule_set = checked_rule_set(scoring)
    return Rules(
        topology,
        default_komi(topology, rule_set, handicap) if komi is None else komi,
        usual_ko(rule_set) if ko is None else checked_ko(ko),
        rule_set,
        handicap,
    )


def usual_ko(scoring: RuleSet) -> KoRule:
    return _RULE_SETS[scoring].ko


def default_komi(topology: Topology, scoring: RuleSet = "area", handicap: int = 0) -> float:
    """The komi of every new game that names none. Flat boards have a custom to follow."""
    if handicap:
        return 0.5
    if is_planar(topology):
        if scoring in ("chinese", "aga") and topology.size >= FULL_BOARD:
            return 7.5
    elif (fair := fair_komi(topology)) and fair.komi is not None:
        return fair.komi
    return plain_komi(topology)


def _within_limit(komi: SupportsFloat) -> bool:
    try:
        return abs(float(komi)) <= MAX_KOMI  # false for NaN too
    except OverflowError:
        return False


def checked_komi(komi: object) -> float:
    if isinstance(komi, bool) or not isinstance(komi, Real) or not _within_limit(komi):
        raise GosError(
            "bad_komi",
            "Komi must be a number from -{limit} to {limit}, not {value}.",
            limit=f"{MAX_KOMI:,}",
            value=repr(komi)[:60],
        )
    return float(komi)


def checked_ko(ko: object) -> KoRule:
    if ko in get_args(KoRule):
        return cast(KoRule, ko)
    raise GosError(
        "bad_ko_rule",
        "The ko rule must be superko, simple or situational, not {value}.",
        value=repr(ko)[:60],
    )


def checked_rule_set(name: object) -> RuleSet:
    for known in _RULE_SETS:
        if isinstance(name, str) and name.lower() == known:
            return known
    raise GosError(
        "bad_rule_set",
        "There is no rule set {value}. Choose from: {choices}.",
        value=repr(name)[:60],
        choices=", ".join(_RULE_SETS),
    )
