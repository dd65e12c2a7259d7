import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _without_the_users_own(tmp_path_factory):
    """Their KataGo would be the analyst of every test, and their invitations would be served."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("GOS_KATAGO")]:
            patch.delenv(name)
        patch.setenv("GOS_KATAGO_HOME", str(tmp_path_factory.mktemp("no-katago")))
        patch.setenv("GOS_PRIVATE", str(tmp_path_factory.mktemp("private")))
        yield
