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


@pytest.fixture
def one_torch_thread(monkeypatch):
    """PyTorch's threads spin while they wait for each other, which on busy cores takes minutes."""
    import torch

    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)
