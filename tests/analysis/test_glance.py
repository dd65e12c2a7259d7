import random

import pytest

from gos_engine.analysis.glance.features import Scene
from gos_engine.analysis.glance.network import network_for
from gos_engine.analysis.glance.races import Races
from gos_engine.kernels import inputs
from gos_engine.kernels.search import Search
from gos_engine.rules.crystal import crystal
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Box
from gos_engine.rules.wrapped import whole_board
from tests.players.builtin.positions import set_up

LADDERS = inputs.IN_LADDER | inputs.OWN_LADDER_MOVE | inputs.ENEMY_LADDER_MOVE
BOARDS = [
    *map(Box, [(), (7,), (4, 4), (7, 7), (5, 1, 8), (4, 4, 3), (3,) * 4]),
    whole_board((5, 5), True),
    crystal((9,) * 5, 40, 3),
]


@pytest.mark.parametrize("topology", BOARDS, ids=str)
def test_a_glance_sees_what_the_compiled_network_sees_throughout_a_game(topology):
    position, rng, size = Position(Rules(topology, 0.5)), random.Random(1), topology.size
    search, network = Search(topology, seed=1), network_for(topology)
    leaf = search._threads[0].leaves[0]
    fixed = inputs.fixed_features(topology, plane=network.plane)
    while not position.ended and len(position.actions) < 1.5 * size:
        search.set_position(position)
        search.network_lead()
        compiled, scene = leaf["features"][:size], Scene(position)
        assert (fixed | scene.features(plane=network.plane) == compiled & ~LADDERS).all()
        if not network.plane:
            races = Races(scene, compiled.tolist())
            assert races.sets.tolist() == leaf["sets"][:, :size].tolist()
            assert races.tallies.tolist() == leaf["tallies"][:size].tolist()
        look = network.look(scene, compiled.tolist(), [leaf["symmetry"]])
        assert look.logits == pytest.approx(leaf["logit"][:size], abs=2e-3)
        assert look.owners == pytest.approx(leaf["owner"][:size], abs=2e-3)
        for name in "lead", "spread", "pass_logit":
            assert getattr(look, name) == pytest.approx(leaf[name], abs=1e-2)
        position.play(rng.choice([*position.legal_moves(), None]))


@pytest.mark.parametrize("broken", [False, True])
def test_a_ladder_is_read_across_the_board(broken):
    stones = {(3, 3): -1, (2, 3): 1, (3, 2): 1, (2, 4): 1} | ({(15, 15): -1} if broken else {})
    found = [0] * 361
    Scene(set_up((19, 19), stones)).add_ladders(found, lambda: False)
    marks = {divmod(point, 19): bits for point, bits in enumerate(found) if bits}
    assert marks == ({} if broken else {(3, 3): inputs.IN_LADDER, (4, 3): inputs.OWN_LADDER_MOVE})
