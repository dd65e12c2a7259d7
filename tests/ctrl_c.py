"""Ctrl+C as Windows delivers it: on another thread, so that it ends no wait of the main one's."""

_PRELUDE = """
import os, signal, threading, time
def press():
    while not os.path.exists({key!r}):
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)
# A test run in the background would pass on its own deafness to SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press, daemon=True).start()
"""


def pressed_once_there_is(key):
    """Python to put before a program. `key` is a file, which the test makes."""
    return _PRELUDE.format(key=str(key))
