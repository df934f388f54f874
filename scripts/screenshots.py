"""Remakes docs/images/ from the sample and the tutorial: `.venv/bin/python scripts/screenshots.py`.

Given the path of a checkout that has a map, it makes only the picture of that map. It changes nothing there.
"""

import json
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
    "note": ("kb/concepts/retry-schedule.html", "light", 1000),
    "architecture": ("architecture/index.html", "light", 1050),
    "map": ("kb/map.html", "dark", 770),
}
EDIT = ("src/retry/index.ts", "|| 0, 12 * HOUR", "|| 0, 6 * HOUR")
CONFIG = """
use_directory_urls: false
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
    (root / "mkdocs.yml").write_text(f"site_name: Doorknock\nplugins: [search, rebasely]{CONFIG}")

    def commit(message: str, day: str) -> None:
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{day}T12:00:00Z")
        git = ["git", "-c", "user.name=Sample", "-c", "user.email=sample@example.com"]
        for arguments in (["add", "--all"], ["commit", "--quiet", "--message", message]):
            subprocess.run(git + arguments, cwd=root, env=os.environ | dates, check=True)

    subprocess.run(["git", "init", "--quiet"], cwd=root, check=True)
    subprocess.run(["git", "remote", "add", "origin", "https://example.com/doorknock"], cwd=root, check=True)
    commit("Start", "2026-11-24")
    path, before, after = EDIT
    code = (root / path).read_text()
    assert before in code, f"{path} no longer has `{before}`."
    (root / path).write_text(code.replace(before, after))
    commit("Wait at most six hours for Retry-After", "2026-12-18")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=root, check=True)
    return root / "site"


def shoot(browser: Browser, site: Path) -> None:
    for name, (address, scheme, height) in SHOTS.items():
        page = browser.new_page(viewport={"width": 1280, "height": height}, color_scheme=scheme)
        page.goto((site / address).as_uri())
        if name != "note":
            page.wait_for_selector("[data-state=drawn]")
        if name == "architecture":
            page.get_by_role("button", name="Fit").click()
        page.screenshot(path=PROJECT / "docs/images" / f"{name}.png", animations="disabled")


def shoot_map(browser: Browser, checkout: Path, folder: Path) -> None:
    (folder / "docs").mkdir()
    plugins = [{"rebasely": {"root": str(checkout), "fail_on_error": False}}]
    (folder / "mkdocs.yml").write_text(f"site_name: Map\nplugins: {json.dumps(plugins)}{CONFIG}")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True)
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.goto((folder / "site/architecture/index.html").as_uri())
    page.wait_for_selector("[data-state=drawn]")
    page.get_by_role("button", name="Full screen").click()
    page.mouse.move(0, 0)
    page.screenshot(path=PROJECT / "docs/images/crowded-map.png", animations="disabled")


def shoot_tutorial(browser: Browser, folder: Path) -> None:
    for repo, step in follow(folder):
        if step.picture:
            subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=repo.root, check=True)
            page = browser.new_page(
                viewport={"width": 1280, "height": 800 if "stale" in step.picture else 640}
            )
            page.goto((repo.site / PICTURES[step.picture][0] / "index.html").as_uri())
            page.screenshot(path=PROJECT / "docs" / step.picture, animations="disabled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        if sys.argv[1:]:
            shoot_map(browser, Path(sys.argv[1]).resolve(), Path(scratch))
        else:
            shoot(browser, build(Path(scratch, "sample")))
            shoot_tutorial(browser, Path(scratch, "tutorial"))
