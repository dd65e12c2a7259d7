import contextlib
import itertools
import json
import random
import sys
import threading

import pytest

from gos_engine import load
from tests.server.client import Client, Refused


@pytest.mark.parametrize(("dimension", "size"), [(3, 19), (11, 19)])
def test_no_acknowledged_move_is_lost_when_the_engine_is_killed(tmp_path, dimension, size):
    rng = random.Random(dimension)
    # Even coordinates, so that no stone touches another and every move is legal.
    fresh = itertools.product(range(0, size, 2), repeat=dimension)
    folder, saved = tmp_path / "Game", []
    for _ in range(4):
        with Client() as client:
            if saved:
                client.call("open", path=str(folder))
            else:
                client.create(tmp_path, dimension=dimension, size=size)
            assert (client.points, client.status["readOnly"]) == (saved, None)
            client.play(next(fresh))
            acknowledged = client.points
            threading.Timer(rng.uniform(0.01, 0.15), client.process.kill).start()
            with contextlib.suppress(EOFError, ValueError, OSError):
                for point in itertools.islice(fresh, 200):
                    client.play(point)
                    acknowledged.append(point)
            client.process.wait()
        saved = [move.point for move in load(folder).moves]
        assert saved[: len(acknowledged)] == acknowledged
        assert len(saved) <= len(acknowledged) + 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_move_that_cannot_be_written_is_taken_back(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    with Client(f"import sys; sys.dont_write_bytecode = True\n{limit}") as client:
        folder = client.create(tmp_path)
        with pytest.raises(Refused, match=r"taken back.*history\.json"):
            client.play(*itertools.product(range(0, 9, 2), repeat=2))
        assert client.points == [move.point for move in load(folder).moves] != []
        assert client.stones == load(folder).stones
        client.act("undo")
        client.play((1, 1))
    assert sorted(path.name for path in folder.iterdir()) == [
        "GOs.json",
        "config.json",
        "history.json",
    ]


def test_a_history_changed_from_outside_is_read_again_not_overwritten(client, tmp_path):
    history = client.create(tmp_path) / "history.json"
    client.play((0, 0), (1, 1))
    history.write_text(json.dumps(json.loads(history.read_text())[:1]))
    with pytest.raises(Refused, match="changed by another program"):
        client.play((2, 2))
    assert client.points == [(0, 0)]

    history.write_text('[{"step":1,')
    with pytest.raises(Refused, match="cut short"):
        client.play((2, 2))
    assert (client.points, history.read_text()) == ([(0, 0)], '[{"step":1,')


def test_a_second_engine_reads_only_until_the_first_lets_go(client, tmp_path):
    folder = client.create(tmp_path)
    with Client() as second:
        second.call("open", path=str(folder))
        with pytest.raises(Refused, match="open in another window"):
            second.play((5, 5))
        client.play((0, 0))
        client.act("close")
        second.until(lambda: second.status["readOnly"] is None)
        second.play((5, 5))
        assert second.points == [(0, 0), (5, 5)]


def test_a_costly_board_file_is_written_by_the_time_the_engine_ends(tmp_path):
    with Client() as client:
        folder = client.create(tmp_path, dimension=4, size=19)
        client.play((1, 2, 3, 4))
    assert json.loads((folder / "GOs.json").read_text())[1][2][3][4] == 1


def test_an_sgf_file_changes_only_when_stored_and_keeps_its_other_games(client, tmp_path):
    path, backup = tmp_path / "two.sgf", tmp_path / "backup"
    path.write_text(original := "(;SZ[9];B[aa])(;SZ[5]PB[Second];B[bb])")
    client.call("open", path=str(path))
    client.act("select", index=1)
    client.play((3, 3))
    client.act("store", path=str(backup))
    assert path.read_text() == original

    client.call(
        "open",
        path=str(path),
        backup=str(backup),
        digest=client.status["document"]["digest"],
        index=1,
    )
    assert client.points == [(1, 1), (3, 3)]
    client.act("store", path=str(path))
    assert all(move in path.read_text() for move in ("B[aa]", "B[bb]", "W[dd]"))

    path.write_text(original)
    with pytest.raises(Refused, match="changed by another program"):
        client.act("store", path=str(path))
