"""Mends a fault of Wine's in every Python that the tests start there.

Wine refuses a non-blocking `send` as "would block" while another thread's is under way, however
empty the socket. Threads wake an asyncio loop by sending it a byte, and asyncio takes that refusal
to mean that unread bytes will wake it anyway. So the loop sleeps on, with a request unanswered.
"""

import socket
import threading
from collections.abc import Callable

_one_at_a_time = threading.RLock()
_send: Callable[..., int] = socket.socket.send


def _send_alone(self: socket.socket, data: bytes, flags: int = 0) -> int:
    if self.getblocking():
        return _send(self, data, flags)
    with _one_at_a_time:
        return _send(self, data, flags)


socket.socket.send = _send_alone
