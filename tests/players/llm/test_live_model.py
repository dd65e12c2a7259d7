"""Real games against a model that you run yourself. Skipped unless you name its server:

    GOS_LIVE_URL=http://127.0.0.1:8080/v1 pytest tests/players/llm/test_live_model.py -s

GOS_LIVE_KEY is its key, if it wants one. GOS_LIVE_MODEL is the first listed model by default, and
GOS_LIVE_PROVIDER, which picks the wire format, is `compatible`.
"""

import asyncio
import os

import pytest

from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.llm.connect import check_connection, make_provider
from gos_engine.players.llm.player import LlmPlayer
from gos_engine.players.llm.provider import Connection
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, make_rules, make_topology

URL = os.environ.get("GOS_LIVE_URL", "")
pytestmark = [
    pytest.mark.skipif(not URL, reason="Set GOS_LIVE_URL to play a real local model."),
    pytest.mark.timeout(3600),
]


async def play(position, color, turns):
    """Against Easy, until the game ends or the model has had `turns`. Returns its choices."""
    name = os.environ.get("GOS_LIVE_PROVIDER", "compatible")
    provider = make_provider(Connection(name, URL, os.environ.get("GOS_LIVE_KEY")))
    model = os.environ.get("GOS_LIVE_MODEL") or (await provider.list_models())[0]
    await check_connection(provider, model)
    await warm_up()
    spent, choices = [], []
    player = LlmPlayer(provider, model, level="normal", seed=1, on_tokens=spent.append)
    easy = builtin_player("easy", seed=1)
    try:
        while not position.ended and len(choices) < turns:
            mover = player if position.to_move == color else easy
            choice = await mover.choose(position.copy())
            position.play(choice.point)
            choices += [choice] * (mover is player)
    finally:
        await player.close()
        await easy.close()
    own = [choice for choice in choices if not choice.fallback]
    print(
        f"\n{model}: {len(position.moves)} moves, {len(choices)} turns, {len(spent)} answers, "
        f"{sum(choice.bad_answers for choice in choices)} bad, "
        f"{len(choices) - len(own)} fallbacks, {sum(spent)} tokens"
    )
    assert len(spent) == sum(choice.answers for choice in choices)
    assert min(spent) > 0
    assert len(own) > len(choices) / 2
    assert any(choice.remark for choice in own)
    return choices


def test_a_whole_5x5_game_as_black():
    position = Position(Rules.box((5, 5), 3.5))
    asyncio.run(play(position, Color.BLACK, turns=100))
    assert position.outcome is not None


def test_20_moves_on_3_to_the_4_as_white():
    assert len(asyncio.run(play(Position(Rules.box((3,) * 4, 6.5)), Color.WHITE, turns=20))) == 20


def test_a_whole_game_on_an_11_d_crystal_as_black():
    position = Position(make_rules(make_topology(11, 19, 40, 1)))
    asyncio.run(play(position, Color.BLACK, turns=100))
    assert position.outcome is not None
