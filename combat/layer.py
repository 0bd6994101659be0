import time

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 10


class LocalLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """Channels' in-memory layer, without its sweep of every channel for every message."""

    _swept = float("-inf")

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept >= SWEEP_SECONDS:
            self._swept = time.monotonic()
            super()._clean_expired()
