import numpy as np

from gos_engine.kernels.search import Search
from gos_engine.kernels.tuning import analyst_setting, best_setting
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.outside import require_modules

OPENING = [(3, 15), (15, 3), (16, 15), (2, 3), (14, 16), (4, 2), (2, 13), (16, 5)]


def swing(setting):
    """The mean cost of a sound opening move, by the network alone."""
    position = Position(Rules.box((19, 19), 7))
    search = Search(position.topology, seed=1, setting=setting(position.topology))

    def lead():
        search.set_position(position)
        return np.mean([search.network_lead() for _ in range(8)])

    return np.mean([abs(lead() - (position.play(point) and lead())) for point in OPENING])


def test_the_analyst_s_lead_swings_less_than_the_opponents():
    assert swing(analyst_setting) < min(2.5, swing(best_setting) / 2)


def test_a_lead_that_leans_to_the_mover_is_unsteady_and_one_that_leans_to_black_is_not():
    require_modules("torch")
    import torch

    from training.model import Judgement, unsteadiness
    from training.samples import Samples

    batch = [Samples(*[None] * 8, np.array([3, -1], np.float32), None)]

    def loss(*leads):
        return unsteadiness(Judgement(None, None, None, torch.tensor(leads), None), batch)

    assert loss(3.0 + 5, -1.0 - 5) == 0 < loss(3.0 + 1, -1.0 + 1)
