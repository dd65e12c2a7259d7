"""Who may sit down, and what the others are told."""

import sys

import pytest

from gos_engine.players.ladder import LADDER
from gos_engine.players.roster import Options, player_for, refusal
from gos_engine.players.spec import Builtin, checked_spec, spec_of
from gos_engine.record.header import Seat
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import make_rules, make_topology

FLAT, CUBE = (make_rules(make_topology(dimension, 3)) for dimension in (2, 3))
CRYSTAL = make_rules(make_topology(5, 9, 40, 1))


@pytest.fixture(autouse=True)
def nothing_is_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("GOS_KATAGO", "GOS_KATAGO_MODEL", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


def refused(who, rules=FLAT, **options):
    return refusal(spec_of(Seat("", who)), rules, Options(**options))


def test_each_step_of_the_ladder_is_its_own_player():
    names = [player_for(Builtin(step.level), Options()).name for step in LADDER]
    assert names == [step.title for step in LADDER]


@pytest.mark.parametrize("rules", [CUBE, CRYSTAL])
def test_outside_engines_need_a_flat_board_before_anything_else(rules):
    assert refused("gtp", rules).code == "gtp_dimension"
    assert refused("katago", rules).code == "katago_board"
    assert refused("builtin", rules) is refused("openai:m", rules, in_editor=True) is None


@pytest.mark.parametrize(
    ("who", "options", "in_editor", "in_terminal"),
    [
        ("gtp", {}, "in the settings", "--opponent gtp:COMMAND"),
        ("pro", {}, "Get KataGo", "gos katago install"),
        ("katago", {"katago_path": "gone"}, "gos.katagoPath", "GOS_KATAGO."),
        ("katago", {"katago_path": sys.executable}, "gos.katagoModel", "GOS_KATAGO_MODEL"),
    ],
)
def test_advice_suits_where_it_is_read(who, options, in_editor, in_terminal):
    there, here = (str(refused(who, in_editor=flag, **options)) for flag in (True, False))
    assert in_editor in there and in_terminal not in there
    assert in_terminal in here and in_editor not in here


@pytest.mark.parametrize(
    ("who", "advice"),
    [("openai:m", "OPENAI_API_KEY"), ("compatible:m", "--base-url"), ("vscode:m", "--opponent")],
)
def test_only_the_terminal_looks_for_a_models_connection(who, advice):
    assert advice in str(refused(who))
    assert refused(who, in_editor=True) is None


@pytest.mark.parametrize("who", ["openai", "openai: ", "vscode:"])
def test_a_provider_needs_a_model(who):
    with pytest.raises(GosError, match="Choose a model"):
        checked_spec(Seat("", who))
