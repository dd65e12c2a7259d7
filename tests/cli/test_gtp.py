import asyncio
import contextlib
import queue
import re
import subprocess
import sys

import pytest

from gos_engine.analysis.analyst import Analysis, Candidate, Value
from gos_engine.cli.gtp.clock import Clock
from gos_engine.cli.gtp.engine import Engine
from gos_engine.cli.gtp.leela import info_line
from gos_engine.cli.gtp.stones import cleanup_move, groups_by_status
from gos_engine.cli.gtp.thinker import Thinker
from gos_engine.players.builtin.levels import SearchPlayer
from gos_engine.players.gtp import GtpPlayer
from gos_engine.players.protocol import Choice
from gos_engine.players.roster import Options
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.version import VERSION
from tests.outside import require_gnugo
from tests.players.llm.scenes import drawn
from tests.rules.diagrams import game_from

WALLS = "; ".join(
    [
        *("boardsize 9", "komi 0.5"),
        *(f"play b {column}{row}" for column in "DE" for row in range(1, 10)),
        *(f"play w {column}{row}" for column in "FG" for row in range(1, 10)),
        *("play b B3", "play b B7", "play w H5", "play w J5", "play w A1"),
    ]
)


@pytest.fixture
def start():
    thinkers = []

    def start(level="easy", scoring="area"):
        thinkers.append(Thinker(level, Options(seed=1)))
        written = []
        engine = Engine(thinkers[-1], scoring, written.append)

        def ask(commands):
            """The last reply to commands parted by semicolons. The others must succeed."""
            written.clear()
            engine.serve(commands.split(";"))
            *earlier, last, _ = "".join(written).split("\n\n")
            assert all(reply.startswith("=") for reply in earlier), earlier
            return last.strip()

        return ask

    yield start
    for thinker in thinkers:
        thinker.close()


@pytest.fixture
def ask(start):
    return start()


def test_the_command_frames_replies_as_the_protocol_says():
    script = b"# hello\n\n1 protocol_version\r\n\tna\x01me # who?\n7 dance\n\xff\nquit\nname\n"
    done = subprocess.run(
        [sys.executable, "-m", "gos_engine", "gtp", "--level", "easy"],
        input=script,
        capture_output=True,
    )
    assert done.stdout == b"=1 2\n\n= GOs\n\n?7 unknown command\n\n? unknown command\n\n= \n\n"
    assert (done.returncode, done.stderr) == (0, b"")


def test_every_command_of_the_protocol_is_known(ask):
    named = """protocol_version name version known_command list_commands quit boardsize clear_board
        komi fixed_handicap place_free_handicap set_free_handicap play genmove undo time_settings
        time_left final_score final_status_list loadsgf reg_genmove showboard"""
    assert set(named.split()) <= set(ask("list_commands").split())
    assert (ask("known_command undo"), ask("known_command dance")) == ("= true", "= false")


@pytest.mark.parametrize(
    ("command", "failure"),
    [
        ("boardsize 26", "unacceptable size"),
        ("boardsize nine", "syntax error"),
        ("komi nan", "syntax error"),
        ("play b", "syntax error"),
        ("play red A1", "syntax error"),
        ("play b I3", "syntax error"),
        ("play b K1", "illegal move"),
        ("play b A2", "illegal move"),
        ("play w A1", "illegal move"),
        ("fixed_handicap 2", "board not empty"),
        ("set_free_handicap C3 D4", "board not empty"),
        ("final_status_list asleep", "syntax error"),
        ("kgs-rules ing", "unknown rules"),
        ("kgs-time_settings byoyomi 60 10", "syntax error"),
        ("kgs-time_settings hourglass 60", "syntax error"),
        ("lz-analyze red", "syntax error"),
        ("lz-analyze b avoid b A1:K1 1", "syntax error"),
        ("lz-analyze allow b", "syntax error"),
        ("loadsgf no-such-file.sgf", "cannot load file"),
    ],
)
def test_a_failure_uses_the_protocols_words_and_changes_nothing(ask, command, failure):
    before = ask("boardsize 9; play b A2; play BLACK b1; showboard")
    assert ask(command) == f"? {failure}"
    assert ask("showboard") == before


def test_a_ko_cannot_be_retaken_at_once_but_superko_is_not_demanded(ask):
    ko = "boardsize 5; play b A2; play b B1; play w B2; play w C1; play w A1"
    assert ask(f"{ko}; play b B1") == "? illegal move"
    assert ask("play b pass; play w pass; play b B1") == "="


def test_undo_stops_at_the_handicap(ask):
    handicap = ask("boardsize 9; fixed_handicap 2; showboard")
    assert ask("play w E5; genmove b; reg_genmove w; undo; undo; showboard") == handicap
    assert ask("undo") == "? cannot undo"


@pytest.mark.parametrize("size", [7, 8, 9, 13, 19])
def test_fixed_handicaps_are_gnu_gos(ask, size):
    commands = [f"boardsize {size}; clear_board; fixed_handicap {count}" for count in range(2, 11)]
    script = "\n".join(commands).replace("; ", "\n") + "\n"
    theirs = subprocess.run(
        [require_gnugo(), "--mode", "gtp"], input=script, capture_output=True, text=True
    ).stdout.split("\n\n")[2::3]
    for command, reply in zip(commands, theirs, strict=True):
        ours = ask(command)
        assert ours[0] == reply[0]
        assert ours[0] == "?" or sorted(ours.split()) == sorted(reply.split())


def test_free_handicaps(ask):
    assert len(set(ask("place_free_handicap 17").split()[1:])) == 17
    assert ask("showboard").count("X") == 17
    for bad in ("A1", "A1 a1", "A1 pass", "A1 Z25"):
        assert ask(f"clear_board; set_free_handicap {bad}") == "? bad vertex list"
    assert ask("set_free_handicap A1 B2; showboard").count("X") == 2


@pytest.mark.parametrize("command", ["boardsize", "rectangular_boardsize"])
def test_a_rectangular_board_is_width_then_height(ask, command):
    assert ask(f"{command} 3 2; play w C1; showboard").splitlines()[2:4] == [
        " 2 . . . 2",
        " 1 . . O 1",
    ]


def test_it_moves_out_of_turn_and_after_two_passes(ask):
    assert ask("boardsize 9; play b E5; genmove b; showboard").count("X") == 2
    assert ask("play w pass; play b pass; genmove w").startswith("= ")


def test_loadsgf_stops_before_the_given_move(ask, tmp_path):
    path = tmp_path / "my game.sgf"
    path.write_text("(;GM[1]SZ[5]KM[2.5]RE[B+R]AB[aa];W[bb];B[cc];W[dd])")
    assert ask(f"loadsgf {path} 3; showboard").splitlines()[2:6] == [
        " 5 X . . . . 5",
        " 4 . O . . . 4",
        " 3 . . X . . 3",
        " 2 . . . . . 2",
    ]
    assert ask(f"loadsgf {path}; showboard").count("O") == 2
    assert ask("undo; undo; undo; final_score") == "= B+22.5"


def test_the_score_leaves_out_the_dead_stones(ask):
    assert ask(f"{WALLS}; final_status_list dead") == "= A1"
    assert ask("final_score") == "= B+8.5"
    assert len(ask("final_status_list alive").split()[1:]) == 40
    assert ask("final_status_list seki") == "="


def test_the_score_follows_the_rules(start):
    ask = start(scoring="japanese")
    assert ask(f"{WALLS}; final_score") == "= B+9.5"  # 25 and a prisoner, against 16 and komi
    assert ask("kgs-rules Chinese; final_score") == "= B+8.5"


@pytest.mark.parametrize(
    ("rules", "score"), [("area", 80.5), ("chinese", 77.5), ("aga", 78.5), ("japanese", 77.5)]
)
def test_a_handicap_is_compensated_until_the_board_is_cleared(ask, rules, score):
    game = f"boardsize 9; komi 0.5; fixed_handicap 3; kgs-rules {rules}"
    assert ask(f"{game}; final_score") == f"= B+{score}"
    assert ask("clear_board; final_score") == "= W+0.5"


@pytest.mark.parametrize(
    ("moves", "compensation"),
    [
        ("b C3; b G7; b G3", 3),
        ("b C3; w pass; b G7; w pass", 2),
        ("b C3; b G7; w E5; b G3; b C7", 2),
        ("b C3; w E5; b G7; b G3", 0),
        ("b C3; b G7; w E5; w E6", 0),  # a position is being set up
    ],
)
def test_opening_black_stones_are_a_handicap(start, monkeypatch, moves, compensation):
    monkeypatch.setattr(Thinker, "dead", lambda *_: set())
    game = "; play ".join(["boardsize 9; komi -20.5", *moves.split("; ")])
    leads = [float(start(scoring=it)(f"{game}; final_score")[4:]) for it in ("area", "chinese")]
    assert leads[0] - leads[1] == compensation


def test_undo_takes_back_a_handicap_that_was_played(start):
    ask = start(scoring="chinese")
    assert ask("boardsize 9; komi 0; play b C3; play b G7; undo; final_score") == "= B+81"


def test_the_komi_is_the_default_until_one_is_sent(ask):
    assert ask("final_score") == "= W+6.5"
    assert ask("kgs-rules chinese; final_score") == "= W+7.5"
    assert ask("boardsize 5; final_score") == "= W+3.5"
    assert ask("komi 2; boardsize 9; final_score") == "= W+2"


def test_loadsgf_follows_the_rules_that_a_file_names(start, tmp_path):
    for rules, score in (("RU[Tromp-Taylor]", "= B+9"), ("", "= B+8")):
        (tmp_path / "a.sgf").write_text(f"(;SZ[3]{rules};B[bb])")
        assert start(scoring="japanese")(f"loadsgf {tmp_path / 'a.sgf'}; final_score") == score


def test_the_version_is_one_that_lizzie_accepts(ask):
    reply = ask("version")
    assert int(reply.split(" ")[1].split(".")[1]) >= 15 and f"GOs {VERSION}" in reply


def test_cleanup_passes_only_once_the_dead_stones_are_captured(ask, monkeypatch):
    monkeypatch.setattr(Thinker, "choose", lambda *_: Choice())
    assert ask(f"{WALLS}; play w pass; genmove b") == "= pass"
    moves = [ask("play w pass; kgs-genmove_cleanup b") for _ in range(3)]
    assert (sorted(moves[:2]), moves[2]) == (["= A2", "= B1"], "= pass")


@pytest.mark.parametrize(
    "diagram",
    [
        ". . . O X .\nO O O O X X\nX X X X X .",  # it must give up stones inside the eye
        ". O . X . X .\nO O O O X X X\nX X X X X . X",  # and here connect before it fills
    ],
)
def test_cleanup_takes_a_group_that_has_an_eye(diagram):
    position = drawn(diagram)
    own = {point for point, color in position.stones.items() if color == 1}
    for _ in range(12):
        dead = {index for index, color in position.board.cells.items() if color == -1}
        if dead:
            position.play(cleanup_move(position, dead))
            position.push(Setup(to_move=Color.BLACK))
    assert set(position.stones.values()) == {1}
    assert own <= set(position.stones)


def test_lz_analyze_streams_until_the_next_command():
    written, thinker = queue.SimpleQueue(), Thinker("easy", Options(seed=1))
    infos = []

    def typed():
        yield from WALLS.split(";")
        yield "7 lz-analyze w interval 5 allow w A2:C4,pass 1 avoid w B2 1"
        while written.get(timeout=60) != "=7\n":
            pass
        infos.extend(written.get(timeout=60) for _ in range(3))
        yield "name"

    with contextlib.closing(thinker):
        Engine(thinker, "area", written.put).serve(typed())
    assert [written.get() for _ in range(written.qsize())][-2:] == ["\n", "= GOs\n\n"]
    for line in infos:
        assert re.fullmatch(r"(info move \w+ visits \d+ winrate \d+ .*? pv( \w+)+ ?)+\n", line)
        assert set(re.findall(r"move (\w+)", line)) <= {"A2", "A3", "A4", "B4", "C2", "C3", "C4"}


def test_an_info_line_is_for_the_side_to_move():
    position = cursor_of(Game(2, 9, handicap=2)).position
    best = Candidate((4, 4), Value(0.75, 3.0), 40, ((4, 4), None))
    assert info_line(Analysis(best.value, [best, Candidate(None, Value(1, 0))]), position) == (
        "info move E5 visits 40 winrate 2500 scoreLead -3.0 order 0 pv E5 pass "
        "info move pass visits 0 winrate 0 scoreLead 0.0 order 1 pv pass\n"
    )


def test_the_search_is_loaded_before_the_first_reply():
    code = (
        "from gos_engine.cli.gtp.engine import Engine, Thinker;"
        "from gos_engine.cli.gtp.thinker import Options;"
        "from gos_engine.analysis.builtin.readiness import _loading;"
        "Engine(Thinker('master', Options()), 'area', lambda _: print(_loading.succeeded))"
        ".serve(['name'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"


def test_groups_that_cannot_approach_each_other_are_in_seki():
    position = cursor_of(
        game_from("""
            . O O O . X O . O
            X X X X X X O O O
            O O O O O O O . O
        """)
    ).position
    groups = groups_by_status(position.board, set())
    assert [len(group) for group in groups["seki"]] == [3, 7]
    assert [len(group) for group in groups["alive"]] == [13]


@pytest.mark.parametrize(
    ("level", "clock", "least", "most"),
    [
        ("master", "time_settings 0 1 0", 3, 3),
        ("master", "time_settings 0 0 0", 3, 3),
        ("master", "time_settings 3600 0 0", 3, 3),
        ("master", "time_settings 0 2 1", 1, 1.9),
        ("master", "time_settings 600 30 1; time_left b 5 10", 0.2, 0.45),
        ("master", "time_left b 0 0", 0.01, 0.05),
        ("master", "kgs-time_settings none", 3, 3),
        ("master", "kgs-time_settings absolute 60", 0.1, 0.4),
        ("master", "kgs-time_settings canadian 0 10 10", 0.7, 0.9),
        ("master", "kgs-time_settings byoyomi 0 2 5; time_left b 2 5", 1, 1.9),
        ("master", "kgs-time_settings byoyomi 60 30 0", 0.1, 0.4),
        ("master", "kgs-time_settings absolute 3600; time_left b 1 0; kgs-game_over", 3, 3),
        ("hard", "time_settings 0 2 1", 1, 1.9),
    ],
)
def test_thinking_fits_the_clock(start, monkeypatch, level, clock, least, most):
    allowed = []

    async def note_seconds(self, position, limit):
        allowed.append(min(limit.seconds, limit.at_most or limit.seconds))
        return Choice()

    ask = start(level)
    monkeypatch.setattr(SearchPlayer, "choose", note_seconds)
    ask(f"{clock}; genmove b")
    assert least <= allowed[-1] <= most


@pytest.mark.parametrize("control", [(60, 0, 0), (0, 10, 5), (20, 5, 1)])
def test_using_every_allowance_never_loses_on_time(control):
    clock = Clock(*control)
    for move in range(150):
        seconds = clock.allowance(361 - 2 * move)
        assert seconds < clock.left + (0 if clock.stones else clock.period)
        clock.spend(seconds)


def test_our_controller_can_play_our_engine():
    position = cursor_of(Game(2, (5, 7), handicap=2)).position

    async def play():
        player = GtpPlayer(f'"{sys.executable}" -m gos_engine gtp --level easy --seed 1')
        try:
            for _ in range(10):
                position.play((await player.choose(position.copy())).point)
        finally:
            await player.close()
        return player.name

    assert asyncio.run(play()) == "GOs"
    assert len(position.stones) > 8
