"""The `inputs` that decide a capturing race: armies, and the tallies of their liberties.

An army is the groups that cannot be cut apart at once, because they share two liberties or one
that the other side cannot keep a stone on. Its rival is the largest enemy army that it touches.
Above two dimensions most of a side's stones are one army, and games turn on a race between two.
"""

from gos_engine.kernels import inputs
from gos_engine.kernels.board import NOWHERE, FastBoard
from gos_engine.kernels.jit import inlined, inner
from gos_engine.kernels.leaves import ARMIES, CHAINS, Leaf

_OWN, _ENEMY = 1, 2  # the bits of `board.beside`


@inlined
def _first_meeting(board: FastBoard, one: int, other: int, chains: int) -> bool:
    is_first: bool = not board.met[one * chains + other]
    board.met[one * chains + other] = True
    return is_first


@inlined
def _leader(board: FastBoard, chain: int) -> int:
    """The first chain of its army."""
    while board.ally[chain] != chain:
        chain = board.ally[chain]
    return chain


@inlined
def _stones_around(board: FastBoard, point: int) -> int:
    """Put one neighbour from each of the `board.unit`s around a point in the queue."""
    count = 0
    for side in range(board.degree[point]):
        neighbour = board.neighbours[point, side]
        is_new = board.color[neighbour] != 0
        for earlier in range(count):
            is_new &= board.unit[board.queue[earlier]] != board.unit[neighbour]
        board.queue[count] = neighbour
        count += is_new
    return count


@inner
def _muster(board: FastBoard, leaf: Leaf, chains: int) -> None:
    """Number the armies. An empty region is one by itself."""
    for chain in range(chains):
        board.ally[chain] = chain
    for pair in range(chains * chains):
        board.met[pair] = False
    for point in range(board.size):
        board.unit[point] = leaf.sets[CHAINS, point]
    for slot in range(board.empty_count):
        point = board.empties[slot]
        for one in range(_stones_around(board, point)):
            color, chain = board.color[board.queue[one]], board.unit[board.queue[one]]
            cutter = inputs.ENEMY_MOVE if color == board.to_move else inputs.OWN_MOVE
            is_safe = leaf.features[point] & 3 * cutter
            for other in range(one):
                if board.color[board.queue[other]] != color:
                    continue
                friend = board.unit[board.queue[other]]
                if (
                    not _first_meeting(board, min(chain, friend), max(chain, friend), chains)
                    or is_safe
                ):
                    first, second = _leader(board, chain), _leader(board, friend)
                    board.ally[max(first, second)] = min(first, second)
    armies = 0
    for chain in range(chains):
        is_leader = board.ally[chain] == chain
        board.ally[chain] = armies if is_leader else board.ally[board.ally[chain]]
        armies += is_leader
    for point in range(board.size):
        board.unit[point] = leaf.sets[ARMIES, point] = board.ally[leaf.sets[CHAINS, point]]
    for army in range(armies):
        board.rival[army] = NOWHERE
        for tally in range(inputs.TALLIES):
            board.totals[army, tally] = 0


@inner
def _find_rivals(board: FastBoard, leaf: Leaf) -> None:
    """Count each army's stones and choose its rival. Note which colours each point lies beside."""
    for point in range(board.size):
        board.totals[board.unit[point], inputs.STONES] += board.color[point] != 0
    for point in range(board.size):
        army, beside, open_sides = board.unit[point], 0, 0
        for side in range(board.degree[point]):
            neighbour = board.neighbours[point, side]
            color = board.color[neighbour] * board.to_move
            beside |= _OWN * (color > 0) | _ENEMY * (color < 0)
            open_sides += color == 0
            other, rival = board.unit[neighbour], board.rival[army]
            if board.color[neighbour] * board.color[point] < 0 and other != rival:
                stones = board.totals[other, inputs.STONES]
                most = board.totals[rival, inputs.STONES] if rival >= 0 else 0
                if stones > most or (stones == most and other < rival):
                    board.rival[army] = other
        board.beside[point] = beside
        for tally in range(inputs.TALLIES):
            leaf.tallies[point, tally] = 0
        leaf.tallies[point, inputs.OPEN] = open_sides
        leaf.tallies[point, inputs.NEIGHBOURS] = board.degree[point]


@inner
def _count_liberties(board: FastBoard, leaf: Leaf, chains: int) -> int:
    """Returns the number of empty points that lie beside both colours."""
    for pair in range(chains * chains):
        board.met[pair] = False
    contested = 0
    for slot in range(board.empty_count):
        point = board.empties[slot]
        is_contested = board.beside[point] == _OWN | _ENEMY
        contested += is_contested
        count = _stones_around(board, point)
        for one in range(count):
            army = board.unit[board.queue[one]]
            board.totals[army, inputs.LIBERTIES] += 1
            board.totals[army, inputs.PRIVATE] += not is_contested
            if leaf.features[point] & (inputs.OWN_SPACE | inputs.ENEMY_SPACE):
                board.totals[army, inputs.ENCLOSED] += 1
                is_new = _first_meeting(board, army, board.unit[point], chains)
                board.totals[army, inputs.EYE_SPACES] += is_new
            for other in range(count):
                is_rival = board.unit[board.queue[other]] == board.rival[army]
                board.totals[army, inputs.SHARED] += is_rival
        for side in range(board.degree[point]):
            neighbour = board.neighbours[point, side]
            if board.color[neighbour] == 0:
                leaf.tallies[point, inputs.OWN_GAIN] += not board.beside[neighbour] & _OWN
                leaf.tallies[point, inputs.ENEMY_GAIN] += not board.beside[neighbour] & _ENEMY
    return contested


@inner
def tally(board: FastBoard, leaf: Leaf, chains: int) -> None:
    """Fill the leaf's armies and tallies, from its features and its chains."""
    _muster(board, leaf, chains)
    _find_rivals(board, leaf)
    parity = _count_liberties(board, leaf, chains) & 1
    for point in range(board.size):
        leaf.tallies[point, inputs.PARITY] = parity
        if board.color[point] == 0:
            continue
        totals, rival = board.totals[board.unit[point]], board.rival[board.unit[point]]
        totals[inputs.GROUP_LIBERTIES] = board.liberties[board.head[point]]
        if rival >= 0:
            margin = totals[inputs.LIBERTIES] - board.totals[rival, inputs.LIBERTIES]
            totals[inputs.MARGIN] = margin
            totals[inputs.ATTACK] = margin - totals[inputs.SHARED]
            totals[inputs.DEFENCE] = margin + totals[inputs.SHARED]
            totals[inputs.RIVAL_EYE_SPACES] = board.totals[rival, inputs.EYE_SPACES]
        for place in range(inputs.OWN_GAIN):
            leaf.tallies[point, place] = max(min(totals[place], inputs.MOST), -inputs.MOST)
