"""Runs ESLint on the theme's JavaScript: `.venv/bin/python scripts/lint_javascript.py`.

The scripts share one scope, so ESLint gets them joined, as a site does. That lets it find a name that no
script declares, that none uses, or that two declare. It is installed into scripts/eslint/ at first use.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from mkdocs_rebasely._write import assets

PROJECT = Path(__file__).resolve().parent.parent
ESLINT = PROJECT / "scripts" / "eslint"
SOURCES = PROJECT / "theme_overrides" / "assets" / "rebasely" / "scripts"


def install_eslint() -> None:
    """Installs the locked versions, unless they are there already."""
    lock, installed_lock = ESLINT / "package-lock.json", ESLINT / "node_modules" / ".installed-lock.json"
    if installed_lock.is_file() and installed_lock.read_bytes() == lock.read_bytes():
        return
    npm = shutil.which("npm") or sys.exit("npm is not on PATH. Install Node.js, then run this again.")
    command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.run(command, cwd=ESLINT).returncode:
        sys.exit("Could not install ESLint.")
    shutil.copy(lock, installed_lock)


def source_lines(joined: str) -> dict[int, str]:
    """The `path:line` that each line of the joined script comes from."""
    places = {}
    for path in SOURCES.glob("*.js"):
        source = assets.compacted(path.read_text("utf-8"))
        lines_before = joined.count("\n", 0, joined.index(source))
        for line in range(1, source.count("\n") + 2):
            places[lines_before + line] = f"{path.relative_to(PROJECT).as_posix()}:{line}"
    return places


def problems_in(joined: str) -> list[str]:
    command = ["node", "node_modules/eslint/bin/eslint.js", "--stdin", "--format=json"]
    eslint = subprocess.run(command, cwd=ESLINT, input=joined, stdout=subprocess.PIPE, encoding="utf-8")
    if not eslint.stdout:
        sys.exit("ESLint could not run.")
    [result] = json.loads(eslint.stdout)
    places = source_lines(joined)
    problems = []
    for problem in result["messages"]:
        # The lines before the first script are the constants that assets.py writes.
        place = places.get(problem["line"], assets.__file__)
        problems.append(f"{place}: {problem['message']} [{problem['ruleId'] or 'syntax'}]")
    return problems


if __name__ == "__main__":
    install_eslint()
    script = assets.site_assets()[assets.SCRIPT]
    assert isinstance(script, bytes)
    sys.exit("\n".join(problems_in(script.decode())) or None)
