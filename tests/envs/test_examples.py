import os
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.local_ray import run_on_ray
from tests.outside import require_modules

require_modules("torch")

import torch  # noqa: E402

from examples import baseline  # noqa: E402
from gos_engine import Game, opponent  # noqa: E402
from gos_engine.envs import BatchedGo  # noqa: E402

pytestmark = pytest.mark.usefixtures("one_torch_thread")

EXAMPLES = Path(baseline.__file__).parent
SMALL = {"board_size": 3}
BOARDS = [
    {"board_size": 5},
    {"board_size": [3, 3, 2]},
    {"board_size": 4, "wrap": True},
    {"board_size": 19, "dimension": 11, "crystal": 40, "board_seed": 2},
    {"board_size": 1, "dimension": 0},
]


def new_game(board, **rules):
    return Game(**{name.replace("board_size", "size"): it for name, it in board.items()}, **rules)


def move(game, point):
    game.pass_turn() if point is None else game.play(point)


def learnt(checkpoint, rounds, board=SMALL, seed=0):
    learner = baseline.Learner(board, seed, checkpoint)
    for _ in range(rounds):
        learner.learn()
    return learner


def weights(learner):
    return torch.nn.utils.parameters_to_vector(learner.average.parameters()).tolist()


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_learner_and_its_agent_see_what_the_rules_do(board, tmp_path):
    envs, game = BatchedGo(1, **board, ko="superko"), new_game(board, komi=0)
    learner, points = learnt(tmp_path / "run.pt", 0, board), list(game.points())
    learner.save()
    graph, agent, shown = learner.graph, baseline.Agent(learner.checkpoint), []
    agent.network.register_forward_pre_hook(lambda _, inputs: shown.append(inputs))
    (observations, masks), action, rng = envs.reset(), 0, np.random.default_rng(0)
    while game.outcome is None:
        stones = baseline.stones_of(observations)
        kinds, legal = graph.see(stones, masks, np.array([action == len(points)]))
        for point in game.stones:
            liberties = min(len(game.group(point).liberties), baseline.LIBERTIES)
            assert kinds[0, points.index(point)] % baseline.LIBERTIES == liberties - 1
        if game.stones:
            score = game.score()
            assert graph.owners(stones).sum() * game.to_move == score.black - score.white
        agent.choose(game)
        assert shown[-1][0].adjacency.equal(graph.adjacency)
        assert shown[-1][1].equal(kinds) and shown[-1][2].equal(legal)
        action = (rng.random(masks.shape) + masks).argmax()
        move(game, [*points, None][action])
        observations, masks, *_ = envs.step([action])


def test_it_learns_to_beat_random_play_and_takes_that_to_another_board(tmp_path):
    def wins(board):
        agent, won = baseline.Agent(tmp_path / "run.pt"), 0
        for seed in range(20):
            game, own, other = new_game(board), (-1) ** seed, opponent("random", seed)
            while game.outcome is None:
                move(game, (agent if game.to_move == own else other).choose(game))
            won += game.outcome.winner == own
        return won

    learnt(tmp_path / "run.pt", 0, {"board_size": 4}).save()
    before = wins(BOARDS[0])
    learnt(tmp_path / "run.pt", 12, {"board_size": 4})
    assert before < 14 < 17 < wins(BOARDS[0])


def test_a_seed_repeats_a_run_even_if_it_is_resumed(tmp_path):
    learnt(tmp_path / "resumed.pt", 1)
    resumed, whole = learnt(tmp_path / "resumed.pt", 1), learnt(tmp_path / "whole.pt", 2)
    assert resumed.games == 2 * baseline.GAMES
    assert weights(resumed) == weights(whole) != weights(learnt(tmp_path / "other.pt", 2, seed=1))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--size 4", "run.pt is of .*3.* with the seed 0"),
        ("--size 3 --seed 1", "run.pt is of .*3.* with the seed 0"),
        ("--checkpoint notes.txt", "notes.txt is not a checkpoint"),
        ("--checkpoint other.pt", "other.pt is not a checkpoint"),
        ("--checkpoint nowhere/run.pt", "No such file.*nowhere"),
        ("--size 26", "25"),
        ("--size 7 --dimension 4", "up to 1,400 points"),
        ("--minutes nan", "--minutes must be"),
        ("--lots 0", "--lots must be"),
    ],
)
def test_a_bad_command_is_refused_and_spoils_no_file(
    arguments, said, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    learnt("run.pt", 0).save()
    Path("notes.txt").write_text("hello", "utf-8")
    torch.save({"average": {"weight": torch.zeros(2)}}, "other.pt")
    files = {it: it.read_bytes() for it in tmp_path.iterdir()}
    monkeypatch.setattr(sys, "argv", ["baseline", "--checkpoint=run.pt", *arguments.split()])
    with pytest.raises(SystemExit) as stop:
        baseline.main()
    assert re.search(said, f"{stop.value} {capsys.readouterr().err}")
    assert {it: it.read_bytes() for it in tmp_path.iterdir()} == files


def test_the_command_learns_on_ray_as_it_does_alone_and_ends_in_the_arena(tmp_path):
    options = "--size 9 --dimension 5 --crystal 16 --board-seed 3 --minutes 1e-9 --lots 2"
    options += " --games 2 --against step1 --checkpoint"
    printed = run_on_ray(EXAMPLES / "baseline.py", *options.split(), tmp_path / "ray.pt")
    assert re.search(r"9\^5.*board seed 3(.|\n)*baseline:Agent: \d of 2 won", printed)
    assert "forfeit" not in printed

    board = {"board_size": 9, "dimension": 5, "crystal": 16, "board_seed": 3}
    alone = learnt(tmp_path / "alone.pt", 0, board)
    alone.learn(lots=2)
    assert weights(learnt(tmp_path / "ray.pt", 0, board)) == weights(alone)


def test_a_short_form_of_the_notebook_draws_trains_and_rates(tmp_path, monkeypatch):
    require_modules("nbclient", "ipykernel")
    import nbclient
    import nbformat

    notebook = nbformat.read(EXAMPLES / "baseline.ipynb", 4)
    (settings,) = (it for it in notebook.cells if "parameters" in it.metadata.get("tags", ()))
    settings.source += "\nMINUTES, GAMES, AGAINST = 1e-9, 2, ['step1', 'easy']"
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [EXAMPLES, EXAMPLES.parent])))
    for name in "IPYTHONDIR", "JUPYTER_DATA_DIR":  # or the user's own kernel might run it
        monkeypatch.setenv(name, str(tmp_path / name))
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [it for cell in notebook.cells for it in cell.get("outputs", ())]
    results = [it.data for it in outputs if it.output_type == "execute_result"]
    assert sum("image/svg+xml" in it for it in results) == 6
    assert re.search(r"\| baseline:Agent .* of 4 ", results[-1]["text/markdown"])
    assert "Forfeits" not in results[-1]["text/markdown"]
