import pytest

from tests.server.client import Client


@pytest.fixture(scope="package")
def _engine():
    with Client() as client:
        yield client


@pytest.fixture
def client(_engine):
    yield _engine
    _engine.asked.clear()
    if _engine.game:
        _engine.act("close")
    _engine.call("configure")
