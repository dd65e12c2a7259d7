import json
import subprocess
import sys

import numpy as np
import pytest

from tests.local_ray import run_on_ray
from tests.outside import require_modules

require_modules("torch")

import torch  # noqa: E402

from gos_engine.kernels.board import play  # noqa: E402
from gos_engine.kernels.network import judge  # noqa: E402
from gos_engine.kernels.tactics import search_boards  # noqa: E402
from gos_engine.kernels.verdict import new_verdict  # noqa: E402
from gos_engine.kernels.weights import SHIPPED, load_weights  # noqa: E402
from training.games import save_lot  # noqa: E402
from training.jobs import SelfPlay  # noqa: E402
from training.learner import export  # noqa: E402
from training.model import Network  # noqa: E402
from training.pipeline import Pipeline  # noqa: E402
from training.recipes import RECIPES, TINY, Board, Lot, Round  # noqa: E402
from training.samples import read_samples  # noqa: E402

pytestmark = pytest.mark.usefixtures("one_torch_thread")


def arrays(path):
    with np.load(path) as saved:
        return {name: array.tolist() for name, array in saved.items()}


def one_game(board, **plan):
    network = (SHIPPED / "graph.npz").read_bytes()
    return SelfPlay(Lot("self", board, 1, 1), network, Round((), 0, (0, 0), **plan)).run()


class Killed(Exception):
    pass


def test_one_command_trains_and_a_killed_run_resumes_to_the_same_weights(tmp_path):
    whole, killed = tmp_path / "whole", tmp_path / "killed"
    command = [sys.executable, "-m", "training", "tiny", whole, "--jobs", "1"]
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
        Pipeline(TINY, killed, sixth_job_kills, None).run()
    Pipeline(TINY, killed, sixth_job_kills, None).run()
    assert len(done) == 13  # twelve jobs, and the killed one again
    last = "graph/round-01.npz"
    assert arrays(killed / last) == arrays(whole / last)
    assert arrays(whole / last)["head"] != arrays(whole / "graph/round-00.npz")["head"]

    best = "best"
    for name in "round-00", "round-01":
        match = json.loads((whole / f"graph/{name}.json").read_text())
        assert match["against"] == best
        best = name if 2 * match["wins"] > match["games"] else best
    folder = whole / "start" if best == "best" else whole
    assert arrays(whole / "graph/best.npz") == arrays(folder / f"graph/{best}.npz")

    with pytest.raises(SystemExit, match="another recipe"):
        Pipeline(TINY._replace(seed=2), whole, map, None).run()


def test_games_played_on_ray_train_the_same_weights(tmp_path):
    run_on_ray("-m", "training", "tiny", tmp_path / "ray")
    Pipeline(TINY, tmp_path / "here", map, None).run()
    for name in "graph/round-01.npz", "graph/best.npz":
        assert arrays(tmp_path / "ray" / name) == arrays(tmp_path / "here" / name)


def test_a_recipe_goes_on_from_a_given_network_of_its_start_and_from_no_other(tmp_path):
    Pipeline(TINY.start, tmp_path / "first", map, None).run()
    start = tmp_path / "first/graph/round-00.npz"
    standstill = TINY._replace(rounds=(TINY.rounds[0]._replace(steps=1, rates=(0, 0)),))
    Pipeline(standstill, tmp_path / "second", map, None).run(start)
    assert arrays(tmp_path / "second/graph/round-00.npz")["kernels"] == arrays(start)["kernels"]
    assert not (tmp_path / "second/start").exists()
    with pytest.raises(SystemExit, match=r"plane\.npz comes from another recipe"):
        Pipeline(TINY, tmp_path / "third", map, None).run(SHIPPED / "plane.npz")


def test_a_quick_turn_teaches_ownership_but_no_policy(tmp_path):
    board = Board((4, 4, 3))
    save_lot(tmp_path / "game.npz", game := one_game(board, visits=8, quick_share=0.7))
    samples = read_samples(tmp_path / "game.npz", board.topology(1), plane=False)
    searched = samples.policy.any(axis=1)
    assert 0 < searched.sum() == game["policy"].any(axis=1).sum() < len(searched)
    assert samples.policy[searched].sum(axis=1) == pytest.approx(1, abs=0.01)
    assert samples.owners.any(axis=1).all()


@pytest.mark.parametrize(
    ("form", "board"),
    [
        ("graph", Board((4, 3, 3))),
        ("graph", Board((19,) * 11, 40)),
        ("graph", Board((11,))),
        ("plane", Board((5, 7))),
    ],
    ids=str,
)
def test_the_kernels_compute_every_head_as_pytorch_does(tmp_path, form, board):
    torch.manual_seed(1)
    network = Network(form)
    with torch.no_grad():
        for weights in network.parameters():
            weights.copy_((weights + 0.05 * torch.randn_like(weights)).half())
    export(network, tmp_path / "weights.npz", None)
    weights, topology = load_weights(tmp_path / "weights.npz"), board.topology(1)
    game = one_game(board, visits=4)
    save_lot(tmp_path / "game.npz", game)
    samples = read_samples(tmp_path / "game.npz", topology, plane=form == "plane")
    with torch.no_grad():
        expected = network([samples])

    boards, size = search_boards(topology, 9), topology.size
    verdict, found = new_verdict(topology, plane=form == "plane"), []
    # The generator's next draw from this state is the symmetry that turns nothing.
    for move, labelled in zip(game["move"].tolist(), game["policy"].any(axis=1), strict=True):
        boards["random"] = 0
        judge(boards[0], boards[1:], weights, verdict)
        heads = [verdict[name][:size].copy() for name in ("logit", "owner")]
        heads += [verdict[name] for name in ("pass_logit", "lead", "spread")]
        found += [heads] * int(labelled)
        play(boards[0], move)
    assert len(found) > 5
    expected = expected._replace(owner_odds=(expected.owner_odds / 2).tanh())
    for head, wanted in zip(zip(*found, strict=True), expected, strict=True):
        assert np.ravel(head) == pytest.approx(wanted.numpy(), rel=1e-3, abs=1e-3)
        assert wanted.std() > 1e-3


@pytest.mark.parametrize("form", ["graph", "plane"])
def test_a_shipped_network_carries_the_start_of_its_recipe(form):
    recipe, carried = (
        RECIPES[form],
        arrays(SHIPPED / f"{form}.npz")["recipe"],
    )
    assert recipe.made(carried)
    assert not recipe._replace(rounds=(recipe.rounds[0]._replace(steps=1),)).made(carried)
