"""The only way in which a test may start Ray."""

import contextlib
import os
import secrets
import site
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from tests.outside import require_modules


@contextlib.contextmanager
def local_ray(cpus):
    """A Ray on the loopback interface that contacts no other host. Yields its address.

    Programs that are started meanwhile inherit its settings and its token, and so can join it.
    """
    settings = {
        # Despite its name, this keeps Ray to loopback on every system. Ray reads it on import.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }
    with mock.patch.dict(os.environ, settings), tempfile.TemporaryDirectory() as home:
        import ray

        # Even with statistics off, Ray asks the clouds' metadata addresses where it is running,
        # unless it finds this file in its home.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        moved = {"HOME": home, "USERPROFILE": home, "PYTHONUSERBASE": site.getuserbase()}
        with mock.patch.dict(os.environ, moved):
            # "local" never joins a cluster that RAY_ADDRESS names or that already runs here.
            context = ray.init(address="local", num_cpus=cpus, include_dashboard=False)
        with context:
            yield context.address_info["address"]


def run_on_ray(*arguments):
    """What `python ARGUMENTS --ray ADDRESS` prints, with a Ray of its own at that address.

    Another process holds the Ray, which takes over signals and the report of uncaught errors.
    """
    require_modules("ray")
    command, root = [sys.executable, "-m", __name__, *arguments], Path(__file__).parents[1]
    return subprocess.run(command, cwd=root, stdout=subprocess.PIPE, text=True, check=True).stdout


if __name__ == "__main__":
    with local_ray(1) as address:
        subprocess.run([sys.executable, *sys.argv[1:], "--ray", address], check=True)
