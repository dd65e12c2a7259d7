"""Puts the web pages into the wheel and the sdist. Without Node, all else still installs."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Pages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        script = Path(self.root, "scripts", "pages.mjs")
        if not script.exists():  # an sdist, which has them built
            return
        named = os.environ.get("GOS_NODE")  # by a build that must not go without them
        node = named or shutil.which("node")
        if not node or subprocess.run([node, script], check=bool(named)).returncode:
            self.app.display_warning("The web pages were not built: that needs Node.js and npm.")
