import errno
import gc
import os
import socket
import sys
from argparse import Namespace

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.urls import get_resolver

from campaigns.links import server_addresses
from microsr_site.asgi import application
from microsr_site.schema import migrate
from rulesets.refusal import Refusal

if sys.platform != "win32":
    import resource


def _check_port(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what uses it, or choose another with --port."
            raise Refusal(message) from error
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Refusal(f"Cannot listen on {host}, port {port}: {cause}.") from error


def _allow_sockets() -> None:
    """Many systems start a process with room for only 256 or 1,024 open files."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * settings.MAX_SOCKETS
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run(args: Namespace) -> None:
    host, port = settings.LISTEN_HOST, args.port
    _check_port(host, port)
    migrate()
    _allow_sockets()
    get_resolver().check()
    # What is loaded by now stays for good, so the collector need not walk it during play.
    gc.freeze()
    # A full collection walks every open socket, and stops all tables meanwhile: keep it rare.
    gc.set_threshold(10_000)

    def greet() -> None:
        first, *others = server_addresses(port)
        lines = [f"MicroSR Table is ready. Open {first}"]
        lines += (f"On your network: {address}" for address in others)
        print(*lines, f"Data folder: {settings.DATA_DIR}", "Ctrl-C stops it.", sep="\n", flush=True)

    server = Server(
        application,
        [f"{each}:backlog=1024" for each in build_endpoint_description_strings(host, port)],
        ready_callable=greet,
        # After a restart every table knocks at once.
        websocket_connect_timeout=60,
        websocket_handshake_timeout=60,
    )
    server.run()
    if server.abort_start:
        raise Refusal(f"Cannot listen on {host}, port {port}.")
