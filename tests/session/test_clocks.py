import asyncio
import json
import types

import pytest

from gos_engine import load, save
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color
from gos_engine.session import playing, timekeeper
from gos_engine.session.homes import FolderHome
from tests.session.staged import begin, in_loop, lull, reopen, view


@pytest.fixture
def now(monkeypatch):
    clock = types.SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(timekeeper, "time", clock)
    return clock


def think(table, now, seconds):
    """The machine stays awake, so the keeper sees each second go by."""
    for _ in range(seconds):
        now.seconds += 1
        if table.clocks.keeper.running:
            table.clocks._tick()


@in_loop
async def test_time_is_kept_across_a_restart_and_stands_still_while_closed(tmp_path, now):
    viewer = begin(tmp_path, clock=TimeControl("fischer", 100, increment=5))
    think(viewer.table, now, 30)
    playing.play(viewer, (0, 0))
    think(viewer.table, now, 20)
    await viewer.table.close()
    now.seconds += 1000
    viewer = await reopen(viewer, tmp_path)
    now.seconds += 1
    playing.play(viewer, (1, 1))
    assert [node.clock for node in viewer.line.nodes[1:]] == [Clock(75), Clock(84)]


@in_loop
async def test_running_out_loses_even_while_looking_back(tmp_path, now):
    viewer = begin(tmp_path, clock=TimeControl("byoyomi", 0, period=0.01, periods=2))
    playing.play(viewer, (0, 0))
    viewer.goto(viewer.line.nodes[0])
    now.seconds += 1
    while viewer.table.running:
        await asyncio.sleep(0.01)
    outcome = load(tmp_path).outcome
    assert (str(outcome), outcome.reason, viewer.cursor.node.depth) == ("B+T", "time", 0)


@in_loop
async def test_the_computer_is_told_its_time_and_a_cancel_stops_its_clock(tmp_path, now):
    control = TimeControl("absolute", 10)
    table = begin(tmp_path, Color.BLACK, clock=control).table
    await lull()
    (limit,) = table.staff.limits
    assert limit.clock == (control, Clock(10))
    assert 0 < limit.at_most < 1
    now.seconds += 2
    table.stop_thinking()
    now.seconds += 100
    table.start()
    await table.staff.answer((0, 0))
    assert table.kifu.end.node.clock == Clock(8)


@in_loop
async def test_a_sleep_and_a_board_out_of_sight_cost_no_time(tmp_path, now):
    viewer = begin(tmp_path, clock=TimeControl("absolute", 60))
    think(viewer.table, now, 5)
    now.seconds += 3600
    viewer.table.clocks._tick()
    viewer.attend(present=False)
    think(viewer.table, now, 100)
    viewer.attend(present=True)
    think(viewer.table, now, 2)
    playing.play(viewer, (0, 0))
    assert viewer.cursor.node.clock == Clock(53)


@in_loop
async def test_the_clock_s_save_takes_in_an_edit_from_outside(tmp_path, now):
    viewer, history = begin(tmp_path, clock=TimeControl("absolute", 60)), tmp_path / "history.json"
    playing.play(viewer, (0, 0))
    history.write_text(json.dumps([json.loads(history.read_text())[0] | {"comment": "Mine."}]))
    think(viewer.table, now, 23)
    playing.play(viewer, (1, 1))
    await viewer.table.close()
    assert [it.get("comment") for it in json.loads(history.read_text())] == ["Mine.", None]


@in_loop
async def test_another_program_s_clock_is_never_run(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[9]TM[60];B[aa]BL[3];W[bb]WL[3])")
    save(load(tmp_path / "game.sgf"), tmp_path / "folder")
    table = view(FolderHome.open(tmp_path / "folder")).table
    assert (table.running, table.clocks.keeper.running) == (True, False)
