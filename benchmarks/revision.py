"""Installs another revision of mkdocs-rebasely, to measure it beside the working tree."""

import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from running import MeasureError, timed

PROJECT = Path(__file__).resolve().parent.parent


def install(revision: str, work: Path) -> Path:
    """The folder of its programs. Its dependencies get the versions that the working tree has."""
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"]
    commit = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=False).stdout.strip()
    if not commit:
        raise MeasureError(f"`{revision}` is not a commit of this repository")
    folder = work / f"revision-{commit[:12]}"
    if not (folder / "bin/mkdocs-rebasely").exists():
        timed([sys.executable, "-m", "venv", folder], work)
        source, constraints = folder / "source.tar.gz", folder / "constraints.txt"
        timed(["git", "archive", "--prefix=source/", f"--output={source}", commit], PROJECT)
        others = (each for each in distributions() if each.name not in ("mkdocs-rebasely", "setuptools"))
        constraints.write_text("".join(f"{each.name}=={each.version}\n" for each in others))
        timed([folder / "bin/python", "-m", "pip", "install", "--constraint", constraints, source], folder)
    return folder / "bin"
