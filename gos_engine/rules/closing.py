"""The last points that players leave unplayed: a gap in a border, or a point one move encloses.

Each is searched with either side moving first. Those where that matters go to the sides in turn.
An odd one ends in the way that changes least, since players who stop see no gain in moving first.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.rules.board import Board
from gos_engine.rules.borders import Shares
from gos_engine.rules.ending import OPEN_POINTS, ZONE_POINTS, Endgame, Premises, united
from gos_engine.rules.fights import Patch
from gos_engine.rules.filling import FEW_KEYS, Fight, State
from gos_engine.rules.room import BLOCK_COST

_ENDING_POINTS = 12  # with fewer enclosed, closing gaps may no more than double them
_STRAY_POINTS = 8  # neutral ones of a finished game that lie in no strip and behind no gap
_WIDE_POINTS = 4  # disputed ones in a row, beyond which they are no gap but an open area
_GAP_POINTS = 10  # the neutral points that are searched for one gap
_SHORT_LIBERTIES = 2  # a group with no more may have to connect where it has just enclosed a point


class Closing(NamedTuple):
    """Points, with the colour that plays on each."""

    borders: dict[int, int]
    defences: dict[int, int]  # inside a territory


class _Result(NamedTuple):
    swing: int  # what moving first is worth
    fight: Fight
    endings: dict[int, State]  # by the colour that moves first


def closing(board: Board, dead: set[int], premises: Premises) -> Closing:
    found, patch = Closing({}, {}), Patch(board, range(board.topology.size))
    shares = Shares(patch, dead)
    if disputed := _disputed(shares):
        game = Endgame(shares, premises, disputed)
        for fight, ending in _chosen(game):
            blocks = fight.room(ending).blocks
            for color, living in ending.by_color().items():
                played = living & ~game.state.living
                borders = played & game.ground.dame | blocks[color]
                found.borders.update(dict.fromkeys(patch.indices(borders), color))
                paid = played & game.ground.priced
                found.defences.update(dict.fromkeys(patch.indices(paid), color))
    return found


def _disputed(shares: Shares) -> int:
    """A board or a region that would still be open was not finished, and is left as it is."""
    patch, strips, disputed = shares.patch, shares.strips(), shares.disputed()
    behind = shares.all_but_enclosed(1) | shares.all_but_enclosed(-1)
    stray = shares.neutral & ~strips & ~behind
    wide = sum(it for it in patch.parts(disputed & strips) if it.bit_count() > _WIDE_POINTS)
    nooks = sum(
        space
        for space in patch.parts(behind)
        if space.bit_count() < 2 * (patch.around(space) & strips).bit_count()
    )
    enclosed = (shares.owned[1] | shares.owned[-1]).bit_count()
    is_early = enclosed < min(disputed.bit_count(), _ENDING_POINTS)
    loose = (stray | wide | nooks).bit_count()
    if is_early or loose > max(_STRAY_POINTS, (behind & ~nooks).bit_count() // 2):
        return 0
    finished = sum(
        region
        for region in patch.parts(shares.neutral)
        if 2 * (region & (stray | wide)).bit_count() <= (region & behind).bit_count()
        and (region & ~behind).bit_count() <= OPEN_POINTS
    )
    return disputed & finished & ~stray


def _chosen(game: Endgame) -> Iterator[tuple[Fight, State]]:
    """The endings that bear on the count. The other fights are left to `forced_defences`."""
    results = sorted(_results(game), key=lambda it: -it.swing)
    paired = sum(it.swing > 0 for it in results) // 2 * 2
    for number, (swing, fight, endings) in enumerate(results):
        ending = min(endings.values(), key=lambda it: _change(game, fight, it))
        if number < paired:
            yield fight, endings[(-1) ** number]
        # Moving first cannot hurt. Where it seems to, only a large space is worth a rough closing.
        elif _encloses(game, fight, ending) and (swing >= 0 or _is_large(game, fight)):
            yield fight, ending


def _encloses(game: Endgame, fight: Fight, ending: State) -> bool:
    ground, gap = game.ground, fight.room(game.state).open
    behind = ground.patch.around(gap) & ground.disputed & ~ground.dame
    return bool(behind) or any(fight.room(ending).enclosed.values())


def _is_large(game: Endgame, fight: Fight) -> bool:
    ground = game.ground
    region = ground.patch.spread(fight.room(game.state).open, ground.dame | ground.disputed)
    return (region & ~ground.dame).bit_count() > _STRAY_POINTS


def _change(game: Endgame, fight: Fight, ending: State) -> int:
    """The points that both sides gain or pay."""
    _, enclosed, blocks, _ = fight.room(ending)
    return game.ground.cost(ending.living) + sum(
        enclosed[color].bit_count() + BLOCK_COST * blocks[color].bit_count() for color in (1, -1)
    )


def _results(game: Endgame) -> Iterator[_Result]:
    for fight in _fights(game):
        endings = {color: fight.ending(game.state.of(color)) for color in (1, -1)}
        leads = [fight.points(it.of(1)) - fight.points(it.of(-1)) for it in endings.values()]
        yield _Result(leads[0] - leads[1], fight, endings)


def _fights(game: Endgame) -> Iterator[Fight]:
    """Each that can be searched through. Of a larger one, only the gaps."""
    ground, patch = game.ground, game.ground.patch
    ways = (patch.around(it) & ground.dame for it in patch.parts(ground.disputed & ~ground.dame))
    seeds = (
        *patch.parts(ground.disputed & ground.dame),
        *(it for way in ways for it in patch.parts(way)),
    )
    gaps = united(map(game.with_rim, seeds))
    for zone in game.zones(gaps):
        fight = Fight(ground, zone)
        if zone.bit_count() <= ZONE_POINTS and fight.keys(game.state).bit_count() <= FEW_KEYS:
            yield fight
        else:
            yield from (
                Fight(ground, it) for it in _widened(game, [it for it in gaps if it & zone])
            )


def _widened(game: Endgame, gaps: list[int]) -> list[int]:
    """With the liberties of the weakest groups nearby, which decide whether a point is false."""
    ground, stand = game.ground, game.state.stand
    dame, lasting = ground.dame & stand.empty, stand.empty & ~ground.dame
    rims = [around for stones, around in stand.own + stand.other if stones & game.state.living]
    for most in range(_SHORT_LIBERTIES + 1):
        weak = [around for around in rims if (around & lasting).bit_count() <= most]
        for touching in ground.disputed, dame:
            for around in weak:
                if around & touching & sum(gaps):
                    wider = united([*gaps, around & dame])
                    gaps = wider if wider[-1].bit_count() <= _GAP_POINTS else gaps
    return gaps
