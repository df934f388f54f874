"""Remakes docs/images/ from the sample and the tutorial: `.venv/bin/python scripts/screenshots.py`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT / "tests"))

from chromium import launch_chromium  # noqa: E402 (the path must be set first)
from recipes.tutorial import PICTURES, follow  # noqa: E402

SHOTS = {
    "note": ("kb/concepts/fan-out.html", "light", 880),
    "architecture": ("architecture/index.html", "light", 1000),
    "map": ("kb/map.html", "dark", 770),
}
CONFIG = """
site_name: Doorknock
use_directory_urls: false
plugins: [search, rebasely]
theme:
  name: material
  font: false
  features: [navigation.indexes, navigation.tabs]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}
"""


def build(root: Path) -> Path:
    """Builds the sample, with a history in which one note has gone stale. Returns the site's folder."""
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


def shoot(browser: Browser, site: Path) -> None:
    for name, (address, scheme, height) in SHOTS.items():
        page = browser.new_page(viewport={"width": 1280, "height": height}, color_scheme=scheme)
        page.goto((site / address).as_uri())
        if name == "note":
            page.locator(".rb-body .rb-link").first.hover()
        page.wait_for_selector(".rb-preview, [data-state=drawn]")
        if name == "architecture":
            page.get_by_role("button", name="Fit").click()
        page.screenshot(path=PROJECT / "docs/images" / f"{name}.png", animations="disabled")


def shoot_tutorial(browser: Browser, folder: Path) -> None:
    for repo, step in follow(folder):
        if step.picture:
            subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=repo.root, check=True)
            page = browser.new_page(viewport={"width": 1280, "height": 640})
            page.goto((repo.site / PICTURES[step.picture][0] / "index.html").as_uri())
            page.screenshot(path=PROJECT / "docs" / step.picture, animations="disabled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        shoot(browser, build(Path(scratch, "sample")))
        shoot_tutorial(browser, Path(scratch, "tutorial"))
