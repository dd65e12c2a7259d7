import errno
import json
import os
import shutil

import pytest

from gos_engine import Game, GosError, load, save
from gos_engine.record.game import cursor_of
from gos_engine.storage.folder import GameFolder
from gos_engine.storage.games import read_game
from gos_engine.storage.names import checked_name, free_name
from gos_engine.storage.positions import read_position
from tests.storage.trees import FIXTURES, account, codes, from_sgf

pytestmark = pytest.mark.filterwarnings("ignore:.*rules.clock")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES / "format-1", tmp_path / "game")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def refusal(function, *arguments):
    with pytest.raises(GosError) as caught:
        function(*arguments)
    return caught.value


def test_format_1_opens_and_is_written_back_the_same(folder, tmp_path):
    game = load(folder / "config.json")
    assert (game.shape, len(game.moves), str(game.outcome)) == ((3, 4), 7, "B+11.5")
    save(game, tmp_path / "copy")
    old, new = contents(FIXTURES / "format-1"), contents(tmp_path / "copy")
    assert json.loads(new.pop("config.json")) == json.loads(old.pop("config.json"))
    assert new == old


@pytest.mark.parametrize("dimension", range(12))
@pytest.mark.parametrize("size", [3, 5, 7, 9, 11, 13, 15, 17, 19])
def test_every_board_plays_saves_reopens_and_scores(dimension, size, tmp_path):
    game = Game(dimension, size)
    save(game, tmp_path)
    length = 1
    for _ in range(dimension):
        length = size * length + size + 1
    if size**dimension <= 1 << 22:
        assert (tmp_path / "GOs.json").stat().st_size == length
    else:
        assert json.loads((tmp_path / "GOs.json").read_bytes())["format"] == "sparse"
    if dimension:
        game.play((1,) * dimension)
    game.pass_turn()
    game.pass_turn()
    save(game, tmp_path)
    back = load(tmp_path)
    assert (back.moves, back.outcome) == (game.moves, game.outcome)
    assert (back.score().black, back.score().white) == (size**dimension if dimension else 0, 0)
    assert dict(read_position(tmp_path).position.stones) == dict(game.stones)


@pytest.mark.parametrize(
    "name", ["", " ", "a/b", "a\\b", "..", "<b>x</b>", "CON", "nul.txt", "com1", "a\0", "棋" * 70]
)
def test_bad_names(name):
    assert refusal(checked_name, name).code.startswith("name_")


def test_good_names(tmp_path):
    assert [checked_name(name) for name in (" 围棋 1 ", "Console")] == ["围棋 1", "Console"]
    (tmp_path / "Game1").mkdir()
    assert free_name(tmp_path) == "Game2"


@pytest.mark.parametrize("name", ["", "config.json", "history.json", "GOs.json"])
def test_a_game_is_never_overwritten(folder, name):
    before = contents(folder)
    assert refusal(save, Game(), folder / name).code == "already_exists"
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("number", "code"), [(errno.ENOSPC, "disk_full"), (errno.EROFS, "no_permission")]
)
def test_a_failing_disk_loses_nothing(folder, tmp_path, monkeypatch, number, code):
    def fail(_):
        raise OSError(number, os.strerror(number))

    game, before = load(folder), contents(folder)
    game.undo()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert refusal(save, game, folder).code == code
        assert refusal(save, game, tmp_path / "new").code == code
    assert contents(folder) == before
    for path in (folder, tmp_path / "new"):
        save(game, path)
        assert account(cursor_of(load(path)).kifu) == account(cursor_of(game).kifu)


@pytest.mark.parametrize("name", ["config.json", "history.json"])
def test_a_truncated_file_is_refused_untouched_and_leaves_the_position(folder, name):
    whole = (folder / name).read_bytes()
    for length in range(0, len(whole) - 2, 23):
        (folder / name).write_bytes(whole[:length])
        before = contents(folder)
        assert name in str(refusal(load, folder))
        assert len(read_position(folder).position.stones) == 3
        assert contents(folder) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("config.json", b'"format": 1', b'"format": 4', "has format 4"),
        ("config.json", b'"format": 1', b'"format": 2', 'has the rule "clock"'),
        ("config.json", b'"area"', b'"stones"', '"rules.scoring" cannot be "stones"'),
        ("config.json", b"0.5", b"null", '"komi" cannot be null'),
        ("history.json", b"}\n]", b"},\n]", "Line 13 of"),
        ("config.json", b"0.5", b'"lots"', '"komi" cannot be "lots"'),
        ("history.json", b'"coordinates":[1,0]', b'"coordinates":[0,1]', "3: 0,1 is occupied"),
        ("history.json", b'"coordinates":[1,0]', b'"coordinates":[9,0]', "off the board"),
        ("history.json", b'{"step":2', b'<<<<<<< HEAD\n{"step":2', "Line 3"),
    ],
)
def test_a_bad_edit_is_explained_and_left_alone(folder, name, old, new, message):
    edit(folder / name, old, new)
    before = contents(folder)
    assert message in str(refusal(load, folder))
    assert contents(folder) == before


def test_a_lost_record_is_noticed_and_the_board_kept(folder):
    edit(folder / "history.json", b'{"step":6,"type":"setup","comment":"A note."},', b"")
    edit(folder / "history.json", b'"white":[[0,3]]', b'"white":[[0,3],[2,0]]')
    before = contents(folder)
    assert codes(read_game(folder)[1]) == ["ignored_key", "step_mismatch"]
    assert contents(folder) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_reformatted_folder_opens_the_same(folder, encoding):
    expected = account(cursor_of(load(folder)).kifu)
    for path in folder.iterdir():
        text = json.dumps(json.loads(path.read_bytes()), indent=4, sort_keys=True)
        path.write_text(text, encoding, newline="\r\n")
    assert account(cursor_of(load(folder)).kifu) == expected


def test_values_as_people_type_them(folder):
    expected = account(cursor_of(load(folder)).kifu)
    edit(folder / "config.json", b'"simple"', b'" Simple"')
    edit(folder / "history.json", b'"play","player":-1', b'"PLAY","comment":null,"player":"-1"')
    assert account(cursor_of(load(folder)).kifu) == expected


def test_a_missing_or_stale_board_is_rebuilt(folder):
    before = contents(folder)
    for spoil in (lambda path: path.write_text("[]"), lambda path: path.unlink()):
        spoil(folder / "GOs.json")
        load(folder)
        assert contents(folder) == before


def test_there_is_one_writer(folder):
    first, game = GameFolder(folder), load(folder)
    first.lock()
    assert load(folder).moves == game.moves
    assert refusal(save, game, folder).code == "locked"
    first.unlock()
    other = load(folder)
    other.undo()
    save(other, folder)
    assert refusal(save, game, folder).code == "changed_outside"


def test_variations_of_any_depth_stay_readable_json(tmp_path):
    kifu, _ = from_sgf("(;SZ[9]" + "(;B[aa])(;W[]" * 2000 + ")" * 2001)
    writer = GameFolder(tmp_path)
    writer.create(kifu)
    writer.unlock()
    assert account(read_game(tmp_path)[0]) == account(kifu)
