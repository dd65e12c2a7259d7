from gos_engine.players.protocol import Choice
from gos_engine.rules.color import Color
from tests.players.builtin.positions import play_game, player_of, set_up


class Copier:
    """Copies each stone through the centre of 4^3, and plays as Normal where it cannot."""

    def __init__(self, seed):
        self._otherwise = player_of("normal", seed)

    async def choose(self, position):
        last = position.moves[-1].point
        if last and position.is_legal(image := tuple(3 - at for at in last)):
            return Choice(image)
        return await self._otherwise.choose(position)


def test_hard_beats_a_copier_who_has_the_komi_on_a_board_without_a_centre():
    winners = [
        play_game(player_of("hard", seed), Copier(seed), set_up((4, 4, 4), {}, komi=3.5))
        for seed in range(10, 16)
    ]
    assert winners.count(Color.BLACK) >= 5
