"""Games that a quick network plays side by side, and their endings as a strong one judges them."""

import threading
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from gos_engine.kernels.board import NOWHERE, FastBoard, board_type, clear, new_boards, play
from gos_engine.kernels.jit import numba
from gos_engine.kernels.tactics import a_liberty, ladder_works, liberties_after
from gos_engine.rules.foresight import MOST_LIBERTIES, MOST_LIBERTIES_AFTER, point_codes
from gos_engine.rules.topology import Box
from training.ending.katago import Judgement, KataGoNetwork

_BOARD = board_type(19 * 19 + 1, 4)
_LADDER_DEPTH = 24
_LONGEST = 1.25  # moves of a game, for each point
_BATCH = 256  # a batch is padded to a multiple, since each new shape costs a GPU some planning
# How often a game's moves are careless, and how often a side passes for no reason.
_SLOPPINESS, _IDLENESS = (0.0, 0.01, 0.03, 0.15), 0.01
# The share of positions that is kept: of the last moves, as a part of the points, and before them.
_LEFT, _KEPT = (0.09, 0.2), (0.65, 0.2, 0.01)
_DEAD_BELOW, _MARKED_BACK = -0.3, 12
_LAUNCH = threading.Lock()
_compiled = numba.njit(nogil=True)

# What is known of each point, as the side to move sees it.
STONES, OWN_AFTER, OTHER_AFTER, KO, LADDER = range(5)


class Positions(NamedTuple):
    """The positions of a game lie together, and in order."""

    facts: NDArray[np.int8]  # by position, fact, row and column
    komi: NDArray[np.float32]  # the mover's, and about fair
    game: NDArray[np.int64]
    turn: NDArray[np.int64]


class Lessons(NamedTuple):
    codes: NDArray[np.uint8]
    policy: NDArray[np.float16]  # without the pass, which has the rest
    owners: NDArray[np.int8]  # in hundredths
    lead: NDArray[np.float32]  # without komi, and with a point for each stone on the board


@_compiled
def _read_ladders(board: FastBoard, head: int, stack: NDArray[Any], found: NDArray[Any]) -> None:
    is_caught = board.liberties[head] == 1 and ladder_works(board, head, NOWHERE, stack)
    if board.liberties[head] == 2:
        atari = a_liberty(board, head)
        for _ in range(2):
            if ladder_works(board, head, atari, stack):
                is_caught = True
                found[atari] |= board.color[head] != board.to_move
            atari ^= board.liberty_xor[head]
    stone = head
    for _ in range(board.stones[head]):
        found[stone] = is_caught
        stone = board.next_stone[stone]


@_compiled
def _describe(board: FastBoard, stack: NDArray[Any], facts: NDArray[np.int8]) -> None:
    mover = board.to_move
    for point in range(board.size):
        color, head = board.color[point], board.head[point]
        if color:
            facts[STONES, point] = color * mover * min(board.liberties[head], MOST_LIBERTIES)
            if head == point:
                _read_ladders(board, point, stack, facts[LADDER])
        else:
            facts[OWN_AFTER, point] = liberties_after(board, point, mover, MOST_LIBERTIES_AFTER)
            facts[OTHER_AFTER, point] = liberties_after(board, point, -mover, MOST_LIBERTIES_AFTER)
            facts[KO, point] = point == board.ko


@_compiled
def _advance(
    boards: NDArray[Any],
    stack: NDArray[Any],
    games: NDArray[np.int64],
    moves: NDArray[np.int64],
    facts: NDArray[np.int8],
) -> None:
    for slot in range(len(games)):
        play(boards[games[slot]], moves[slot])
        _describe(boards[games[slot]], stack, facts[slot])


def _judged(network: KataGoNetwork, facts: NDArray[np.int8], komi: NDArray[Any]) -> Judgement:
    """With no chance for an illegal move."""
    count, device = len(facts), network.device
    padded = -(-count // _BATCH) * _BATCH if device.type == "cuda" else count
    with _LAUNCH:
        rows = torch.arange(padded, device=device).clamp(max=count - 1)
        known, komis = (torch.from_numpy(it).to(device)[rows] for it in (facts, komi))
        judged = network.judge(known[:, STONES], known[:, KO] > 0, known[:, LADDER] > 0, komis)
        illegal = (known[:, OWN_AFTER] == 0) | (known[:, KO] > 0)
        judged.logits[:, :-1].masked_fill_(illegal.flatten(1), -torch.inf)
    return Judgement(*(it[:count] for it in judged))


def played(player: KataGoNetwork, side: int, count: int, seed: int) -> Positions:
    """The komi follows the lead, so that both sides care for every point."""
    rng, points = np.random.default_rng([side, seed]), side * side
    noise = torch.Generator(player.device).manual_seed(seed)
    boards, stack = (new_boards(Box((side, side)), it, _BOARD) for it in (count, _LADDER_DEPTH))
    for board in boards:
        clear(board)
    games, moves, komi = np.arange(count), np.full(count, -1), np.full(count, -6, np.float32)
    sloppiness, lengths = rng.choice(_SLOPPINESS, count), np.zeros(count, np.int64)
    past: list[Positions] = []
    while len(games) and len(past) < _LONGEST * points:
        facts = np.zeros((len(games), 5, side, side), np.int8)
        _advance(boards, stack, games, moves, facts.reshape(len(games), 5, points))
        logits, _, lead = _judged(player, facts, komi)
        is_sloppy = rng.random(len(games)) < sloppiness[games]
        heat = np.where(is_sloppy, 2.5, 1.3 if len(past) < side else 0.8)
        gumbel = -torch.empty_like(logits).exponential_(generator=noise).log()
        chosen = (logits / logits.new_tensor(heat)[:, None] + gumbel).argmax(1).cpu().numpy()
        is_pass = chosen == points
        moves = np.where(is_pass | (rng.random(len(games)) < _IDLENESS), -1, chosen)
        komi = (komi - np.nan_to_num(lead.cpu().numpy())).round().clip(-points, points)
        past.append(Positions(facts, komi, games, np.full(len(games), len(past))))
        lengths[games] = len(past)
        goes_on = ~is_pass | (boards["passes"][games] == 0) | (len(past) == 1)
        games, moves, komi = games[goes_on], moves[goes_on], ((moves >= 0) - komi)[goes_on]
    return _endings(past, lengths, rng)


def _endings(past: list[Positions], lengths: NDArray[Any], rng: np.random.Generator) -> Positions:
    kept = []
    for turn in past:
        left = (lengths[turn.game] - turn.turn) / turn.facts[0, 0].size
        share = np.take(_KEPT, np.searchsorted(_LEFT, left))
        is_kept = rng.random(len(left)) < share
        kept.append([column[is_kept] for column in turn])
    joined = Positions(*map(np.concatenate, zip(*kept, strict=True)))
    order = np.argsort(joined.game, kind="stable")
    return Positions(*(column[order] for column in joined))


def labelled(teacher: KataGoNetwork, positions: Positions, seed: int) -> Lessons:
    """Stones are marked dead as they seemed a few moves before, where play may have stopped."""
    facts, komi, game, turn = positions
    parts = []
    for start in range(0, len(facts), _BATCH):
        rows = slice(start, start + _BATCH)
        logits, owners, lead = _judged(teacher, facts[rows], komi[rows])
        parts.append((logits.softmax(1)[:, :-1].half(), (100 * owners).round().char(), lead))
    policy, owned, leads = (torch.cat(it).cpu().numpy() for it in zip(*parts, strict=True))
    back = np.random.default_rng(seed).integers(-_MARKED_BACK // 3, _MARKED_BACK, len(facts))
    stop = np.maximum(np.arange(len(facts)) - back.clip(0), np.searchsorted(game, game))
    stones = facts[:, STONES]
    then = np.sign(stones[stop])
    view = (1 - 2 * ((turn - turn[stop]) % 2)).astype(np.int8)[:, None, None]
    dead = (then * owned[stop] < 100 * _DEAD_BELOW) & (then * view == np.sign(stones))
    codes = point_codes(stones, facts[:, OWN_AFTER], facts[:, OTHER_AFTER], facts[:, KO] > 0, dead)
    sound = np.isfinite(leads)  # half precision can overflow
    columns = codes, policy.reshape(codes.shape), owned, leads - komi
    return Lessons(*(column[sound] for column in columns))
