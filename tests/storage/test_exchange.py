import random
import subprocess
from pathlib import Path

import pytest
from sgfmill import sgf, sgf_moves

from gos_engine import Color, Game, GosError, load, save
from gos_engine.record.game import cursor_of
from gos_engine.storage.games import read_game, write_game
from gos_engine.storage.sgf.collection import encode_sgf, read_collection
from tests.outside import require, require_gnugo
from tests.storage.trees import FIXTURES, account, from_sgf, random_kifu


def replayed_by_sgfmill(data):
    board, plays = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(data))
    for color, point in plays:
        if point:
            board.play(*point, color)
    return {
        (board.side - 1 - row, column): 1 if color == "b" else -1
        for color, (row, column) in board.list_occupied_points()
    }


def ask_gnugo(path, *commands):
    script = "\n".join([f"loadsgf {path.name}", *commands, "quit\n"])
    arguments = [require_gnugo(), "--mode", "gtp"]
    run = subprocess.run(arguments, input=script, cwd=path.parent, capture_output=True, text=True)
    return run.stdout.split("\n\n")


@pytest.mark.parametrize("dimension", range(12))
def test_any_tree_survives_folder_to_sgf_to_folder(dimension, tmp_path):
    for seed in range(8):
        kifu = random_kifu(random.Random(f"{dimension} {seed}"), dimension)
        expected = account(kifu)
        encode_sgf(kifu)
        for name in (f"a{seed}", f"{seed}.sgf", f"b{seed}"):
            write_game(kifu, tmp_path / name)
            kifu, _ = read_game(tmp_path / name)
            assert account(kifu) == expected


def mutated(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        pieces = [b"", rng.randbytes(1), data[rng.randrange(len(data) + 1) :][:12], b"null"]
        pieces.append(bytes([rng.choice(b'()[];\\:,"{}-019')]))
        data[at : at + rng.choice([0, 1, 1, 5, 60])] = rng.choice(pieces)
    return bytes(data)


def test_a_mutated_sgf_gives_a_game_that_can_be_kept_or_an_error():
    rng, opened = random.Random(1), 0
    samples = [path.read_bytes()[:400] for path in sorted(FIXTURES.glob("sgf-cases/*.sgf"))]
    samples += [encode_sgf(random_kifu(rng, dimension)) for dimension in (0, 1, 2, 2, 3, 11)]
    for _ in range(2000):
        try:
            kifu, _ = from_sgf(mutated(rng, rng.choice(samples)))
        except GosError:
            continue
        opened += 1
        assert account(from_sgf(encode_sgf(kifu))[0]) == account(kifu)
    assert opened > 1000


@pytest.mark.parametrize("name", ["config.json", "history.json", "GOs.json"])
def test_a_mutated_folder_gives_a_game_or_an_error(name, tmp_path):
    rng, refused = random.Random(2), 0
    for file in (FIXTURES / "format-1").glob("*.json"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    original = (tmp_path / name).read_bytes()
    for _ in range(300):
        (tmp_path / name).write_bytes(mutated(rng, original))
        try:
            encode_sgf(read_game(tmp_path / name)[0])
        except GosError as error:
            refused += 1
            assert str(tmp_path) in str(error)
    assert 0 < refused < 300


def test_professional_games_open_and_agree_with_sgfmill():
    paths = sorted(Path("/usr/share/goban").glob("*.[sm]g[ft]"))
    require(paths, "apt-get install goban-original-games")
    agreed = 0
    for path in paths:
        kifu, _ = read_game(path)
        try:
            expected = replayed_by_sgfmill(path.read_bytes())
        except ValueError:
            continue
        assert dict(kifu.position.stones) == expected, path
        agreed += 1
    assert (len(paths), agreed) == (596, 589)


def test_other_programs_read_a_2d_export(tmp_path):
    game = Game(size=9, handicap=2)
    kifu = cursor_of(game).kifu
    kifu.end.node.comment = "two stones] \\"
    kifu.header.seats[Color.BLACK].name = "柯洁 [9p]"
    for point in [(0, 0), (0, 1), None, (1, 0), (4, 3)]:
        game.play(point) if point else game.pass_turn()
    game.resign()
    save(game, path := tmp_path / "game.sgf")
    record = sgf.Sgf_game.from_bytes(path.read_bytes())
    assert replayed_by_sgfmill(path.read_bytes()) == dict(game.stones)
    assert (record.get_player_name("b"), record.get_winner()) == ("柯洁 [9p]", "w")
    assert (record.get_komi(), record.get_handicap()) == (0.5, 2)
    _, black, white, *_ = ask_gnugo(path, "list_stones black", "list_stones white")
    assert (black, white) == ("= B9 A8 G7 C3", "= D5")


@pytest.mark.parametrize("dimension", [0, 1, 3, 11])
def test_other_programs_refuse_other_dimensions(dimension, tmp_path):
    save(Game(dimension, 9), path := tmp_path / "game.sgf")
    with pytest.raises(ValueError, match="size"):
        sgf.Sgf_game.from_bytes(path.read_bytes())
    assert ask_gnugo(path)[0].startswith("?")


def test_an_edit_in_another_program_beats_the_private_property():
    game = Game()
    game.resign()
    kifu, _ = from_sgf(encode_sgf(cursor_of(game).kifu).replace(b"RE[W+R]", b"RE[Void]"))
    assert kifu.header.result == "Void"


def test_saving_keeps_the_other_games_of_a_collection(tmp_path):
    path = tmp_path / "club.sgf"
    path.write_bytes("(;PB[古力];B[aa])\nnote\n(;CA[GBK]PB[常昊]RE[B+R]XX[y];B[bb])".encode("gbk"))
    with pytest.warns(UserWarning, match="2 games"):
        game = load(path)
    for point in [(5, 5), (6, 6)]:
        game.play(point)
        save(game, path)
    assert path.read_text("gbk").endswith("note\n(;CA[GBK]PB[常昊]RE[B+R]XX[y];B[bb])\n")
    collection = read_collection(path)
    assert collection.titles == ["古力 – ?", "常昊 – ? · B+R"]
    assert collection.game(0)[0].end.node.number == 3


@pytest.mark.parametrize("name", ["game", "game.sgf", "game.json", "game.svg"])
def test_save_replaces_only_its_own_unchanged_game(name, tmp_path):
    game, path = Game(), tmp_path / name
    save(game, path)
    game.play((0, 0))
    save(game, path)
    with pytest.raises(GosError, match="already"):
        save(Game(), path)
    file = path / "history.json" if path.is_dir() else path
    file.write_bytes(edited := file.read_bytes() + b" ")
    with pytest.raises(GosError, match="changed by another program"):
        save(game, path)
    assert file.read_bytes() == edited


@pytest.mark.parametrize("shape", [(), (1,), (5,), (2, 3), (1, 1, 4), (3,) * 7, (19,) * 5])
def test_a_nested_array_comes_back_as_a_position(shape, tmp_path):
    game = Game(size=shape)
    for _ in range(3):
        point = next(game.legal_moves(), None)
        if point is not None:
            game.play(point)
    save(game, tmp_path / "board.json")
    back = load(tmp_path / "board.json")
    assert (back.shape, dict(back.stones), back.moves) == (shape, dict(game.stones), [])


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf[\r\n [0, 1],\r\n [-1, 0]\r\n]",
        "[[0.0,1.0],[-1.0,0]]".encode("utf-16"),
        b'{"format":"sparse","dimension":2,"size":2,"stones":[[[1,0],-1],[[0,1],1]]}',
    ],
)
def test_spellings_of_a_lone_board(data, tmp_path):
    (tmp_path / "GOs.json").write_bytes(data)
    assert load(tmp_path).to_array().tolist() == [[0, 1], [-1, 0]]
    assert [path.name for path in tmp_path.iterdir()] == ["GOs.json"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("[[0,1],[0]]", "at 1 should be a list of 2"), ("[0,2]", "1 holds 2"), ("[[0,1],[", "short")],
)
def test_a_bad_board_is_explained(text, message, tmp_path):
    (tmp_path / "board.json").write_text(text)
    with pytest.raises(GosError, match=message):
        load(tmp_path / "board.json")
