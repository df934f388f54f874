"""Installs another revision of mkdocs-rebasely, to measure it beside the working tree."""

import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from running import MeasureError, timed

PROJECT = Path(__file__).resolve().parent.parent


def install(revision: str, work: Path) -> Path:
    """Installs a revision, with the working tree's versions of its dependencies. Gives its `bin` folder."""
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"]
    commit = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=False).stdout.strip()
    if not commit:
        raise MeasureError(f"`{revision}` is not a commit of this repository")
    folder = work / f"revision-{commit[:12]}"
    if not (folder / "bin/mkdocs-rebasely").exists():
        timed([sys.executable, "-m", "venv", folder], work)
        source, constraints = folder / "source.tar.gz", folder / "constraints.txt"
        timed(["git", "archive", "--prefix=source/", f"--output={source}", commit], PROJECT)
        others = (
            package for package in distributions() if package.name not in ("mkdocs-rebasely", "setuptools")
        )
        constraints.write_text("".join(f"{package.name}=={package.version}\n" for package in others))
        timed([folder / "bin/python", "-m", "pip", "install", "--constraint", constraints, source], folder)
    return folder / "bin"
