import asyncio

import pytest

from gos_engine.analysis.analyst import Limit
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
from gos_engine.analysis.builtin.hints import never_rising
from gos_engine.rules.crystal import crystal
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Box
from tests.players.builtin.positions import set_up

BOARDS = [Box((9, 9)), Box((4, 4, 4)), crystal((19,) * 11, 40, 1)]


def analysed(position, visits=200, **options):
    return asyncio.run(BuiltinAnalyst(seed=1).analyse(position, Limit(visits=visits), **options))


def opened(topology, moves, komi=6.5):
    position = Position(Rules(topology, komi))
    for index in range(moves):
        position.play(topology.point(7 * index + 3))
    return position


@pytest.mark.parametrize("moves", [2, 5])
@pytest.mark.parametrize("topology", BOARDS, ids=str)
def test_the_figures_of_the_hints_agree_with_their_order_and_their_lines_can_be_played(
    topology, moves
):
    position = opened(topology, moves)
    found = analysed(position)
    assert len(found.candidates) == 5 and found.value == found.candidates[0].value
    rates = [hint.value.win_rate(position.to_move) for hint in found.candidates]
    leads = [hint.value.lead(position.to_move) for hint in found.candidates]
    assert rates == sorted(rates, reverse=True) and leads == sorted(leads, reverse=True)
    assert len(found.candidates[0].line) > 1
    for hint in found.candidates:
        ahead = position.copy()
        assert [ahead.play(point).point for point in hint.line][0] == hint.point  # noqa: RUF015


def test_a_head_start_on_an_open_board_is_no_reason_to_pass():
    position = set_up((5, 5), {(2, 2): -1, (1, 2): 1, (2, 1): 1, (2, 3): 1})
    assert analysed(position).candidates[0].point == (3, 2)


def test_figures_out_of_order_share_their_mean_by_visits():
    assert never_rising([94, 92, 95, 91], [100, 20, 10, 5]) == [94, 93, 93, 91]
    assert never_rising([1, 2, 9], [2, 1, 1]) == [3.25] * 3


@pytest.mark.parametrize("moves", [2, 3])
@pytest.mark.parametrize("topology", BOARDS, ids=str)
def test_the_lead_is_blacks_after_komi(topology, moves):
    positions = (opened(topology, moves, komi) for komi in (100.5, -100.5))
    behind, ahead = (analysed(position, 600).value for position in positions)
    assert behind.black_win_rate < 0.1 < 0.9 < ahead.black_win_rate
    assert ahead.black_lead - behind.black_lead == pytest.approx(201, abs=12)


@pytest.mark.parametrize("topology", BOARDS, ids=str)
def test_hints_stay_within_a_region(topology):
    position, region = opened(topology, 2), [topology.point(index) for index in (0, 1, 3)]
    assert {hint.point for hint in analysed(position, region=region).candidates} == set(region[:2])
    occupied = analysed(position, region=region[2:])
    assert occupied.candidates == [] and occupied.value is not None
