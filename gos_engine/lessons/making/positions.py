"""Where puzzles are looked for: in games of close fighting, and in pockets built at random."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gos_engine.lessons.task import Goal
from gos_engine.rules.board import Board, Group
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Topology

_MOST_POINTS = 12  # of a region
_MOST_EYE_POINTS = 8
_MOST_SURROUNDING = 36


class Scene(NamedTuple):
    """A position that may hold a puzzle. The answer must not change in the `surroundings`."""

    board: Board
    marked: list[int]
    region: list[int]
    surroundings: list[int]


def _beside(topology: Topology, points: Iterable[int]) -> set[int]:
    inside = set(points)
    return {it for point in inside for it in topology.neighbours(point)} - inside


def _groups(board: Board, among: Iterable[int]) -> list[Group]:
    found, seen = [], set[int]()
    for index in sorted(among):
        if board.at(index) and index not in seen:
            found.append(board.group(index))
            seen.update(found[-1].stones)
    return found


def _breathes(board: Board, among: Iterable[int]) -> bool:
    return all(board.group(index, enough=1).liberties for index in among if board.at(index))


def _ring(board: Board, points: set[int], weak: int) -> set[int]:
    """The empty points next to these, and the liberties of the weak groups that are."""
    found = set[int]()
    for index in _beside(board.topology, points):
        if not board.at(index):
            found.add(index)
        elif len(liberties := board.group(index, enough=weak + 1).liberties) <= weak:
            found |= liberties
    return found - points


def _framed(board: Board, marked: list[int], start: set[int]) -> Scene | None:
    region = set(start)
    while (ring := _ring(board, region, 2)) and len(region | ring) <= _MOST_POINTS:
        region |= ring
    if not 4 <= len(region) <= _MOST_POINTS:
        return None
    wider = region | _ring(board, region | set(marked), 3)
    if len(wider) > _MOST_SURROUNDING:
        return None
    if len(widest := wider | _ring(board, wider, 2)) <= _MOST_SURROUNDING * 2 // 3:
        wider = widest
    return Scene(board, marked, sorted(region), sorted(wider))


def _races(board: Board, among: Iterable[int], goal: Goal, moves: int) -> Iterator[Scene]:
    """The groups `among` these points that could be captured, saved or connected so soon."""
    topology = board.topology
    most = {"capture": min(moves, 3), "escape": 2, "connect": 3}[goal]
    for stones, liberties in _groups(board, among):
        if not min(moves, 1 + (goal != "escape")) <= len(liberties) <= most or len(stones) > 9:
            continue
        start = liberties | _ring(board, set(stones), 2)
        if goal != "connect":
            if scene := _framed(board, stones, start):
                yield scene
            continue
        near = _beside(topology, start | _ring(board, start, 2))
        friends = [it for it in near if board.at(it) == board.at(stones[0]) and it not in stones]
        for other in _groups(board, friends):
            if len(other.liberties) > 3 and (scene := _framed(board, stones + other.stones, start)):
                yield scene


def _fighting_move(position: Position, rng: random.Random) -> int | None:
    """A move near the latest stones that captures, saves or presses, and seldom gives away."""
    board, topology, color = position.board, position.topology, position.to_move
    recent = [topology.index(move.point) for move in position.moves[-3:] if move.point is not None]
    near = _beside(topology, recent)
    near |= _beside(topology, rng.sample(sorted(near), min(2, len(near))))
    best, choice = 0.0, None
    for index in sorted(near) or [rng.randrange(topology.size)]:
        if board.at(index):
            continue
        urgency = 1
        for neighbour in topology.neighbours(index):
            if board.at(neighbour):
                urgency += max(0, 4 - len(board.group(neighbour, enough=4).liberties))
        board.put(index, color)
        liberties = len(board.group(index, enough=3).liberties)
        board.put(index, 0)
        weight = rng.random() * urgency**0.5 * (0.3, 0.1, 0.7, 1.0)[liberties]
        if weight > best and position.is_legal_index(index):
            best, choice = weight, index
    return choice


def _excerpt(scene: Scene) -> Scene:
    """Without the groups that are far from the fight."""
    board, topology = scene.board, scene.board.topology
    touching = _groups(board, _beside(topology, scene.surroundings))
    weak = [it for stones, liberties in touching if len(liberties) <= 3 for it in stones]
    kept = Board(topology)
    for stones, _ in touching + _groups(board, _beside(topology, weak)):
        for stone in stones:
            kept.put(stone, board.at(stone))
    return scene._replace(board=kept)


def from_game(topology: Topology, goal: Goal, moves: int, rng: random.Random) -> Iterator[Scene]:
    position = Position(Rules(topology, 0))
    while len(position.actions) < min(topology.size * 0.7, 70):
        if (index := _fighting_move(position, rng)) is None:
            return
        position.play(topology.point(index))
        for scene in _races(position.board, [index, *topology.neighbours(index)], goal, moves):
            yield _excerpt(scene)


def _pocket(topology: Topology, size: int, rng: random.Random) -> set[int]:
    """Connected points, compact more often than not, at a corner or an edge."""
    if topology.sheet:
        start = min(
            rng.sample(range(topology.size), 3), key=lambda it: len(topology.neighbours(it))
        )
    else:
        point = [rng.choice((0, side - 1)) for side in topology.shape]
        if rng.random() < 0.4:
            axis = rng.randrange(topology.dimension)
            point[axis] = rng.randrange(topology.shape[axis])
        start = topology.index(tuple(point))
    pocket = {start}
    while len(pocket) < size:
        choices = sorted(_beside(topology, pocket))
        around = [topology.neighbours(it) for it in choices]
        fewest = min(map(len, around))
        weights = [
            len(topology.neighbours(start)) ** len(pocket.intersection(it))
            / 3 ** (len(it) - fewest)
            for it in around
        ]
        pocket.update(rng.choices(choices, weights))
    return pocket


def from_pocket(topology: Topology, goal: Goal, moves: int, rng: random.Random) -> Iterator[Scene]:
    """White walls in a pocket, but for a few Black stones, and both colours are strewn in it."""
    pocket = sorted(_pocket(topology, rng.randint(5 + moves, 9 + 2 * moves), rng))
    wall = sorted(_beside(topology, pocket))
    for _ in range(30):
        board = Board(topology)
        for index in wall:
            board.put(index, -1)
        for index in rng.sample(wall, rng.randint(goal != "capture", 2)):
            board.put(index, 1)
        for index in pocket:
            board.put(index, rng.choices((0, 1, -1), (6, 3, 1.5))[0])
        if _breathes(board, pocket + wall):
            yield from _races(board, (it for it in pocket if board.at(it) == 1), goal, moves)


def _join(board: Board, stones: set[int], color: int, rng: random.Random) -> set[int]:
    """Add stones at the corners that part these, and say where."""
    topology, added = board.topology, set()
    corners = sorted(_beside(topology, stones))
    rng.shuffle(corners)
    for corner in corners:
        touched = [it for it in topology.neighbours(corner) if it in stones]
        if len(touched) > 1 and not board.at(corner) and len(_groups(board, touched)) > 1:
            board.put(corner, color)
            added.add(corner)
    return added


def from_eye_space(topology: Topology, rng: random.Random) -> Iterator[Scene]:
    """A Black group around some room, shut in by White, with flaws of its own."""
    room = _pocket(topology, rng.randint(4, 8), rng)
    whole, shell = Board(topology), _beside(topology, room)
    for index in room:
        whole.put(index, -1)  # for now, so that no corner is found in it
    for index in shell:
        whole.put(index, 1)
    shell |= _join(whole, shell, 1, rng)
    wall = _beside(topology, room | shell)
    for index in wall:
        whole.put(index, -1)
    if topology.dimension == 2 or topology.sheet:
        _join(whole, wall, -1, rng)
    if any(len(liberties) < 3 for _, liberties in _groups(whole, wall)):
        return
    for _ in range(8):
        board = whole.copy()
        for index in room:
            board.put(index, rng.choices((0, 1, -1), (8, 0.6, 1.2))[0])
        for index in rng.sample(sorted(shell), min(len(shell), rng.randint(0, 4))):
            board.put(index, rng.choice((0, 0, -1)))
        region = sorted(it for it in room | shell if not board.at(it))
        groups = _groups(board, (it for it in shell if board.at(it) == 1))
        marked = max((stones for stones, _ in groups), key=len, default=[])
        plain = 2 * len(marked) > sum(len(stones) for stones, _ in groups) and len(marked) > 3
        if plain and 4 <= len(region) <= _MOST_EYE_POINTS and _breathes(board, room | shell):
            yield Scene(board, marked, region, region)
