import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _without_the_users_katago(tmp_path_factory):
    """It would be the analyst of every test, and of every engine that a test starts."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("GOS_KATAGO")]:
            patch.delenv(name)
        patch.setenv("GOS_KATAGO_HOME", str(tmp_path_factory.mktemp("no-katago")))
        yield
