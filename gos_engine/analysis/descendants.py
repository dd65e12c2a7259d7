"""Starting a program so that it can be ended together with whatever it starts.

A command may be a script that starts the engine, and on Windows a virtual environment's Python
is a launcher too. Ending only the first process would leave the one that thinks.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import weakref
    from ctypes import wintypes

    _CREATE_SUSPENDED = 4
    _kernel, _native = ctypes.WinDLL("kernel32"), ctypes.WinDLL("ntdll")
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE


class Ancestor(subprocess.Popen[bytes]):
    """Its input and output are pipes. It has no window, and the terminal's Ctrl+C passes it by."""

    def __init__(self, arguments: list[str], folder: Path | None, stderr: int | None) -> None:
        pipe = subprocess.PIPE
        if sys.platform == "win32":
            # Held until it is in the job, so that nothing that it starts is left out.
            flags = subprocess.CREATE_NO_WINDOW | _CREATE_SUSPENDED
            super().__init__(
                arguments, cwd=folder, stdin=pipe, stdout=pipe, stderr=stderr, creationflags=flags
            )
            process = wintypes.HANDLE(self._handle)  # type: ignore[attr-defined]
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            weakref.finalize(self, _kernel.CloseHandle, self._job).atexit = False
            _kernel.AssignProcessToJobObject(self._job, process)
            _native.NtResumeProcess(process)
        else:
            super().__init__(
                arguments,
                cwd=folder,
                stdin=pipe,
                stdout=pipe,
                stderr=stderr,
                start_new_session=True,
            )

    def kill_all(self) -> None:
        if sys.platform == "win32":
            _kernel.TerminateJobObject(self._job, 1)
            self.kill()  # a sandbox may have refused it the job
        else:
            os.killpg(self.pid, signal.SIGKILL)
