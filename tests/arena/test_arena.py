import dataclasses
import json

import pytest

from gos_engine import load
from gos_engine.arena.game import Conduct, GameReport, Terms
from gos_engine.arena.match import run_matches
from gos_engine.arena.standing import standing, wilson_interval
from gos_engine.players.roster import Options
from gos_engine.players.spec import parse_player
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import Rules
from tests.outside import require_gnugo
from tests.players.fake_gtp_engine import command_line


def terms(first="random", second="random", *others, shape=(3, 3), komi=0.5, **changes):
    sides = tuple(map(parse_player, (first, second, *others)))
    return dataclasses.replace(Terms(sides, Rules.box(shape, komi), 60, 1, Options()), **changes)


def outcomes(reports):
    return [(report.number, report.result, report.moves) for report in reports]


def fault(*arguments, **options):
    with pytest.raises(GosError) as caught:
        run_matches(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def test_a_standing_counts_draws_as_half_and_rates_a_model():
    conduct = Conduct(turns=10, seconds=5, answers=16, bad_answers=8, fallbacks=2), Conduct(10)
    reports = [
        GameReport(number, black, winner, "", "count", 20, 0, ("model", "other"), conduct)
        for number, black, winner in [(1, 0, 0), (2, 1, 0), (3, 0, None), (4, 1, 1)]
    ]
    model, other = standing(reports, 0), standing(reports, 1)
    assert (model.wins_as_black, model.wins_as_white, model.win_rate) == (1, 1, 0.625)
    assert (model.illegal_answer_rate, model.fallback_rate) == (0.5, 0.2)
    assert (other.wins, other.illegal_answer_rate, other.fallback_rate) == (1, None, None)


def test_colours_alternate_and_saved_games_agree_with_their_reports(tmp_path):
    reports = run_matches(terms("easy", "random"), 4, folder=tmp_path)
    assert [report.black for report in reports] == [0, 1, 0, 1]
    for report in reports:
        folder = tmp_path / f"game-000{report.number}"
        game, history = load(folder), json.loads((folder / "history.json").read_text())
        assert (str(game.outcome), len(game.moves)) == (report.result, report.moves)
        assert history[0]["by"]["name"] == ["Easy", "Random"][report.black]
        assert report.winner == (report.black if report.result[0] == "B" else 1 - report.black)


def test_a_seed_fixes_the_games_whatever_the_number_of_processes():
    alone = outcomes(run_matches(terms(), 4))
    assert outcomes(run_matches(terms(), 4, jobs=2)) == alone
    assert outcomes(run_matches(terms(seed=2), 4)) != alone


def test_an_interrupted_match_resumes_without_replaying(tmp_path):
    def interrupt(report):
        if report.number == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_matches(terms(), 4, folder=tmp_path, on_game=interrupt)
    (tmp_path / ".game-0003.tmp").mkdir()
    (tmp_path / ".game-0003.tmp" / "config.json").write_text("{")
    first = (tmp_path / "game-0001" / "report.json").read_bytes()
    assert outcomes(run_matches(terms(), 4, folder=tmp_path)) == outcomes(run_matches(terms(), 4))
    assert (tmp_path / "game-0001" / "report.json").read_bytes() == first


def test_a_folder_holds_one_match(tmp_path):
    def start_another(_):
        assert fault(terms(), 1, folder=tmp_path).code == "arena_running"

    run_matches(terms(), 1, folder=tmp_path, on_game=start_another)
    assert fault(terms(komi=2.5), 2, folder=tmp_path).details["settings"] == "komi"
    (tmp_path / "game-0001" / "report.json").write_text('{"number": 1}')
    assert fault(terms(), 2, folder=tmp_path).code == "arena_damaged"


def test_the_move_limit_ends_a_game_on_a_huge_board():
    (report,) = run_matches(terms(shape=(19,) * 11, max_moves=6), 1)
    assert (report.ending, report.moves, report.result) == ("move_limit", 6, "W+0.5")


def test_dead_stones_are_removed_before_the_count(tmp_path):
    # Black walls off five columns, and White leaves a stone in Black's corner.
    black = command_line(tmp_path / "b", *(f"E{row}" for row in range(1, 8)), "B2", "B6", "pass")
    white = command_line(tmp_path / "w", *(f"F{row}" for row in range(1, 8)), "A1", "pass")
    (report,) = run_matches(terms(f"gtp:{black}", f"gtp:{white}", shape=(7, 7)), 1)
    assert report.winner == 0
    assert report.dead_stones >= 1


@pytest.mark.parametrize(("rows", "unsettled"), [(7, False), (5, True)])
def test_a_count_with_an_open_border_is_reported_as_unsure(tmp_path, rows, unsettled):
    black, white = (
        "gtp:" + command_line(tmp_path / wall, *(f"{wall}{n + 1}" for n in range(rows)), "pass")
        for wall in "DE"
    )
    (report,) = run_matches(terms(black, white, shape=(7, 7)), 1)
    assert (report.ending, report.unsettled) == ("count", unsettled)


def test_an_illegal_move_forfeits_and_the_command_is_not_saved(tmp_path):
    cheat = "gtp:" + command_line(tmp_path / "secret-{seed}", "Z9")
    reports = run_matches(terms(cheat), 2, folder=tmp_path / "match")
    assert [report.result for report in reports] == ["W+F", "B+F"]
    assert standing(reports, 0).forfeits == 2
    assert len(list(tmp_path.glob("secret-*"))) == 2  # a seed for each game
    assert not any("secret" in path.read_text() for path in tmp_path.glob("match/**/*.json"))


def test_a_fault_in_a_worker_stops_the_match_with_its_message():
    assert fault(terms("python:no_such_agent:Agent"), 4, jobs=2).code == "agent_not_loaded"


def test_an_agent_is_loaded_once_for_all_its_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(
        "import os\nclass Passes:\n"
        "    def choose(self, game): open(f'{os.getpid()}.pid', 'w').close()"
    )
    assert len(run_matches(terms("python:mine:Passes", "step1", "random"), 2)) == 6
    assert len(list(tmp_path.glob("*.pid"))) == 1


def test_a_player_who_cannot_play_is_refused_before_anyone_plays(tmp_path):
    entered = terms("random", "random", "gtp:no-such-go-engine")
    assert fault(entered, 4, folder=tmp_path).code == "gtp_missing"
    assert not list(tmp_path.iterdir())


def test_every_pair_meets_round_by_round_and_a_newcomer_replays_nothing(tmp_path):
    heard = []
    three = run_matches(
        terms("random", "random", "step1"), 2, folder=tmp_path, on_game=heard.append
    )
    assert [(it.number, it.pair) for it in heard] == [
        (number, pair) for number in (1, 2) for pair in [(0, 1), (0, 2), (1, 2)]
    ]
    assert outcomes(three[2:4]) != outcomes(three[4:6])  # each pair has its own seeds
    four = run_matches(terms("random", "random", "step1", "step2"), 2, folder=tmp_path)
    assert [it for it in four if 3 not in it.pair] == three  # to the microsecond
    assert len(list(tmp_path.glob("match-*/game-*"))) == len(four) == 12


def test_a_folder_from_before_rule_sets_resumes(tmp_path):
    run_matches(terms("easy", "random"), 1, folder=tmp_path)
    old = {"players": ["builtin", "Random"], "size": [3, 3], "komi": 0.5, "ko": "superko"}
    old |= {"max-moves": 60, "seed": 1, "level": "easy", "seconds": 3.0, "threads": 1}
    (tmp_path / "arena.json").write_text(json.dumps(old | {"unaided": False, "base-url": None}))
    path = tmp_path / "game-0001" / "report.json"
    report = json.loads(path.read_text())
    del report["captures"], report["fault"], report["pair"]
    path.write_text(json.dumps(report))
    first, second = run_matches(terms("easy", "random"), 2, folder=tmp_path)
    assert first.captures is None
    assert second.captures is not None


def test_a_person_cannot_enter():
    assert fault(terms("human"), 1).code == "arena_human"


@pytest.mark.parametrize(
    ("sides", "moved"),
    [
        (("openai:a", "compatible:b"), [False, True]),
        (("ollama:a", "compatible:b"), [False, True]),
        (("ollama:a", "gemini:b"), [True, False]),
        (("openai:a", "openai:b"), [True, True]),
        (("openai:a", "openai:b", "compatible:c"), [False, False, True]),
    ],
)
def test_the_base_url_goes_to_the_model_that_needs_it(sides, moved):
    match = terms(*sides, options=Options(base_url="http://127.0.0.1:1/v1"))
    assert [match.options_for(at).base_url is not None for at in range(len(sides))] == moved


def test_gnu_go_beats_random_play_with_either_colour():
    require_gnugo()
    gnu_go = "gtp:gnugo --level 1 --seed {seed}"
    reports = run_matches(terms("random", gnu_go, shape=(7, 7), max_moves=200), 2)
    assert [(report.winner, report.names[1]) for report in reports] == [(1, "GNU Go")] * 2
