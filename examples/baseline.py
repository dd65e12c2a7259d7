"""Learn Go by self-play on any board, then meet the ladder in the arena.

    pip install ".[training]"
    python examples/baseline.py --size 5 --minutes 3
    gos play --size 5 --opponent python:examples.baseline:Agent

A graph network proposes moves and foresees who will own each point. In self-play it tries a few
of its proposals, and learns to prefer those after which it foresees more for itself. That is
Gumbel AlphaZero (Danihelka and others, 2022) one move deep. It plays for the largest area, and so
needs no komi. Read `self_play` and `Learner.learn` first.
"""

import argparse
import contextlib
import itertools
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from gos_engine import Game, GosError
from gos_engine.envs import BatchedGo

WIDTH, DEPTH = 32, 6  # of the network
GAMES = 64  # in a lot, which one process plays side by side
TRIES = 4  # moves that it looks at in each turn
POINT_WORTH = 1.0  # what a point of foreseen area adds to a move's log-odds
TRACE = 0.8  # the lambda of TD(lambda): 1 learns from the final board alone
OPENING = 0.25  # a game starts with random stones on up to this share of the points
BATCH, OWNERSHIP_WEIGHT = 128, 4.0
MAX_POINTS = 1400  # `Graph.adjacency` is dense
LIBERTIES = 6  # more than this look the same
ILLEGAL = -1e4  # as log-odds. Minus infinity would make NaN of the loss.
CHECKPOINT = Path(os.environ.get("BASELINE_CHECKPOINT", "baseline.pt"))

Board = dict[str, Any]  # settings of `BatchedGo`, such as {"board_size": 5}
Array = NDArray[Any]
Lots = Callable[["Network", Board, list[int]], Iterable[list[Tensor]]]


class Graph:
    """All that the learner knows of a board. Stones are 1 for the mover's, -1 and 0.

    Arrays have a row for each point and a column for each game, so that neighbours are whole rows.
    """

    def __init__(self, neighbours: Array) -> None:
        """`neighbours` has each point's neighbours, padded with -1."""
        self.points = len(neighbours)
        if self.points > MAX_POINTS:
            raise ValueError(f"The baseline takes boards of up to {MAX_POINTS:,} points.")
        own, sides = np.arange(self.points), np.sort(neighbours.reshape(self.points, -1)).T
        # The point itself comes first, and stands in for the neighbours that it lacks.
        self.near = np.vstack([own, np.where(sides < 0, own, sides)[(sides >= 0).any(axis=1)]])
        self.adjacency = torch.zeros(self.points, self.points)
        self.adjacency[own, self.near] = 1 / 3
        self.adjacency.fill_diagonal_(0)

    def flood(self, values: Array, stones: Array) -> Array:
        """Give each point the largest value in its group, or in its empty region."""
        joined = stones[self.near] == stones
        while ((wider := (values[self.near] * joined).max(axis=0)) != values).any():
            values = wider
        return values

    def see(self, stones: Array, masks: Array, passed: Array) -> tuple[Tensor, Tensor]:
        """The network's inputs, by game: the kind of each point, and the legal actions.

        A kind tells what is there, its group's liberties or its region's size, and whether the
        last move was a pass.
        """
        groups = self.flood(np.arange(stones.size, dtype=np.int32).reshape(stones.shape), stones)
        beside, counts = groups[self.near], np.zeros(stones.size, int)
        for side, touched in enumerate(beside):
            new = (stones == 0) & (touched != beside[:side]).all(axis=0)
            counts += np.bincount(touched[new], minlength=stones.size)
        content = np.where(stones == 0, masks[:, :-1].T, 2 + (stones > 0)) + 4 * passed
        kinds = content * LIBERTIES + counts[groups].clip(max=LIBERTIES) - 1
        return torch.from_numpy(kinds.T), torch.from_numpy(masks != 0)

    def owners(self, stones: Array) -> Tensor:
        """By game, who has each point when the board is counted as it stands."""
        mine, theirs = (self.flood((stones[self.near] == it).any(axis=0), stones) for it in (1, -1))
        return torch.from_numpy(np.where(stones, stones, 1 * mine - theirs).T).float()


def stones_of(observations: Array) -> Array:
    planes = observations.reshape(len(observations), -1, 3).astype(np.int8)
    return np.ascontiguousarray((planes[..., 0] - planes[..., 1]).T)


class Block(nn.Module):
    """Each point hears from itself, from its neighbours and from the whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.own, self.out = (nn.Linear(WIDTH, WIDTH) for _ in range(2))
        self.near, self.whole = (nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(2))

    def forward(self, state: Tensor, graph: Graph) -> Tensor:
        around = (graph.adjacency @ state.flatten(1)).view_as(state)
        heard = self.own(state) + self.near(around) + self.whole(state.mean(0))
        return state + self.out(heard.relu())


class Network(nn.Module):
    """No weight belongs to a point or an axis, so the same weights fit every board."""

    def __init__(self) -> None:
        super().__init__()
        self.kinds = nn.Embedding(8 * LIBERTIES, WIDTH)
        self.blocks = nn.ModuleList(Block() for _ in range(DEPTH))
        self.heads = nn.Linear(WIDTH, 3)
        nn.init.normal_(self.kinds.weight, std=0.5)
        nn.init.normal_(self.heads.weight, std=0.01)

    def forward(self, graph: Graph, kinds: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
        """By game, each action's log-probability, and each point's owner: 1 for the mover."""
        state = self.kinds(kinds.T)
        for block in self.blocks:
            state = block(state, graph)
        plays, passes, owners = self.heads(state).permute(2, 1, 0)
        odds = torch.cat([plays, passes.mean(1, keepdim=True) - 2], 1)  # at first it seldom passes
        return odds.masked_fill(~legal, ILLEGAL).log_softmax(1), owners.tanh()


@torch.no_grad()
def self_play(network: Network, board: Board, seed: int) -> list[Tensor]:
    """Play a lot of games. Returns each turn's inputs, a better policy, and the owners to come."""
    graph, rng = Graph(BatchedGo(1, **board).neighbours), np.random.default_rng(seed)
    pass_, tries = graph.points, min(TRIES, graph.points + 1)
    envs = BatchedGo(GAMES * tries, **board, ko="superko", max_moves=3 * graph.points)
    observations, masks = envs.reset()
    games = rows = torch.arange(GAMES)  # those still running, and where each is in `envs`
    inputs = graph.see(stones_of(observations[:GAMES]), masks[:GAMES], np.zeros(GAMES, bool))
    policy, _ = network(graph, *inputs)
    openings = torch.from_numpy(rng.integers(int(OPENING * graph.points) + 1, size=GAMES))
    turns: list[tuple[Any, ...]] = []
    while count := len(games) * tries:
        opening = openings[games] > len(turns)
        policy[opening] = ILLEGAL * ~inputs[1][opening]
        policy[opening, pass_] = ILLEGAL / 2
        # The largest after Gumbel noise are a sample without replacement. Play each in a copy.
        noisy, tried = (policy + torch.from_numpy(rng.gumbel(size=policy.shape))).topk(tries)
        envs.copy(np.repeat(rows.numpy(), tries), np.arange(count))
        actions = np.pad(tried.flatten(), (0, envs.num_envs - count), constant_values=pass_)
        observations, masks, _, done = (it[:count] for it in envs.step(actions))
        after = graph.see(stones_of(observations), masks, actions[:count] == pass_)
        replies, owners = network(graph, *after)
        if done.any():
            owners[done] = graph.owners(stones_of(envs.final_observations[:count][done]))
        # How much better each try looks than the policy's usual move. The owners are the replier's.
        leads = -owners.sum(1).view(-1, tries) * ~opening[:, None]
        usual = (leads * policy.gather(1, tried).softmax(1)).sum(1, keepdim=True)
        gains = POINT_WORTH * (leads - usual)
        better = policy.scatter_add(1, tried, gains).softmax(1)
        chosen = (noisy + gains).argmax(1) + torch.arange(0, count, tries)
        over = torch.from_numpy(done)[chosen]
        turns.append((games, opening, inputs, better, owners[chosen], over))
        games, rows = games[~over], chosen[~over]
        inputs, policy = (after[0][rows], after[1][rows]), replies[rows]

    samples, to_come = [], torch.zeros(GAMES, graph.points)
    for games, opening, inputs, better, owners, over in reversed(turns):
        to_come[games] = -owners.lerp(to_come[games], TRACE * ~over[:, None])
        samples.append([it[~opening] for it in (*inputs, better, to_come[games])])
    return [torch.cat(column) for column in zip(*samples, strict=True)]


def lots_here(network: Network, board: Board, seeds: list[int]) -> Iterable[list[Tensor]]:
    return map(partial(self_play, network, board), seeds)


@contextlib.contextmanager
def lots_on_ray(address: str) -> Iterator[Lots]:
    """The cluster's machines need gos-engine and PyTorch. This file travels with the work."""
    import ray

    ray.cloudpickle.register_pickle_by_value(sys.modules[__name__])
    with ray.init(address=address):
        remote = ray.remote(self_play).remote
        yield lambda network, board, seeds: ray.get([remote(network, board, it) for it in seeds])


def read_checkpoint(path: Path) -> dict[str, Any]:
    try:
        saved = torch.load(path, weights_only=True)  # which runs no code from the file
        Network().load_state_dict(saved["average"])
    except (pickle.UnpicklingError, EOFError, RuntimeError, LookupError, TypeError) as error:
        raise ValueError(f"{path} is not a checkpoint of this network.") from error
    return dict(saved)


class Learner:
    """A run, which goes on from its checkpoint if there is one. A seed repeats every round."""

    def __init__(self, board: Board, seed: int = 0, checkpoint: Path = CHECKPOINT) -> None:
        self.board, self.seed, self.checkpoint = board, seed, Path(checkpoint)
        envs = BatchedGo(1, **board, ko="superko")
        self.graph = Graph(envs.neighbours)
        envs.reset()
        envs.step([0])  # which may compile, and that is not time spent on learning
        torch.set_num_threads(1)  # the matrices are too small to share
        torch.manual_seed(seed)
        self.network, self.average = Network(), Network()  # the average is steadier, and plays
        self.average.load_state_dict(self.network.state_dict())
        matrices = [it for it in self.network.blocks.parameters() if it.ndim == 2]
        rest = [it for it in self.network.parameters() if id(it) not in map(id, matrices)]
        self.muon = torch.optim.Muon(matrices, lr=0.01, weight_decay=0.01, momentum=0.9)
        self.adam = torch.optim.Adam(rest, lr=0.003, betas=(0.9, 0.99), fused=True)
        self.parts = {it: getattr(self, it) for it in ("network", "average", "muon", "adam")}
        self.games, self.seconds = 0, 0.0
        if self.checkpoint.exists():
            saved = read_checkpoint(self.checkpoint)
            if (saved["board"], saved["seed"]) != (board, seed):
                run = f"{saved['board']} with the seed {saved['seed']}"
                raise ValueError(f"{checkpoint} is of {run}. Name another checkpoint.")
            self.games, self.seconds = saved["games"], saved["seconds"]
            for name, part in self.parts.items():
                part.load_state_dict(saved[name])

    def learn(self, lots: int = 1, play: Lots = lots_here) -> float:
        """One round: play, go once through the turns, and save. Returns the mean loss."""
        start, rng = time.monotonic(), np.random.default_rng([self.seed, self.games])
        played = play(self.network, self.board, rng.integers(2**63, size=lots).tolist())
        columns = [torch.cat(column) for column in zip(*played, strict=True)]
        order, losses = torch.from_numpy(rng.permutation(len(columns[0]))), []
        for batch in order.tensor_split(max(1, len(order) // BATCH)):
            kinds, legal, better, to_come = (column[batch] for column in columns)
            policy, owners = self.network(self.graph, kinds, legal)
            loss = -(better * policy).sum(1).mean()
            loss += OWNERSHIP_WEIGHT * (owners - to_come).square().mean()
            self.network.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self.muon.step()
            self.adam.step()
            for mean, new in zip(self.average.parameters(), self.network.parameters(), strict=True):
                mean.data.lerp_(new.data, 0.02)
            losses.append(loss.item())
        self.games += lots * GAMES
        self.seconds += time.monotonic() - start
        self.save()
        return float(np.mean(losses))

    def save(self) -> None:
        saved = {it: getattr(self, it) for it in ("board", "seed", "games", "seconds")}
        draft = Path(f"{self.checkpoint}.part")  # so that an interruption leaves the last one whole
        with draft.open("wb") as file:
            torch.save(saved | {name: it.state_dict() for name, it in self.parts.items()}, file)
        draft.replace(self.checkpoint)

    def train(self, minutes: float, lots: int = 1, play: Lots = lots_here) -> None:
        """Learn until the run has lasted so long, with its earlier sittings."""
        shape = "{l_bar}{bar}| {n:.0f} of {total:.0f} s{postfix}"
        total = 60 * minutes
        with tqdm(total=total, initial=min(self.seconds, total), bar_format=shape) as bar:
            while self.seconds < total:
                loss = self.learn(lots, play)
                bar.n = min(self.seconds, total)
                bar.set_postfix_str(f"{self.games:,} games, loss {loss:.2f}")


class Agent:
    """The player of a checkpoint, on any board. It takes its network's first choice."""

    def __init__(self, checkpoint: Path = CHECKPOINT) -> None:
        torch.set_num_threads(1)
        self.network = Network()
        self.network.load_state_dict(read_checkpoint(checkpoint)["average"])

    @torch.no_grad()
    def choose(self, game: Game) -> tuple[int, ...] | None:
        points = list(itertools.islice(game.points(), MAX_POINTS + 1))
        actions = {point: action for action, point in enumerate(points)}
        neighbours = np.full((len(points), 2 * len(game.shape)), -1)
        for action, beside in enumerate(map(game.neighbours, points)):
            neighbours[action, : len(beside)] = [actions.get(it, -1) for it in beside]
        graph = Graph(neighbours)
        stones = np.array([[game.stones.get(point, 0) * game.to_move] for point in points])
        masks = np.array([[*map(game.is_legal, points), True]])
        passed = np.array([any(move.point is None for move in game.moves[-1:])])
        policy, _ = self.network(graph, *graph.see(stones, masks, passed))
        return [*points, None][int(policy.argmax())]


def arena(board: Board, checkpoint: Path, *arguments: str) -> str:
    """What `gos arena ARGUMENTS` prints on this board, where `AGENT` is the checkpoint's player."""
    command = [sys.executable, "-m", "gos_engine", "arena", *arguments]
    for name, value in board.items():
        text = "all" if value is True else "x".join(map(str, np.ravel(value)))
        command.append(f"--{name.replace('board_size', 'size').replace('_', '-')}={text}")
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent), os.getenv("PYTHONPATH")]))
    settings = os.environ | {"PYTHONPATH": path, "BASELINE_CHECKPOINT": str(checkpoint)}
    return subprocess.run(
        command, env=settings, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


AGENT = f"python:{Path(__file__).stem}:Agent"


def sides(text: str) -> int | list[int]:
    return [int(side) for side in text.split("x")] if "x" in text else int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    option = parser.add_argument
    option("--size", type=sides, default=5, dest="board_size", help="as in 5 (default) or 5x5x2")
    option("--dimension", type=int)
    option("--crystal", type=int, metavar="POINTS")
    option("--board-seed", type=int, help="which crystal")
    option("--wrap", action="store_true", default=None, help="join the ends of every axis")
    option("--minutes", type=float, default=3, help="of training, with earlier sittings (3)")
    option("--seed", type=int, default=0)
    option("--checkpoint", type=Path, default=CHECKPOINT, help="to write and resume (%(default)s)")
    option("--games", type=int, default=20, help="of each match in the arena (20), or 0")
    option("--against", nargs="+", default=["easy", "step5", "normal"], metavar="WHO")
    option("--ray", metavar="ADDRESS", help="play the lots on this Ray cluster")
    option("--lots", type=int, default=1, help=f"of {GAMES} games in a round; on Ray, one a core")
    options = parser.parse_args()
    for name, least in {"minutes": 0, "seed": 0, "games": 0, "lots": 1}.items():
        if not least <= vars(options)[name] < 2**63:
            parser.error(f"--{name} must be a number from {least} up")
    if options.ray == "local":
        parser.error("--ray takes the address of a cluster that is running")
    names = "board_size", "dimension", "crystal", "board_seed", "wrap"
    board = {name: value for name in names if (value := vars(options)[name]) is not None}

    try:
        learner = Learner(board, options.seed, options.checkpoint)
        learner.save()
        with lots_on_ray(options.ray) if options.ray else contextlib.nullcontext(lots_here) as play:
            learner.train(options.minutes, options.lots, play)
        print(f"{options.checkpoint} has learnt from {learner.games:,} games.\n", flush=True)
        if options.games:
            players = [*options.against, AGENT]
            print(arena(board, options.checkpoint, *players, f"--games={options.games}"), end="")
    except (GosError, ImportError, OSError, ValueError) as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError as error:  # the arena has said why
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command goes on from the checkpoint.")


if __name__ == "__main__":
    main()
