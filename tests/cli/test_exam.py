import json
import subprocess
import sys

from tests.cli.test_arena import ENVIRONMENT
from tests.players.llm.mock_server import MockServer
from tests.players.llm.wire_formats import TOKENS


def exam(*arguments):
    command = [sys.executable, "-m", "gos_engine", "exam", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)


def test_the_shares_add_up_in_both_forms(tmp_path):
    sitting = ["easy", "--puzzles", "20", "--save", str(tmp_path)]
    summary = json.loads(exam(*sitting, "--json").stdout)
    solved = sum(it["verdict"] == "solved" for it in summary["answers"])
    assert (summary["puzzles"], summary["solved"], summary["complete"]) == (20, solved, True)
    for groups in (summary["by_dimension"], summary["by_difficulty"], summary["by_goal"]):
        assert sum(it["solved"] for it in groups) == solved
        assert sum(it["puzzles"] for it in groups) == 20
        assert all(
            a <= it["solved"] / it["puzzles"] <= b for it in groups for a, b in [it["interval"]]
        )
    text, flat = exam(*sitting).stdout, summary["by_dimension"][0]
    assert text.startswith(f"Easy solved {solved} of 20 shipped puzzles")
    assert f"| 2-D | {flat['solved']} of {flat['puzzles']} |" in " ".join(text.split())


def test_a_budget_stops_a_models_exam_and_each_line_names_its_puzzle(tmp_path):
    path = tmp_path / "said.jsonl"
    with MockServer() as server:
        sitting = ["compatible:mock-babble", "--base-url", server.address("compatible")]
        done = exam(
            *sitting, "--transcript", str(path), "--json", "--token-budget", str(3 * TOKENS)
        )
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["complete"], summary["invalid"]) == (0, False, 1)
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert [line["puzzle"] for line in lines] == [summary["answers"][0]["puzzle"]] * 3
    assert "used up" in done.stderr


def test_a_person_is_sent_to_the_puzzles():
    done = exam("human")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "gos puzzle" in done.stderr
