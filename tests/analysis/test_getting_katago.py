"""Fetching KataGo from a channel on loopback, and choosing its network."""

import asyncio
import shutil
import sys

import pytest

from gos_engine.analysis.katago import KataGoAnalyst, fetching, timing
from gos_engine.analysis.katago.installation import IN_EDITOR, home, is_fetched, locate
from gos_engine.rules.errors import GosError
from tests.analysis.katago_channel import PACKAGE, PLATFORM, Channel, working
from tests.players.llm.scenes import using


@pytest.fixture(autouse=True)
def _own_home(monkeypatch, tmp_path):
    monkeypatch.setenv("GOS_KATAGO_HOME", str(tmp_path / "围棋 data"))
    monkeypatch.setattr(timing, "_SECONDS", 0.05)


@pytest.fixture
def channel(monkeypatch):
    channel = Channel()
    monkeypatch.setenv("GOS_KATAGO_CHANNEL", channel.url)
    monkeypatch.setattr(fetching, "_HASHES", {})
    yield channel
    channel.close()


def install(heard=None):
    return fetching.install(1, lambda *news: heard is None or heard.append(news))


def left():
    return {path.name for path in home().iterdir()} - {"lock"}


def test_two_at_once_download_it_once_and_removing_it_takes_nothing_else(channel, monkeypatch):
    channel.offer(working())
    monkeypatch.setitem(fetching._HASHES, PLATFORM, channel.digest)
    (home() / "fetching-crashed" / "new").mkdir(parents=True)
    (home() / "mine.txt").touch()
    first, second = [], []

    async def both():
        await asyncio.gather(install(first), install(second))

    asyncio.run(both())
    assert (first[0], *first[-2:]) == (("finding", 0), ("downloading", 1), ("timing", 0))
    assert set(second) == {("waiting", 0), ("timing", 0)}
    assert (channel.downloads, left()) == (1, {"fetched", "timings.json", "mine.txt"})
    assert using(KataGoAnalyst(), KataGoAnalyst.check).endswith("(small.bin.gz)")
    asyncio.run(fetching.remove(print))
    assert left() == {"mine.txt"} and not is_fetched()


def test_a_cancelled_download_leaves_nothing(channel):
    async def cancel():
        task = asyncio.create_task(install())
        assert await asyncio.to_thread(channel.begun.wait, 60)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()

    channel.flowing.clear()
    asyncio.run(cancel())
    assert left() == set()


def swap_package(channel, patch):
    listed = channel.listed
    channel.offer("exit")
    channel.listed = listed


def keep_silent(channel, patch):
    channel.flowing.clear()
    patch.setattr(fetching, "_SILENT_SECONDS", 0.2)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (swap_package, "katago_download"),
        (lambda channel, _: channel.listed[PACKAGE].pop("sha256"), "katago_download"),
        (lambda _, patch: patch.setitem(fetching._HASHES, PLATFORM, "0" * 64), "katago_no_build"),
        (lambda *_: None, "katago_unfit"),
        (lambda channel, _: channel.close(), "katago_offline"),
        (keep_silent, "katago_offline"),
        (lambda _, patch: patch.setattr(fetching, "_SPARE_MB", 10**12), "katago_no_room"),
    ],
)
def test_a_failure_is_named_and_leaves_nothing(channel, monkeypatch, spoil, code):
    spoil(channel, monkeypatch)
    with pytest.raises(GosError) as caught:
        asyncio.run(install())
    assert (caught.value.code, left()) == (code, set())


def test_a_folder_that_cannot_be_made_is_named():
    home().touch()
    with pytest.raises(GosError, match=r"Cannot change KataGo's folder .*围棋 data"):
        asyncio.run(install())


@pytest.mark.parametrize(
    ("rates", "chosen"),
    [
        ({"b6": 15}, "b6"),
        ({"b6": 40, "b10": 14}, "b6"),
        ({"b6": 220, "b10": 80}, "b10"),
        ({"b6": 900, "b10": 400, "b28": 90}, "b28"),
        ({"b6": 900, "b10": 400, "b28": None}, "b10"),
    ],
)
def test_the_largest_network_that_is_fast_enough_is_found_once(
    tmp_path, monkeypatch, rates, chosen
):
    """`rates` holds the networks that are worth timing, and None is one that does not load."""
    for name, size in {"b6": 4, "b10": 11, "b28": 271, "human": 100}.items():
        (tmp_path / f"{name}.bin.gz").write_bytes(bytes(size))
    program = shutil.copy(sys.executable, tmp_path / "katago.exe")
    untimed = dict(rates)

    async def timed(program, network, threads):
        if rate := untimed.pop(network.name.removesuffix(".bin.gz")):
            return rate
        raise GosError("gtp_died", "It died.")

    monkeypatch.setattr(timing, "_visits_a_second", timed)
    home().mkdir()
    timing.timings_file().write_text('{"torn": [')
    found = locate(f' "{program}" ', "", IN_EDITOR)
    for _ in range(2):
        assert asyncio.run(timing.chosen_network(found, 2)).name == f"{chosen}.bin.gz"
    assert not untimed
