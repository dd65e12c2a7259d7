"""The real KataGo, behind a script that notes each process that it starts."""

import os
import shlex

from tests.outside import require_katago, require_posix


class WatchedKataGo:
    def __init__(self, folder):
        require_posix("It is watched through a shell script, and stopped by signals.")
        program, network = require_katago()
        script, self._pids = folder / "my katago", folder / "pids"
        pids, program = shlex.quote(str(self._pids)), shlex.quote(str(program))
        script.write_text(f'#!/bin/sh\necho $$ >> {pids}\nexec {program} "$@"\n')
        script.chmod(0o755)
        self._pids.touch()
        self.path, self.model = str(script), str(network)

    @property
    def pids(self):
        return list(map(int, self._pids.read_text().split()))

    def signal(self, number):
        os.kill(self.pids[-1], number)
