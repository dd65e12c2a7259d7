"""How much of the engine's time one key may take, over all its connections."""

import time

_FLOOR = 1 / 160  # seconds that any request counts as
_CEILING = 0.05  # since one that waits is timed with all that ran meanwhile


class Budget:
    """It earns `share` of each second, and saves up at most `burst` seconds."""

    def __init__(self, share: float, burst: float) -> None:
        self._share, self._burst = share, burst
        self._credit, self._credited_at = burst, time.monotonic()

    def admit(self) -> bool:
        now = time.monotonic()
        self._credit = min(self._credit + (now - self._credited_at) * self._share, self._burst)
        self._credited_at = now
        if self._credit <= 0:
            return False
        self._credit -= _FLOOR
        return True

    def charge(self, seconds: float) -> None:
        """For what a request that was admitted really took."""
        self._credit -= max(min(seconds, _CEILING) - _FLOOR, 0)
