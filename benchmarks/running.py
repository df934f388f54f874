"""Runs and times programs, and serves sites on the loopback address."""

import functools
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

PROGRAMS = Path(sys.executable).parent
PATIENCE = 600
"""Seconds to wait for a page."""

_ENVIRONMENT = os.environ | {"NO_MKDOCS_2_WARNING": "1"}
_WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class MeasureError(Exception):
    """What was to be measured did not work, so it has no figure."""


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    is_met: bool | None = None


class Cost(NamedTuple):
    wall: float
    cpu: float
    """With that of its child processes."""
    megabytes: float
    """The peak of its largest process."""


def timed(command: Sequence[str | Path], folder: Path) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=_ENVIRONMENT, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            tail = output.read()[-2000:].decode(errors="replace")
            raise MeasureError(f"`{' '.join(map(str, command))}` exited with {process.returncode}:\n{tail}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


class LiveSite:
    """A development server, for as long as a `with` block lasts."""

    def __init__(self, command: Sequence[str | Path], folder: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.url, self._name = f"http://{address}/", f"{Path(command[0]).name} serve"
        self._process = subprocess.Popen(
            [*command, "-a", address], cwd=folder, env=_ENVIRONMENT, stdout=subprocess.DEVNULL
        )

    def __enter__(self) -> "LiveSite":
        return self

    def __exit__(self, *_: object) -> None:
        # Interrupted, MkDocs removes its temporary folder.
        self._process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(60)
        self._process.kill()

    def page(self, route: str) -> str:
        """The text at an address within the site, or nothing while it can't be had."""
        with suppress(OSError), _WITHOUT_PROXY.open(self.url + route, timeout=PATIENCE) as response:
            return str(response.read().decode())
        return ""

    def wait_for(self, route: str, text: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while text not in self.page(route):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise MeasureError(f"`{self._name}` never showed `{text}` at {route}")
            time.sleep(0.05)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosted(site: Path) -> Iterator[str]:
    """The address of a built site."""
    handler = functools.partial(_QuietHandler, directory=str(site))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
