import pytest

from gos_engine.analysis.trust import BUILTIN, least_mistake
from gos_engine.rules.crystal import crystal
from gos_engine.rules.topology import Box

MEASURED = [Box((9, 9)), Box((19, 19)), Box((2, 5, 5)), crystal((9,) * 5, 80, 1)]
OTHERS = [Box((7, 7)), Box((21, 21)), Box((9,)), Box((4, 4, 4)), crystal((9,) * 5, 160, 1)]


@pytest.mark.parametrize("topology", MEASURED + OTHERS, ids=str)
def test_the_built_in_analyst_names_mistakes_only_where_it_was_measured(topology):
    assert (least_mistake(BUILTIN, topology) is not None) == (topology in MEASURED)
