import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gos_engine import Game, load
from gos_engine.cli.arena.markdown import table
from tests.ctrl_c import pressed_once_there_is
from tests.players.llm.mock_server import MockServer, Response
from tests.players.llm.wire_formats import completion

ARENA = [sys.executable, "-m", "gos_engine", "arena"]
# No key or proxy from outside may take part.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.upper().endswith(("_KEY", "_PROXY"))
}


AGENTS = """
import time

class Raises:
    def choose(self, game): raise ValueError("a | <b>$x^$")

class Hangs:
    def choose(self, game): print("Hmm"); time.sleep(100)

class Cheats:
    def choose(self, game): return (9, 9)
"""


def arena(*arguments, cwd=None, **variables):
    command = [*ARENA, *arguments]
    env = ENVIRONMENT | variables
    return subprocess.run(command, capture_output=True, text=True, env=env, cwd=cwd)


def test_json_is_alone_on_standard_output():
    done = arena("easy", "random", "--size", "3x2x2", "--games", "3", "--komi", "0.5", "--json")
    summary = json.loads(done.stdout)
    assert (summary["shape"], summary["games"]) == ([3, 2, 2], 3)
    assert [player["name"] for player in summary["players"]] == ["Easy", "Random"]
    assert sum(player["wins"] for player in summary["players"]) == 3
    assert done.stderr.count("Game ") == 3


def test_a_match_on_a_crystal_keeps_its_rules_and_reports_its_captures(tmp_path):
    match = ["step2", "random", "--dimension", "11", "--size", "19", "--crystal", "40"]
    match += ["--rules", "japanese", "--games", "2", "--save", str(tmp_path)]
    summary = json.loads(arena(*match, "--board-seed", "7", "--json").stdout)
    assert (summary["board_seed"], summary["rules"], summary["ko"]) == (7, "japanese", "simple")
    game = load(tmp_path / "game-0001")
    assert list(game.points()) == list(Game(11, 19, crystal=40, board_seed=7).points())
    assert summary["results"][0]["captures"] == sum(len(it.captured) for it in game.moves) > 0
    text = arena(*match, "--board-seed", "7").stdout
    assert "territory scoring" in text
    assert "Games with a capture: 2 of 2" in text
    assert "other settings (crystal)" in arena(*match, "--board-seed", "8").stderr


def test_a_models_bad_answers_forfeit():
    with MockServer() as server:
        done = arena(
            *("compatible:mock-go", "compatible:mock-babble", "--level", "easy"),
            *("--base-url", server.address("compatible"), "--size", "5"),
            *("--games", "1", "--max-moves", "4"),
        )
    sensible, babbling = done.stdout.split("mock-babble")
    assert "illegal or unreadable: 0.0% of 1 answers" in sensible
    assert "illegal or unreadable: 100.0% of 3 answers" in babbling
    assert "forfeited: 1" in babbling
    assert "B+F in 1 moves. 1-0. mock-babble gave no legal move" in done.stderr
    assert "95% interval" in sensible


def test_a_saved_run_keeps_its_komi_and_its_fallbacks_become_forfeits(tmp_path):
    saved = Path(__file__).parents[1] / "arena" / "fixtures" / "with-fallbacks"
    shutil.copytree(saved, tmp_path, dirs_exist_ok=True)
    with MockServer() as server:
        done = arena(
            *("openai:mock-babble", "step2", "--size", "5x5x2", "--unaided", "--level", "easy"),
            *("--games", "3", "--max-moves", "4", "--save", str(tmp_path), "--json"),
            OPENAI_BASE_URL=server.address("openai"),
            OPENAI_API_KEY="dummy",
        )
    summary = json.loads(done.stdout)
    assert (summary["komi"], len(server.requests)) == (3.5, 3)
    games = [(it["result"], it["moves"], it["winner"]) for it in summary["results"]]
    assert games == [("W+F", 0, 1), ("B+F", 1, 1), ("W+F", 0, 1)]
    assert summary["players"][0]["rating"]["elo"] is None
    for path in saved.rglob("*.json"):
        assert (tmp_path / path.relative_to(saved)).read_bytes() == path.read_bytes()


def test_a_fault_that_stops_a_run_does_not_cost_its_results():
    with MockServer() as server:
        server.script += [Response(200, completion("chat", "B2")), Response(402, {})]
        done = arena(
            *("compatible:mock-go", "random", "--base-url", server.address("compatible")),
            *("--unaided", "--size", "5", "--max-moves", "2", "--json"),
        )
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["games"], summary["complete"]) == (1, 1, False)
    assert "out of credit" in done.stderr


def test_agents_that_raise_hang_or_cheat_forfeit_and_the_rest_are_rated(tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    agents = [f"python:mine:{name}" for name in ("Raises", "Hangs", "Cheats")]
    options = ["--size", "3", "--games", "1", "--move-timeout", "2"]
    done = arena(*agents, "step1", *options, "--markdown", "a.md", "--plot", "a.svg", cwd=tmp_path)
    assert done.returncode == 0
    assert done.stderr.count("mine:Raises raised ValueError: a | <b>$x^$") == 3
    assert done.stderr.count("mine:Hangs did not move within 2 s") == 2
    assert done.stderr.count("mine:Cheats made an illegal move") == 1
    assert (tmp_path / "a.md").read_text() == done.stdout
    rows = [[it.strip() for it in line.split("|")[1:-1]] for line in done.stdout.splitlines()[4:8]]
    assert [(row[0], row[3], row[5]) for row in rows] == [
        ("Step 1", "3 of 3", ""),
        ("mine:Cheats", "2 of 3", "1"),
        ("mine:Hangs", "1 of 3", "2"),
        ("mine:Raises", "0 of 3", "3"),
    ]
    words = list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {"Step 1", "mine:Hangs"} <= set(words)


def test_a_name_stays_text_in_markdown():
    head, rule, row = table(["a_b", "_"], [["[x](http://y) | <i>\n*", "围棋"]]).splitlines()
    assert row == r"| \[x\](http:\//y) \| \<i\> \* | 围棋 |"
    assert head.split() == ["|", "a_b", "|", r"\_", "|"]
    assert len(head) == len(rule) == len(row) + 2  # each of those characters is two cells wide


def test_a_token_budget_stops_a_run_that_then_resumes_into_the_same_transcript(tmp_path):
    path = tmp_path / "match" / "said.jsonl"
    with MockServer() as server:
        match = ["compatible:mock-go", "random", "--base-url", server.address("compatible")]
        match += ["--level", "easy", "--size", "5", "--games", "8", "--max-moves", "2", "--json"]
        match += ["--transcript", str(path), "--save", str(tmp_path / "match")]
        stopped = arena(*match, "--token-budget", "1", "--jobs", "2")
        first = [json.loads(line) for line in path.read_text().splitlines()]
        resumed = json.loads(arena(*match).stdout)
    summary = json.loads(stopped.stdout)
    assert (stopped.returncode, summary["complete"], summary["games"]) == (0, False, len(first))
    assert 1 <= len(first) <= 2  # two may have asked at once
    assert "used up" in stopped.stderr
    assert (resumed["complete"], resumed["games"]) == (True, 8)
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert sorted(line["game"] for line in lines) == list(range(1, 9))
    assert all(line["prompt"] and line["reply"] and line["tokens"] for line in lines)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy", "nobody"], "nobody"),
        (["easy"], "from 2"),
        (["easy", "easy", "--plot", "ratings.py"], ".png"),
        (["easy", "easy", "--markdown", "nowhere/ratings.md"], "no folder"),
        (["easy", "easy", "--size", "nine"], "--size"),
        (["easy", "easy", "--games", "0"], "--games"),
        (["easy", "gtp:gnugo", "--dimension", "3"], "2-D"),
    ],
)
def test_a_mistake_is_one_line(arguments, cause):
    done = arena(*arguments)
    assert done.returncode
    (line,) = done.stderr.splitlines()
    assert cause in line


def test_a_killed_match_leaves_no_hung_agent(tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    command = [*ARENA, "python:mine:Hangs", "random", "--size", "3"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as running:
        assert running.stderr.readline() == "Hmm\n"
        running.kill()
        # The agent shares this pipe, so it closes only when that has ended too.
        assert running.communicate(timeout=30)[1] == ""


def interruptible(key, *arguments, cwd=None):
    program = f"{pressed_once_there_is(key)}\nfrom gos_engine.cli import main\nmain()"
    command = [sys.executable, "-c", program, "arena", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=cwd)


def test_ctrl_c_does_not_wait_for_the_games_in_hand(tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    match, key = ["python:mine:Hangs", "random", "--size", "3", "--jobs", "2"], tmp_path / "key"
    with interruptible(key, *match, cwd=tmp_path) as running:
        assert running.stderr.readline().startswith("Hmm")
        key.touch()
        running.communicate(timeout=30)
    assert running.returncode == 130


@pytest.mark.parametrize("stop", ["Ctrl+C", "kill"])
def test_a_stopped_match_leaves_no_worker_and_resumes(tmp_path, stop):
    match, key = ["random", "random", "--size", "4", "--save", str(tmp_path)], tmp_path / "key"
    with interruptible(key, *match, "--games", "5000", "--jobs", "2") as running:
        assert running.stderr.readline().startswith("Game ")
        running.kill() if stop == "kill" else key.touch()
        # Workers share this pipe, so it closes only when they have all ended.
        _, rest = running.communicate(timeout=60)
    assert "Traceback" not in rest
    assert ("again to resume" in rest) == (stop == "Ctrl+C")
    games = len(list(tmp_path.glob("game-*"))) + 2
    assert json.loads(arena(*match, "--games", str(games), "--json").stdout)["games"] == games
