"""Games that the search plays against itself, labelled with what it found.

A few dozen visits say little through their counts, so the policy's label is the prior shifted by
each move's value, as in Gumbel AlphaZero (Danihelka et al., 2022). The other labels are means over
the searches to come, weighted towards the nearest, which is far less noisy than one game's result.

Between equals most games above 2-D end in one great seki, and a side that takes itself for dead
gives up. A network taught by those alone counts an attack as a kill too soon. So many games begin
unevenly, the side that trails searches longer, and playouts give it a second opinion.

A game leaves its evaluations to the caller, so that many games can share a batch.
"""

import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.leaves import Leaves
from gos_engine.kernels.search import Search
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Topology
from training.games import Turn
from training.recipes import Round

_DOUBTED_VISITS = 3  # a value from this many counts half
_SETTLED = 0.94
_CAREFUL, _LOOSE = 2.5, 0.7  # powers of the prior
_LOPSIDED = 1 / 6  # a lead, as a share of the points


class Playing(NamedTuple):
    topology: Topology
    questions: Iterator[Leaves]  # each is to be answered before the next is asked for
    turns: list[Turn]  # complete once the questions have run out


def never() -> bool:
    return False


def _rules(search: Search, komi: float) -> Rules:
    """Checking superko would take a third of the time, and the limit on moves ends a cycle."""
    return Rules(search.topology, komi, "simple")


def play_move(position: Position, move: int) -> None:
    position.play(None if move < 0 else position.topology.point(move))


def opening(
    search: Search, moves: int, rng: np.random.Generator, careful: int = 0
) -> tuple[Position, list[int]]:
    """Moves from the prior, loose but for the `careful` colour's. Then the komi that seems fair."""
    position, played = Position(_rules(search, 0.5)), []
    for _ in range(moves):
        search.set_position(position)
        search.start(0.0, afresh=True)
        if len(priors := search.priors()) < 2:
            break
        power = _CAREFUL if position.to_move == careful else _LOOSE
        weights = np.array(list(priors.values()))[1:] ** power + 1e-12
        played.append(int(rng.choice(list(priors)[1:], p=weights / weights.sum())))
        play_move(position, played[-1])
    search.set_position(position)
    return position.under(_rules(search, math.floor(search.network_lead()) + 0.5)), played


def final_owners(search: Search, position: Position) -> NDArray[np.float64]:
    search.set_position(position)
    return np.asarray(search.endings(12, never).mean(axis=0))


def _turn(
    search: Search, position: Position, par: float, plan: Round, rng: np.random.Generator
) -> Generator[Leaves, None, Turn]:
    lopsided = abs(par) > _LOPSIDED * position.topology.size
    trails = lopsided and par * position.to_move < 0
    share = plan.lopsided_network_share if lopsided else 1.0
    search.tuning = search.tuning._replace(network_share=share)
    search.set_position(position)
    yield from search.starting(par)
    priors = search.priors()
    logits = np.full(position.topology.size + 1, -np.inf)
    logits[list(priors)] = np.log(np.array(list(priors.values())) + 1e-12)
    drawn = np.argsort(-logits - rng.gumbel(size=len(logits)))[: plan.candidates]
    search.favour([-1 if move == len(logits) - 1 else move for move in drawn], 0.5)
    yield from search.running(plan.trailing_visits if trails else plan.visits)

    tried, counts, values, wins, leads = map(np.array, zip(*search.lines(), strict=True))
    advantage = values - np.average(values, weights=counts)
    logits[tried] += plan.sharpness * advantage * counts / (counts + _DOUBTED_VISITS)
    policy = np.exp(logits - logits.max())
    liking = policy[tried] * counts + 1e-12
    liking /= liking.sum()
    color, komi = int(position.to_move), position.rules.komi
    return Turn(
        move=int(rng.choice(tried, p=liking**2 / (liking**2).sum())),
        opens=not position.actions,
        komi=komi,
        policy=policy / policy.sum(),
        owners=search.owners(),
        lead=color * float(liking @ leads) + komi,
        win=0.5 + color * (float(liking @ wins) - 0.5),
    )


def self_played_game(search: Search, plan: Round, rng: np.random.Generator) -> Playing:
    turns: list[Turn] = []
    return Playing(search.topology, _game(search, plan, rng, turns), turns)


def _game(
    search: Search, plan: Round, rng: np.random.Generator, turns: list[Turn]
) -> Iterator[Leaves]:
    size = search.topology.size
    moves, careful = min(rng.exponential(1 / 12), 1 / 3), 0
    if rng.random() < plan.uneven:
        moves, careful = rng.uniform(0.15, 0.55), rng.choice([-1, 1])
    position, played = opening(search, int(moves * size), rng, careful)
    par = position.rules.komi
    komi = par + round(rng.normal(0, math.sqrt(size) / 3))
    position = position.under(_rules(search, komi))
    settled = math.inf if rng.random() < plan.played_out else _SETTLED
    while not position.ended and len(turns) < 2 * size:
        turn = yield from _turn(search, position, par, plan, rng)
        turns.append(turn)
        play_move(position, turn.move)
        par = turn.lead
        if np.abs(turn.owners).mean() > settled:
            break

    owners = final_owners(search, position)
    lead = float(owners.sum())
    win, own = float(lead > komi), 1 / plan.horizon
    for number, turn in reversed(list(enumerate(turns))):
        owners = owners + own * (turn.owners - owners)
        lead, win = lead + own * (turn.lead - lead), win + own * (turn.win - win)
        turns[number] = turn._replace(owners=owners, lead=lead, win=win)
    # The opening has no labels, and is kept so that the game can be replayed.
    unlabelled = np.zeros(size + 1), np.zeros(size), 0.0, 0.0
    turns[:0] = [Turn(move, not at, komi, *unlabelled) for at, move in enumerate(played)]
