"""The shapes of eye space that give one eye and no more, in any dimension."""

from gos_engine.rules.topology import Topology


def connected_parts(topology: Topology, points: set[int]) -> list[set[int]]:
    unseen, parts = set(points), []
    while unseen:
        part = [unseen.pop()]
        for point in part:
            found = unseen.intersection(topology.neighbours(point))
            unseen -= found
            part += found
        parts.append(set(part))
    return parts


def is_one_eye(topology: Topology, space: set[int], intruders: set[int]) -> bool:
    """Whether a connected space yields one eye, though its owner moves first.

    `intruders` holds the other colour's stones, in this space and perhaps elsewhere.
    """
    if len(space) <= 2:
        return True
    inside = space & intruders
    vital = vital_points(topology, space)
    if vital & inside or len(vital) > 1:  # in a square of four, every point is vital
        return True
    # Otherwise, capturing the intruders must leave such a shape, with no room beside it.
    if not vital_points(topology, inside):
        return False
    return all(inside.intersection(topology.neighbours(point)) for point in space - inside)


def vital_points(topology: Topology, shape: set[int]) -> set[int]:
    """The points that touch all the rest, save perhaps one that completes a square with them."""
    if len(shape) > 2 * topology.dimension + 2:
        return set()
    vital = set()
    for point in shape:
        arms = shape.intersection(topology.neighbours(point))
        beyond = shape - arms - {point}
        if len(beyond) <= 1 and all(
            len(arms.intersection(topology.neighbours(far))) == 2 for far in beyond
        ):
            vital.add(point)
    return vital
