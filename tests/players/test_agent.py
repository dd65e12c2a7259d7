"""`python:MODULE:NAME`."""

import asyncio
import pickle

import pytest

from gos_engine import GosError
from gos_engine.players.protocol import Forfeit, prepare
from gos_engine.players.roster import Options, player_for, refusal
from gos_engine.players.spec import Unknown, parse_player, seat_of, spec_of
from gos_engine.record.game import Game, cursor_of
from gos_engine.record.header import Seat
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, make_rules, make_topology

AGENTS = """
import os, pathlib, time
import numpy

pathlib.Path("imported").touch()

class First:
    def choose(self, game):
        print("= thinking aloud\\n")
        point = next(iter(game.legal_moves()), None)
        game.play(point)
        return numpy.array(point)

class ByKomi:
    def choose(self, game):
        return [
            lambda: None,
            lambda: 1 / 0,
            lambda: time.sleep(60),
            lambda: (1, 1),
            lambda: (9, 9),
            lambda: "B2",
            lambda: os._exit(3),
        ][int(game.komi)]()

instance, text = First(), "no agent"

def factory():
    return First()
"""


@pytest.fixture(autouse=True)
def in_a_researchers_folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(AGENTS)
    monkeypatch.chdir(tmp_path)


def turns(name, *positions, timeout=60):
    """The point or the fault of each turn."""

    async def play(player):
        results = []
        for position in positions:
            try:
                await prepare(player, position.rules)
                results.append((await player.choose(position.copy())).point)
            except GosError as fault:
                results.append(fault)
        await player.close()
        return results

    spec = parse_player(f"python:{name}")
    return asyncio.run(play(player_for(spec, Options(move_timeout=timeout))))


def with_komi(komi):
    position = Position(Rules.box((3, 3), komi))
    position.play((1, 1))
    return position


@pytest.mark.parametrize("name", ["First", "instance", "factory"])
def test_an_agent_sees_the_whole_game_on_any_board(name):
    crystal = Position(make_rules(make_topology(11, 19, 40, 1), scoring="japanese"))
    crystal.play(next(crystal.legal_moves()))
    positions = [cursor_of(Game(2, 9, handicap=2)).position, crystal]
    assert turns(f"mine:{name}", *positions) == [next(it.legal_moves()) for it in positions]


def test_each_fault_is_a_forfeit_that_names_its_cause_and_the_agent_plays_on():
    *faults, last = turns("mine:ByKomi", *map(with_komi, [1, 2, 3, 4, 5, 6, 0]), timeout=2)
    causes = ["raised ZeroDivisionError", "within 2 s", "occupied", "off the board", "'B2'"]
    for fault, cause in zip(faults, [*causes, "exit status 3"], strict=True):
        assert isinstance(fault, Forfeit)
        assert str(fault).startswith("mine:ByKomi ")
        assert cause in str(pickle.loads(pickle.dumps(fault)))
    assert last is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [("theirs:First", "No module named"), ("mine:Frist", "Frist"), ("mine:text", "choose(game)")],
)
def test_an_agent_that_cannot_be_loaded_is_no_forfeit(name, cause, capfd):
    [fault] = turns(name, with_komi(0))
    assert (type(fault), fault.code) == (GosError, "agent_not_loaded")
    assert cause in str(fault)
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.parametrize(
    "seat",
    [
        seat_of(parse_player("python:mine:First")),
        Seat("", "python:mine:First"),
        Seat("", " Python:mine:First"),
    ],
)
def test_a_saved_game_loads_no_agent(seat, tmp_path):
    spec = spec_of(seat)
    assert spec == Unknown(seat)
    assert refusal(spec, Rules.box((3, 3), 0), Options()).code == "agent_not_named"
    with pytest.raises(GosError, match="never loads"):
        player_for(spec, Options())
    assert not (tmp_path / "imported").exists()
