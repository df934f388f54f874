"""Remakes docs/images/ from the sample: `.venv/bin/python scripts/screenshots.py`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

PROJECT = Path(__file__).resolve().parent.parent
CONFIG = """
site_name: Doorknock
use_directory_urls: false
plugins: [rebasely]
theme:
  name: material
  font: false
  features: [navigation.indexes, navigation.tabs]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}
"""


def build(root: Path) -> Path:
    """The sample, with a history of its own in which one note's code has moved on."""
    shutil.copytree(PROJECT / "sample_repo", root)
    (root / "docs").mkdir(exist_ok=True)
    (root / "mkdocs.yml").write_text(CONFIG)

    def commit(message: str, day: str) -> None:
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{day}T12:00:00Z")
        git = ["git", "-c", "user.name=Sample", "-c", "user.email=sample@example.com"]
        for arguments in (["add", "--all"], ["commit", "--quiet", "--message", message]):
            subprocess.run(git + arguments, cwd=root, env=os.environ | dates, check=True)

    subprocess.run(["git", "init", "--quiet"], cwd=root, check=True)
    subprocess.run(["git", "remote", "add", "origin", "https://example.com/doorknock"], cwd=root, check=True)
    commit("Start", "2026-11-24")
    with (root / "src/delivery/dispatcher.ts").open("a") as code:
        code.write("\n")
    commit("Skip endpoints that are paused", "2026-12-18")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=root, check=True)
    return root / "site"


def shoot(page: Page, site: Path) -> None:
    def save(name: str) -> None:
        page.screenshot(path=PROJECT / "docs/images" / f"{name}.png", animations="disabled")

    page.goto((site / "kb/concepts/fan-out.html").as_uri())
    page.locator(".rb-body .rb-link").first.hover()
    page.wait_for_selector(".rb-preview")
    save("note")

    page.mouse.move(0, 0)
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.goto((site / "architecture/index.html").as_uri())
    page.wait_for_selector("[data-state=drawn]")
    save("architecture")

    # Material remembers the palette that it first chose.
    page.evaluate("localStorage.clear()")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((site / "kb/map.html").as_uri())
    page.wait_for_selector("[data-state=drawn]")
    save("map")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium")
        )
        shoot(browser.new_page(viewport={"width": 1280, "height": 800}), build(Path(scratch, "sample")))
