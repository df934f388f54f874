import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

import pytest

from helpers import PROGRAMS


class Server:
    def __init__(self, port, log):
        self.address, self._log = f"http://127.0.0.1:{port}/", log

    @property
    def log(self):
        return self._log.read_text()

    def get(self, url):
        """A request that hangs fails the test."""
        try:
            return build_opener(ProxyHandler({})).open(self.address + url, timeout=60).read().decode()
        except HTTPError as error:
            return f"status {error.code}"
        except URLError:
            return ""

    def wait(self, url, present="", absent="\0"):
        deadline = time.monotonic() + 60
        while not ((page := self.get(url)) and present in page and absent not in page):
            assert time.monotonic() < deadline, self.log
            time.sleep(0.1)
        return page


@contextmanager
def serving(repo, *flags):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = repo.root.parent / "serve.log"
    command = [PROGRAMS / "mkdocs", "serve", "--livereload", "--dev-addr", f"127.0.0.1:{port}", *flags]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=repo.root, stdout=output, stderr=output) as process,
    ):
        try:
            server = Server(port, log)
            server.wait("")
            yield server
            assert "Traceback" not in server.log
        finally:
            process.terminate()


@pytest.mark.parametrize("config", [{}, {"docs_dir": ".rebasely"}], ids=["docs", "no docs"])
def test_each_edit_addition_and_deletion_gives_one_rebuild(repo, config):
    repo.note("a").configure(**config).commit()
    with serving(repo) as server:
        repo.note("a", "Edited.")
        server.wait("kb/guides/a/", "Edited.")
        repo.note("b", "A sentence on [[a]].")
        server.wait("kb/guides/a/", "A sentence on")
        repo.write({".rebasely/kb/guides/b.md": None})
        server.wait("kb/guides/a/", absent="A sentence on")
        assert server.get("kb/guides/b/") == "status 404"
        repo.write({".rebasely/architecture/system.yaml": "components: {mail: {kind: external}}"})
        server.wait("architecture/components/mail/", "mail", absent="status 404")
        assert server.log.count("Building documentation...") == 5
    assert repo.git("status", "--porcelain").split() == [
        "M",
        ".rebasely/kb/guides/a.md",
        "??",
        ".rebasely/architecture/",
    ]


@pytest.mark.parametrize("flags", [[], ["--strict"]])
def test_errors_show_and_go_without_stopping_the_server(repo, flags):
    repo.note("a", "[[gone]]").configure()
    with serving(repo, *flags) as server:
        assert "names no note" in server.get("kb/guides/a/") and "error[missing-note]" in server.log
        repo.note("a")
        server.wait("kb/guides/a/", absent="rb-banner--problems")
        repo.write({".rebasely/kb/guides/a.md": "---\nid: [\n---\n"})
        server.wait("kb/guides/a/", "not valid YAML")


def test_the_folder_may_come_go_and_move_and_code_is_watched_too(repo):
    system = "components:\n  a: {kind: library, owns: [a.ts]}\n  b: {kind: library, owns: [b.ts]}\n"
    repo.write({"a.ts": "import { b } from './b'; b();", "b.ts": "export const b = () => 1;"}).configure()
    with serving(repo) as server:
        assert "no .rebasely" in server.get("")
        repo.write({".duragit/architecture/system.yaml": system})
        server.wait("architecture/", "undeclared-connection")
        (repo.root / ".duragit").rename(repo.root / ".rebasely")
        server.wait("architecture/", ".rebasely/architecture/system.yaml", absent=".duragit")
        repo.write({"a.ts": ""})
        server.wait("architecture/", absent="undeclared-connection")
