import json

from gos_engine.players.roster import Options
from gos_engine.rules.rules import Rules
from gos_engine.session.seating import Staff
from tests.cli.test_play import gos, moves
from tests.outside import require_katago


def white(folder):
    return json.loads((folder / "config.json").read_text())["players"]["white"]["name"]


def test_without_katago_the_terminal_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for run in (gos("katago", "status"), gos("play", tmp_path / "Game", "--level", "pro")):
        assert run.returncode == 1 and '"gos katago install" fetches it' in run.stderr
    assert not (tmp_path / "Game").exists()


def test_pro_takes_a_saved_games_seat_only_where_it_can_play(monkeypatch, tmp_path):
    for name, path in zip(("GOS_KATAGO", "GOS_KATAGO_MODEL"), require_katago(), strict=True):
        monkeypatch.setenv(name, str(path))
    flat, cube = tmp_path / "flat", tmp_path / "cube"
    gos("play", flat, "--level", "easy")
    assert len(moves(gos("play", flat, "--level", "pro", "--seconds", 0.1, typed="E5\n"))) == 2
    assert white(flat) == "KataGo"
    gos("play", cube, "--level", "easy", "--dimension", 3)
    assert "the strongest here is Master" in gos("play", cube, "--level", "pro").stderr
    assert white(cube) == "Easy"


def test_only_those_who_ask_for_it_get_katago_as_their_analyst(monkeypatch):
    program, _ = require_katago()
    rules = Rules.box((9, 9), 7)

    def katago_serves():
        staffs = {it: Staff(Options(analyst=it)) for it in ("auto", "builtin", "katago")}
        staffs["default"] = Staff(Options())
        return [it for it, staff in staffs.items() if staff.counter(rules).name == "KataGo"]

    monkeypatch.setenv("PATH", str(program.parent))
    assert katago_serves() == ["katago"]
    assert Staff(Options(analyst="auto")).lacks_katago(rules)
    monkeypatch.setenv("GOS_KATAGO_HOME", str(program.parents[2]))
    assert katago_serves() == ["auto", "katago"]
    assert not Staff(Options(analyst="auto")).lacks_katago(rules)
