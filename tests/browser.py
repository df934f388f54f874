"""A real browser, cut off from the network, for every test that needs one.

`page` is a tab; `new_page(**context_options)` makes more, such as a phone's. A test fails if one of them
logs an error, throws, or asks for anything but a file or a folder given to `serve`.
"""

import sys
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from chromium import launch_chromium

AXE = Path(sys.prefix, "share", "axe-core.js")
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def end_headers(self):
        # Libraries never change, and the browser keeps their compiled code. A test may build the rest again.
        is_library = "/vendor/" in self.path or ".min." in self.path
        self.send_header("Cache-Control", "max-age=3600" if is_library else "no-store")
        super().end_headers()


class Servers(ExitStack):
    def __init__(self):
        super().__init__()
        self.addresses = {}

    def __call__(self, folder):
        if folder not in self.addresses:
            handler = partial(QuietHandler, directory=folder)
            server = self.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            # A browser that leaves a page drops its connections, which is no fault.
            server.handle_error = lambda *arguments: None
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            self.callback(server.shutdown)
            self.addresses[folder] = f"http://127.0.0.1:{server.server_port}/"
        return self.addresses[folder]


@pytest.fixture(scope="module")
def serve():
    """`serve(folder)` gives an address that ends in a slash. The folder may be filled later."""
    with Servers() as servers:
        yield servers


@pytest.fixture
def complaints():
    """What went wrong in the browser. A test that expects something checks this list, then clears it."""
    return []


@pytest.fixture
def new_page(browser, serve, complaints):
    def is_outside(url):
        return not url.startswith(("file:", "data:", "blob:", *serve.addresses.values()))

    def on_request(request):
        if is_outside(request.url):
            complaints.append(f"outside request: {request.url}")

    def on_console(message):
        url = message.location.get("url", "")
        # A full Chromium asks any server for this file of its own accord, where a page names no icon.
        if message.type == "error" and urlsplit(url).path != "/favicon.ico":
            complaints.append(f"console: {message.text} ({url})")

    def make(**options):
        context = browser.new_context(**DESKTOP | {"reduced_motion": "reduce"} | options)
        stack.callback(context.close)
        context.set_default_timeout(20_000)
        context.on("request", on_request)
        context.on("console", on_console)
        context.on("weberror", lambda event: complaints.append(f"thrown: {event.error.stack or event.error}"))
        return context.new_page()

    with ExitStack() as stack:
        yield make
    assert complaints == []


@pytest.fixture
def page(new_page):
    return new_page()


def swipe(page, *fingers):
    """Each finger is a start and an end."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        points = [
            {"x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8, "id": index}
            for index, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def axe_violations(page, selector):
    """Where the elements that match break WCAG 2.1 AA, as one line each."""
    assert AXE.is_file(), "axe-core is missing: run `python hatch_build.py --tests`"
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8") + ";0")
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "preload": False, "iframes": False}
    found = page.evaluate("async ([s, o]) => (await axe.run(s, o)).violations", [selector, options])
    return [
        f"{rule['id']}: {node['html'][:120]}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
