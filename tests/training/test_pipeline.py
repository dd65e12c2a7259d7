import json
import subprocess
import sys

import numpy as np
import pytest

from tests.local_ray import run_on_ray
from tests.outside import require_modules

require_modules("torch")

import torch  # noqa: E402

from gos_engine.kernels.leaves import ANSWERS, LEAF  # noqa: E402
from gos_engine.kernels.network import CompiledNetwork  # noqa: E402
from gos_engine.kernels.weights import SHIPPED, load_weights  # noqa: E402
from training.games import save_lot  # noqa: E402
from training.jobs import Pair, SelfPlay  # noqa: E402
from training.learner import export  # noqa: E402
from training.lockstep import answer  # noqa: E402
from training.model import Network  # noqa: E402
from training.pipeline import Means, Pipeline  # noqa: E402
from training.recipes import RECIPES, TINY, Board, Lot, Round  # noqa: E402
from training.samples import positions_of, read_samples  # noqa: E402

pytestmark = pytest.mark.usefixtures("one_torch_thread")


def arrays(path):
    with np.load(path) as saved:
        return {name: array.tolist() for name, array in saved.items()}


def played(boards, games=1, device=None):
    lots = tuple(Lot("self", board, games, 1) for board in boards)
    plan = Round((), 0, (0, 0), visits=4, trailing_visits=8)
    return SelfPlay(lots, (SHIPPED / "graph.npz").read_bytes(), plan, device).run()


class Killed(Exception):
    pass


def test_one_command_trains_and_a_killed_run_resumes_to_the_same_weights(tmp_path):
    whole, killed = tmp_path / "whole", tmp_path / "killed"
    command = [sys.executable, "-m", "training", "tiny", whole, "--jobs", "1", "--device", "cpu"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert str(whole / "graph" / "best.npz") in printed

    done = []

    def sixth_job_kills(work, jobs):
        for job in jobs:
            done.append(job)
            if len(done) == 6:
                raise Killed
            yield work(job)

    with pytest.raises(Killed):
        Pipeline(TINY, killed, Means(sixth_job_kills)).run()
    Pipeline(TINY, killed, Means(sixth_job_kills)).run()
    assert len(done) == 11  # six lots, four pairs, and the killed job again
    last = "graph/round-01.npz"
    assert arrays(killed / last) == arrays(whole / last)
    assert arrays(whole / last)["head"] != arrays(whole / "graph/round-00.npz")["head"]

    gate = json.loads((whole / "graph/round-01.json").read_text())
    assert gate | {"wins": 0} == {"against": "first", "passed": False, "wins": 0, "games": 4}
    assert arrays(whole / "graph/best.npz") == arrays(whole / "start/graph/best.npz")

    with pytest.raises(SystemExit, match="another recipe"):
        Pipeline(TINY._replace(seed=3), whole, Means()).run()


def test_games_played_on_ray_train_the_same_weights(tmp_path):
    run_on_ray("-m", "training", "tiny", tmp_path / "ray", "--device", "cpu")
    Pipeline(TINY, tmp_path / "here", Means()).run()
    for name in "graph/round-01.npz", "graph/best.npz":
        assert arrays(tmp_path / "ray" / name) == arrays(tmp_path / "here" / name)


def test_a_network_that_passes_its_gate_becomes_the_best(tmp_path):
    untrained = TINY.start._replace(rounds=(TINY.rounds[0]._replace(gated=True),) * 2)

    def only_the_first_wins(work, jobs):
        for job in jobs:
            is_first = job.seed < untrained.first_seed(1) if isinstance(job, Pair) else None
            yield work(job) if is_first is None else 2 * is_first

    long_gate = untrained._replace(gate=untrained.gate._replace(most_pairs=20))
    Pipeline(long_gate, tmp_path, Means(only_the_first_wins)).run()
    assert arrays(tmp_path / "graph/best.npz") == arrays(tmp_path / "graph/round-00.npz")
    assert json.loads((tmp_path / "graph/round-01.json").read_text())["against"] == "round-00"


def test_a_recipe_goes_on_from_a_given_network_and_deepens_it(tmp_path):
    start = tmp_path / "start.npz"
    export(Network("graph", 16, 1), start, None)
    standstill = TINY._replace(rounds=(TINY.rounds[0]._replace(steps=1, rates=(0, 0)),))
    Pipeline(standstill, tmp_path / "run", Means()).run(start)
    assert not (tmp_path / "run/start").exists()
    before, after = map(load_weights, (start, tmp_path / "run/graph/round-00.npz"))
    assert (len(before.pools), len(after.pools)) == (1, 2)
    leaves, topology = leaves_of_a_game(Board((4, 3, 3)), tmp_path, plane=False)
    leads = []
    for weights in before, after:
        CompiledNetwork(weights, topology)(leaves)
        leads.append(leaves["lead"].tolist())
    assert leads[0] == leads[1]

    with pytest.raises(SystemExit, match="began from another network"):
        Pipeline(standstill, tmp_path / "run", Means()).run(tmp_path / "run/graph/round-00.npz")
    with pytest.raises(SystemExit, match=r"plane\.npz does not fit.*graph network of 16"):
        Pipeline(TINY, tmp_path / "other", Means()).run(SHIPPED / "plane.npz")


def test_games_in_lockstep_on_a_device_are_those_of_the_kernels():
    boards = Board((5,) * 5, 20), Board((7,) * 4, 30)  # on a box, rounding would break ties
    for alone, together in zip(played(boards, 2), played(boards, 2, "cpu"), strict=True):
        assert alone["opens"].sum() == 2
        assert together["move"].tolist() == alone["move"].tolist()
        assert together["lead"] == pytest.approx(alone["lead"], abs=0.01)


def leaves_of_a_game(board, folder, *, plane):
    topology = board.topology(1)
    save_lot(folder / "game.npz", played([board])[0])
    samples = read_samples(folder / "game.npz", topology, plane=plane)
    leaves = np.zeros(len(samples.win), LEAF)
    for view, column in zip(positions_of(leaves, topology)[1:], samples[1:4], strict=True):
        view[:] = column
    return leaves, topology


@pytest.mark.parametrize(
    ("form", "board"),
    [
        ("graph", Board((4, 3, 3))),
        ("graph", Board((19,) * 11, 40)),
        ("graph", Board((11,))),
        ("graph", Board((3, 5), wraps=True)),
        ("plane", Board((5, 7))),
    ],
    ids=str,
)
def test_the_kernels_compute_every_head_as_pytorch_does(tmp_path, form, board):
    torch.manual_seed(1)
    network = Network(form, 48, 3)
    with torch.no_grad():
        for weights in network.parameters():
            weights.copy_((weights + 0.05 * torch.randn_like(weights)).half())
    export(network, tmp_path / "weights.npz", None)
    leaves, topology = leaves_of_a_game(board, tmp_path, plane=form == "plane")
    wanted = leaves.copy()
    answer(network, [(wanted, topology)])
    CompiledNetwork(load_weights(tmp_path / "weights.npz"), topology)(leaves)
    assert len(leaves) > 5
    for head in ANSWERS:
        assert leaves[head] == pytest.approx(wanted[head], rel=1e-3, abs=1e-3)
        assert wanted[head].std() > 1e-3


@pytest.mark.parametrize("form", ["graph", "plane"])
def test_a_shipped_network_carries_the_start_of_its_recipe(form):
    recipe, carried = (
        RECIPES[form],
        arrays(SHIPPED / f"{form}.npz")["recipe"],
    )
    assert recipe.made(carried)
    assert not recipe._replace(rounds=(recipe.rounds[0]._replace(steps=1),)).made(carried)
