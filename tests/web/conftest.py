import contextlib

import pytest

from tests.server.client import Client
from tests.web.visiting import FRIEND, Visitor, introduce, links


@pytest.fixture(scope="package")
def _engine():
    with Client() as client:
        yield client


@pytest.fixture
def host(_engine, tmp_path):
    introduce(_engine, tmp_path)
    yield _engine
    _engine.call("stopSharing")
    if _engine.game:
        _engine.act("close")


@pytest.fixture
def visit():
    with contextlib.ExitStack() as stack:
        yield lambda link, **options: stack.enter_context(Visitor(link, **options))


@pytest.fixture
def guest(host, visit, tmp_path):
    """White, in a new game of the host's."""
    host.create(tmp_path, size=5, white=FRIEND)
    return visit(links(host)[-1])
