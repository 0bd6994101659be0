"""The threads that run views and queries. They live on, and so do their connections."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import close_old_connections, connection

T = TypeVar("T")

_POOL = ThreadPoolExecutor(settings.WORKER_THREADS, "worker")
# SQLite takes one writer at a time. In one thread, commands queue instead of sleeping on its lock.
_COMMANDS = ThreadPoolExecutor(1, "commands") if connection.vendor == "sqlite" else _POOL


async def in_worker(work: Callable[..., T], *args: object, command: bool = False) -> T:
    def run() -> T:
        try:
            return work(*args)
        finally:
            close_old_connections()

    pool = _COMMANDS if command else _POOL
    return await sync_to_async(run, thread_sensitive=False, executor=pool)()
