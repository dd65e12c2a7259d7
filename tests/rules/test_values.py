import dataclasses

import pytest

from gos_engine import GosError
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color
from gos_engine.rules.outcome import Outcome, stated_outcome
from gos_engine.rules.rules import make_rules, make_topology

BYOYOMI = TimeControl("byoyomi", 60, period=30, periods=3)


def test_rules_are_one_frozen_value_that_differs_with_every_term():
    def rules(board=(5, 5, 40, 1), **terms):
        return make_rules(make_topology(*board), **terms)

    variants = [
        rules(),
        rules((5, 5, 40, 2)),
        rules((5, 5)),
        rules(komi=0),
        rules(ko="simple"),
        rules(scoring="chinese"),
    ]
    assert len({*variants, rules()}) == len(variants)
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules().komi = 0


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("B+3.5", Outcome(Color.BLACK, "count", margin=3.5)),
        ("White + Resign", Outcome(Color.WHITE, "resignation")),
        ("W+Time", Outcome(Color.WHITE, "time")),
        ("b+f", Outcome(Color.BLACK, "forfeit")),
        ("Jigo", Outcome(None, "count", margin=0)),
        ("Void", Outcome(None, "void")),
        ("?", None),
        ("B+", None),
    ],
)
def test_an_imported_result_is_read_once(text, outcome):
    assert stated_outcome(text) == outcome


@pytest.mark.parametrize(
    ("control", "seconds", "left"),
    [
        (TimeControl("absolute", 60), 20, Clock(40)),
        (TimeControl("fischer", 60, increment=5), 20, Clock(45)),
        (BYOYOMI, 59, Clock(1, 3)),
        (BYOYOMI, 89, Clock(0, 3)),
        (BYOYOMI, 121, Clock(0, 1)),
    ],
)
def test_a_move_costs_its_time(control, seconds, left):
    assert control.after(control.start, seconds) == left


def test_a_turn_lasts_all_periods_and_a_computer_keeps_within_one():
    assert BYOYOMI.lasts(BYOYOMI.start) == 150
    assert BYOYOMI.during(BYOYOMI.start, 100) == (Clock(0, 2), 20)
    assert 15 < BYOYOMI.allowance(Clock(0, 1), moves_left=50) < 30


@pytest.mark.parametrize(
    "terms",
    [("absolute", 0), ("fischer", 60), ("byoyomi", 60), ("absolute", -1), ("absolute", 9, 1)],
)
def test_half_a_clock_is_refused(terms):
    with pytest.raises(GosError, match="clock"):
        TimeControl(*terms)
