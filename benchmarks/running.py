"""Runs and times programs, and serves sites on the loopback address."""

import functools
import os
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
    """`mkdocs serve`, for as long as a `with` block lasts."""

    def __init__(self, folder: Path, flags: Sequence[str]) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._address = f"127.0.0.1:{probe.getsockname()[1]}"
        command = [str(PROGRAMS / "mkdocs"), "serve", "--quiet", "--livereload", "-a", self._address, *flags]
        self._name = " ".join(["mkdocs serve", *flags])
        self._process = subprocess.Popen(command, cwd=folder, env=_ENVIRONMENT, stdout=sys.stderr)

    def __enter__(self) -> "LiveSite":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.wait()

    def page(self, route: str) -> str:
        """Empty while it can't be had."""
        url = f"http://{self._address}/{route}/"
        with suppress(OSError), _WITHOUT_PROXY.open(url, timeout=PATIENCE) as response:
            return str(response.read().decode())
        return ""

    def wait_for(self, route: str, text: str, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while text not in self.page(route):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise MeasureError(f"`{self._name}` never showed `{text}` at {route}/")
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
