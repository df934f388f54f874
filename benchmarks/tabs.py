"""A browser for the measures that need one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from running import PATIENCE

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

from chromium import launch_chromium


@contextmanager
def new_tab() -> Iterator[Page]:
    """A tab of a new browser, with nothing cached, that can reach only the loopback address."""
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        yield page
