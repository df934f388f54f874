"""A real `mkdocs serve` on the loopback address."""

import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from forking import start
from helpers import PROGRAMS

PATIENCE = 60
_OPENER = build_opener(ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, address, log):
        self.address, self._log = address, log

    @property
    def log(self):
        return self._log.read_text()

    @property
    def builds(self):
        """How often MkDocs has built the site."""
        return self.log.count("Building documentation...")

    def open(self, url):
        """A request that hangs fails the test."""
        return _OPENER.open(self.address + quote(url), timeout=PATIENCE)

    def fetch(self, url):
        """The status and the body."""
        try:
            with self.open(url) as response:
                return response.status, response.read()
        except HTTPError as error:
            return error.code, error.read()
        except URLError:
            return 0, b""

    def get(self, url):
        return self.fetch(url)[1].decode()

    def until(self, problem):
        """Waits until a function has nothing more to complain of."""
        deadline = time.monotonic() + PATIENCE
        while found := problem():
            assert time.monotonic() < deadline, f"{found}\n{self.log[-4000:]}"
            time.sleep(0.1)

    def wait(self, url, present="", absent="\0", status=200):
        def problem():
            code, body = self.fetch(url)
            is_right = code == status and present in body.decode() and absent not in body.decode()
            return not is_right and f"{url} gives {code}, and should have `{present}` but not `{absent}`"

        self.until(problem)


@contextmanager
def serving(repo, *flags, program="mkdocs", port=0, path="", log=None):
    port, log = port or free_port(), log or repo.root.parent / "serve.log"
    flags = flags if "--no-livereload" in flags else ["--livereload", *flags]
    arguments = ["serve", "-f", "mkdocs.yml", "--dev-addr", f"127.0.0.1:{port}", *flags]
    log.write_text("")
    process = start(program, arguments, repo.root, dict(os.environ), dict.fromkeys((1, 2), log))
    try:
        server = Server(f"http://127.0.0.1:{port}/{path}", log)
        server.until(lambda: process.is_alive() and not server.fetch("")[0])
        assert process.is_alive(), server.log
        yield server
        assert "Traceback" not in server.log, server.log
    finally:
        if process.is_alive():
            # Interrupted, MkDocs removes its temporary folder.
            os.kill(process.pid, signal.SIGINT)
        process.join(10)
        process.kill()


@contextmanager
def serving_as_installed(repo):
    """Starts the installed `mkdocs` as a user does, with none of the shortcuts of a fork. Ctrl-C ends it."""
    address, log = f"127.0.0.1:{free_port()}", repo.root.parent / "serve.log"
    command = [PROGRAMS / "mkdocs", "serve", "--livereload", "--dev-addr", address]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=repo.root, stdout=output, stderr=output) as process,
    ):
        try:
            server = Server(f"http://{address}/", log)
            server.until(lambda: process.poll() is None and not server.fetch("")[0])
            assert process.poll() is None, server.log
            yield server
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 0 and "Traceback" not in server.log, server.log
        finally:
            process.kill()
