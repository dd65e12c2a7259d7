"""Games that the search plays against itself, labelled with what it found.

A few dozen visits say little through their counts, so the policy's label is the prior shifted by
each move's value, as in Gumbel AlphaZero (Danihelka et al., 2022). The other labels are means over
the searches to come, weighted towards the nearest, which is far less noisy than one game's result.
Those need whole games more than long searches, so most turns can be quick ones that label no
policy, as in KataGo (Wu, 2019).
"""

import math

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.search import Search
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from training.games import Turn
from training.recipes import Round

_DOUBTED_VISITS = 3  # a value from this many counts half
_QUICK_VISITS, _QUICK_CANDIDATES = 5, 2
_SETTLED = 0.94


def never() -> bool:
    return False


def _rules(search: Search, komi: float) -> Rules:
    """Checking superko would take a third of the time, and the limit on moves ends a cycle."""
    return Rules(search.topology, komi, "simple")


def play_move(position: Position, move: int) -> None:
    position.play(None if move < 0 else position.topology.point(move))


def opening(search: Search, moves: int, rng: np.random.Generator) -> tuple[Position, list[int]]:
    """Loose moves from the prior, then the komi that the network takes to be fair."""
    position, played = Position(_rules(search, 0.5)), []
    for _ in range(moves):
        search.set_position(position)
        search.start(0.0, afresh=True)
        if len(priors := search.priors()) < 2:
            break
        weights = np.array(list(priors.values()))[1:] ** 0.7 + 1e-9
        played.append(int(rng.choice(list(priors)[1:], p=weights / weights.sum())))
        play_move(position, played[-1])
    search.set_position(position)
    return position.under(_rules(search, math.floor(search.network_lead()) + 0.5)), played


def final_owners(search: Search, position: Position) -> NDArray[np.float64]:
    search.set_position(position)
    return np.asarray(search.endings(12, never).mean(axis=0))


def _turn(
    search: Search, position: Position, par: float, plan: Round, rng: np.random.Generator
) -> Turn:
    quick = plan.quick_share > 0 and rng.random() < plan.quick_share
    if quick:
        plan = plan._replace(visits=_QUICK_VISITS, candidates=_QUICK_CANDIDATES)
    search.set_position(position)
    search.start(par, afresh=True)
    priors = search.priors()
    logits = np.full(position.topology.size + 1, -np.inf)
    logits[list(priors)] = np.log(np.array(list(priors.values())) + 1e-12)
    drawn = np.argsort(-logits - rng.gumbel(size=len(logits)))[: plan.candidates]
    search.favour([-1 if move == len(logits) - 1 else move for move in drawn], 0.5)
    search.run(plan.visits, never)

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
        policy=policy / policy.sum() * (not quick),
        owners=search.owners(),
        lead=color * float(liking @ leads) + komi,
        win=0.5 + color * (float(liking @ wins) - 0.5),
    )


def self_played_game(search: Search, plan: Round, rng: np.random.Generator) -> list[Turn]:
    size = search.topology.size
    position, played = opening(search, min(int(rng.exponential(size / 12)), size // 3), rng)
    par = position.rules.komi
    komi = par + round(rng.normal(0, math.sqrt(size) / 3))
    position = position.under(_rules(search, komi))
    settled = math.inf if rng.random() < plan.played_out else _SETTLED
    turns: list[Turn] = []
    while not position.ended and len(turns) < 2 * size:
        turns.append(turn := _turn(search, position, par, plan, rng))
        play_move(position, turn.move)
        par = turn.lead
        if np.abs(turn.owners).mean() > settled:
            break

    owners = final_owners(search, position)
    lead = float(owners.sum())
    win, own = float(lead > komi), min(1 / (plan.horizon * size), 1)
    for number, turn in reversed(list(enumerate(turns))):
        owners = owners + own * (turn.owners - owners)
        lead, win = lead + own * (turn.lead - lead), win + own * (turn.win - win)
        turns[number] = turn._replace(owners=owners, lead=lead, win=win)
    # The opening has no labels, and is kept so that the game can be replayed.
    unlabelled = np.zeros(size + 1), np.zeros(size), 0.0, 0.0
    return [Turn(move, not at, komi, *unlabelled) for at, move in enumerate(played)] + turns
