import pytest

from gos_engine.players.spec import (
    Builtin,
    Gtp,
    KataGo,
    LanguageModel,
    Person,
    RandomMover,
    Unknown,
    checked_level,
    checked_spec,
    parse_player,
    seat_of,
    spec_of,
)
from gos_engine.record.header import Seat
from gos_engine.rules.errors import GosError


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("human", Person()),
        (" Random ", RandomMover()),
        ("builtin", Builtin("hard")),
        ("EASY", Builtin("easy")),
        ("Pro", KataGo()),
        ("step2", Builtin("step2")),
        ("ollama:qwen3:8b", LanguageModel("ollama", "qwen3:8b", "hard", True, "qwen3:8b")),
    ],
)
def test_a_player_comes_back_from_its_seat(text, spec):
    assert parse_player(text, level="hard", unaided=True) == spec
    assert spec_of(seat_of(spec)) == checked_spec(seat_of(spec)) == spec


@pytest.mark.parametrize("text", ["", "gtp", "gtp: ", "hard:1", "openai", "vscode:m", "step0"])
def test_a_text_that_names_no_player_is_refused(text):
    with pytest.raises(GosError, match="There is no player"):
        parse_player(text)


def test_a_seat_neither_receives_nor_supplies_a_command():
    assert parse_player(r"gtp:C:\go\engine.exe -q") == Gtp(r"C:\go\engine.exe -q")
    assert seat_of(Gtp("engine -q")) == Seat("GTP", "gtp")
    assert checked_spec(Seat("", "gtp:engine -q")) == Gtp()
    assert isinstance(spec_of(Seat("", "gtp:engine -q")), Unknown)


@pytest.mark.parametrize("seat", [Seat("?", "oracle"), Seat("?", "builtin", "godlike")])
def test_a_saved_seat_that_cannot_be_filled_is_kept(seat):
    assert seat_of(spec_of(seat)) == seat
    with pytest.raises(GosError, match="There is no"):
        checked_spec(seat)


def test_the_level_pro_is_katago_and_for_a_language_model_master():
    assert (
        checked_spec(Seat("", "builtin", "pro")) == parse_player("builtin", level="pro") == KataGo()
    )
    assert {checked_spec(Seat("", who, "pro")).level for who in ("ollama:m", "vscode:m")} == {
        "master"
    }
    with pytest.raises(GosError, match="Pro is KataGo, and only the built-in"):
        checked_level("pro")


def test_a_name_decides_nothing():
    assert spec_of(Seat("Master", "human")) == Person("Master")
    assert spec_of(Seat("human", "builtin", "easy")) == Builtin("easy")
