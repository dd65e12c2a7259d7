"""Where handicap stones go. On square 2-D boards from 7x7 up, this is GTP's fixed placement."""

import itertools

from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Point, Topology, format_shape


def _star_line(side: int) -> int:
    return 3 if side >= 12 else 2 if side >= 7 else 1 if side >= 5 else 0


def _centre(shape: Point) -> list[Point]:
    return [tuple(side // 2 for side in shape)] if all(side % 2 for side in shape) else []


def _ring(shape: Point) -> list[Point]:
    """Up to eight star points in opposite pairs: corners, then the middles of the sides."""
    near = [_star_line(side) for side in shape]
    lines = [(line, side - 1 - line) for line, side in zip(near, shape, strict=True)]
    corners: list[Point] = list(itertools.product(near[:1], *(pair[::-1] for pair in lines[1:])))
    sides = [
        (*centre[:axis], near[axis], *centre[axis + 1 :])
        for centre in _centre(shape)
        for axis in reversed(range(len(shape)))
        if min(shape) >= 9
    ]
    ring: list[Point] = []
    for point in corners[:4] + sides:
        ring += [point, tuple(side - 1 - at for at, side in zip(point, shape, strict=True))]
    return [point for point in dict.fromkeys(ring) if point not in _centre(shape)][:8]


def _distances(topology: Topology, sources: list[int]) -> dict[int, int]:
    steps, queue = dict.fromkeys(sources, 0), sources.copy()
    for index in queue:
        for neighbour in topology.neighbours(index):
            if neighbour not in steps:
                steps[neighbour] = steps[index] + 1
                queue.append(neighbour)
    return steps


def _spread(topology: Topology, count: int) -> list[Point]:
    """For a board without star points: well-connected points, each far from those before it."""
    indices, chosen = range(topology.size), list[int]()
    degree = [len(topology.neighbours(index)) for index in indices]
    while len(chosen) < count:
        steps = _distances(topology, chosen)
        merits = [min(steps.get(index, 4), 4) * degree[index] for index in indices]
        chosen.append(max(set(indices) - set(chosen), key=lambda index: (merits[index], -index)))
    return list(map(topology.point, chosen))


def max_handicap(topology: Topology) -> int:
    if not topology.whole:
        return min(9, topology.size // 9)
    # Under half the board, so that White has somewhere to play.
    shape = topology.shape
    return min(len(_ring(shape)) + len(_centre(shape)), (topology.size - 1) // 2)


def handicap_points(topology: Topology, count: int) -> list[Point]:
    """A handicap of one places nothing: Black just moves first, with little komi."""
    if not isinstance(count, int) or count < 0 or (count and count > max_handicap(topology)):
        raise GosError(
            "bad_handicap",
            "The handicap on a {board} board must be from 0 to {limit}, not {value}.",
            board=format_shape(topology.shape),
            limit=max_handicap(topology),
            value=repr(count),
        )
    if count < 2:
        return []
    if not topology.whole:
        return _spread(topology, count)
    ring, centre = _ring(topology.shape), _centre(topology.shape)
    if centre and (count > len(ring) or (count >= 5 and count % 2)):
        return ring[: count - 1] + centre
    return ring[:count]
