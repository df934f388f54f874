"""Takes part in `mkdocs serve`: answers saves and requests, so that no failure leaves a tab waiting."""

import logging
import os
import posixpath
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from ..._model.findings import Severity
from ..._model.options import Options
from ..._model.slugs import digest
from ..._write.html.notice import failure_page, with_notice
from ..._write.report import as_text, printable
from ..build import Build
from ..log import log
from .on_request import OnRequest, OutdatedError
from .rebuilds import Rebuilds

_SECONDS_OF_QUIET_BEFORE_A_BUILD = 0.02


def will_live_reload() -> bool:
    """Whether `on_serve` will come. It comes after the first build, so only the command line can tell."""
    context = click.get_current_context(silent=True)
    flags = context.params if context else {}
    # ProperDocs has the second flag, and leaves the first one false.
    return bool(flags.get("livereload")) or flags.get("no_livereload") is False


class LiveServer:
    """Wraps the builder and the WSGI application of MkDocs' server."""

    def __init__(self, refresh: Callable[[], bool]) -> None:
        """`refresh` updates the site without MkDocs, and says whether it could."""
        self._refresh = refresh
        self._lock = threading.Lock()
        """Held while the site is built or a file is rendered."""
        self._background_lock = threading.Lock()
        self._rebuilds = Rebuilds(self._lock)
        self.watcher = self._rebuilds.watcher
        self._site: OnRequest | None = None
        self._version = 0
        self._written: set[str] = set()
        self._errors: list[str] = []
        """What is wrong in the knowledge bases, which may be why a page is missing."""
        self._build_errors: list[str] = []

    def follow(
        self, options: Options, config: MkDocsConfig, build: Build | None, failures: list[str]
    ) -> None:
        """Takes note of the bases as they were just read. `build` is None if none could be."""
        findings = build.site.findings if build else ()
        errors = [as_text(finding) for finding in findings if finding.severity is Severity.ERROR]
        self._errors, self._root = [*failures, *errors], Path(config.site_dir)
        self._rebuilds.follow(options, config, build)

    def offer(self, site: OnRequest | None) -> None:
        """Takes over after a MkDocs build. Without `site`, that build has written every file."""
        self._site = site
        if site:
            self._discard(site.gathered)
            self._written = set(site.user_pages)

    def attach(self, server: LiveReloadServer, config: MkDocsConfig) -> None:
        self._mkdocs_build, self._mount = server.builder, server.mount_path
        self._content_type: Callable[[str], str] = server._guess_type
        self._mkdocs_app: WSGIApplication = server.get_app()  # type: ignore[assignment]
        server.builder, server.build_delay = self._build, _SECONDS_OF_QUIET_BEFORE_A_BUILD
        server.set_app(self._answer)
        self._rebuilds.start(server, config)

    def _build(self) -> None:
        """Never raises, since MkDocs would then hold every request until the next build."""
        site, messages = self._site, BufferingHandler(capacity=1000)
        messages.setLevel(logging.WARNING)
        loggers = [logging.getLogger(name) for name in ("mkdocs", "properdocs")]
        if site:
            site.is_outdated = True
        with self._lock:
            self._version += 1
            self._discard(self._written)
            needs_mkdocs = self._rebuilds.needs_mkdocs.is_set()
            self._rebuilds.needs_mkdocs.clear()
            self._written, self._build_errors = set(), []
            for logger in loggers:
                logger.addHandler(messages)
            try:
                if site and not needs_mkdocs and self._refresh():
                    site.is_outdated = False
                else:
                    self._site = None
                    self._mkdocs_build()
            except (Exception, SystemExit) as error:
                logged = [record.getMessage() for record in messages.buffer[-10:]]
                self._site, self._build_errors = None, [*logged, _logged(error)]
            finally:
                for logger in loggers:
                    logger.removeHandler(messages)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Puts the file on disk and sends it, starting again whenever a build comes in between."""
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")
        if path.startswith("/livereload/") or not f"{path}/".startswith(self._mount):
            return self._mkdocs_app(environ, start_response)
        name = path[len(self._mount) :] + ("index.html" if path.endswith("/") else "")
        name = posixpath.normpath(f"/{name}").lstrip("/")
        while True:
            version = self._version
            with suppress(OutdatedError, FileNotFoundError):
                status, sent = self._provide(name)
                (found, headers), body = self._response(sent, environ)
                if version == self._version:
                    start_response(status or found, headers)
                    return body

    def _response(self, name: str, environ: WSGIEnvironment) -> tuple[list[Any], Iterable[bytes]]:
        """The status and headers, and the body. MkDocs adds the script that reloads a tab to a page."""
        # MkDocs opens any other file and then measures it by name, which fails if a save has removed it.
        if name and not name.endswith(".html"):
            content = (self._root / name).read_bytes()
            headers = [("Content-Type", self._content_type(name)), ("Content-Length", str(len(content)))]
            return ["200 OK", headers], [content]
        head: list[Any] = []
        if name:
            environ = environ | {"PATH_INFO": (self._mount + name).encode().decode("latin-1")}
        return head, self._mkdocs_app(environ, lambda *parts: head.extend(parts))  # type: ignore[arg-type]

    def _provide(self, name: str) -> tuple[str, str]:
        """Makes a file if need be. Gives the status of a failure, and the file or notice to send."""
        try:
            self._make_in_background(name)
            with self._lock:
                if self._build_errors and (name.endswith(".html") or not self._make(name)):
                    return self._notice("500 Internal Server Error", self._build_errors)
                if self._make(name):
                    return "", name
                # MkDocs redirects to a folder that has an index.
                if self._make(posixpath.join(name, "index.html")):
                    return "", ""
                page = (self._root / "404.html").read_text("utf-8") if self._make("404.html") else ""
                return self._notice("404 Not Found", self._errors, page)
        except OutdatedError:
            raise
        except Exception as error:
            with self._lock:
                return self._notice("500 Internal Server Error", [_logged(error)])

    def _make(self, name: str) -> bool:
        """Whether the file exists, or does now."""
        if not self._exists(name) and self._site and name in self._site.writers:
            self._store(name, self._site.writers[name]())
        return self._exists(name)

    def _make_in_background(self, name: str) -> None:
        with self._lock:
            version, write = self._version, self._site.background_writer(name) if self._site else None
        if not write:
            return
        with self._background_lock:
            if not self._exists(name):
                content = write()
                with self._lock:
                    if version != self._version:
                        raise OutdatedError
                    if content is not None:
                        self._store(name, content)

    def _notice(self, status: str, problems: list[str], page: str = "") -> tuple[str, str]:
        title = "There is no such page" if status.startswith("404") else "The site could not be built"
        html = with_notice(page or failure_page(title), problems)
        name = f"rebasely-notice-{digest(html)}.html"
        self._store(name, html.encode())
        return status, name

    def _exists(self, name: str) -> bool:
        return os.path.isfile(self._root / name)

    def _store(self, name: str, content: bytes) -> None:
        """Replaces the file whole, since another request may be reading it."""
        path, unfinished = self._root / name, self._root / ".unfinished"
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(content)
        unfinished.replace(path)
        self._written.add(name)

    def _discard(self, names: Iterable[str]) -> None:
        for name in names:
            (self._root / name).unlink(missing_ok=True)


def _logged(error: BaseException) -> str:
    """Logs and returns what went wrong. Jinja puts a template's file and line into the traceback."""
    message = str(error)
    if not isinstance(error, click.ClickException):
        frame = traceback.extract_tb(error.__traceback__)[-1]
        message = f"{frame.filename}:{frame.lineno}: {type(error).__name__}: {error}"
    log.error(printable(message))
    log.debug("Where it was raised:", exc_info=error)
    return message
