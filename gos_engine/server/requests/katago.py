"""Getting KataGo and removing it. `$/cancelRequest` stops either, and leaves nothing half made."""

from collections.abc import Callable

from gos_engine.analysis.katago import fetching, installation
from gos_engine.server import methods
from gos_engine.server.desk import Desk
from gos_engine.server.registry import request


@request("gos/kataGo")
async def status(desk: Desk, params: methods.Nothing) -> methods.FetchedKataGo:
    return methods.FetchedKataGo(
        installed=installation.is_fetched(),
        download_mb=installation.DOWNLOAD_MB,
        disk_mb=installation.DISK_MB,
        folder=str(installation.home()),
    )


@request("gos/getKataGo")
async def get(desk: Desk, params: methods.Nothing) -> None:
    await fetching.install(desk.staff.options.threads, _reporter(desk))
    await _take_up(desk)


@request("gos/removeKataGo")
async def remove(desk: Desk, params: methods.Nothing) -> None:
    await desk.staff.close()  # Windows will not let a running program go
    await fetching.remove(_reporter(desk))
    await _take_up(desk)


def _reporter(desk: Desk) -> Callable[[fetching.Stage, float], None]:
    return lambda stage, fraction: desk.notify(
        "gos/kataGoProgress", methods.KataGoProgress(stage=stage, fraction=fraction)
    )


async def _take_up(desk: Desk) -> None:
    """Every board hears who its analyst is now, and a turn that lacked KataGo can go on."""
    await desk.staff.close()
    for table in desk.tables:
        table.restaff(mended=True)
