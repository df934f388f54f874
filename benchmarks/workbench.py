"""The generated repositories, and builds of them that several measures share."""

import shutil
import statistics
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import peers
from running import PROGRAMS, Cost, MeasureError, timed

HERE = Path(__file__).resolve().parent


class Size(NamedTuple):
    notes: int
    sources: int
    commits: int


@dataclass
class Workbench:
    folder: Path
    notes: int
    runs: int
    seed: int
    _builds: dict[tuple[Size, str], Cost] = field(default_factory=dict)

    def size(self, factor: int = 1) -> Size:
        """Code and history grow with the notes."""
        notes = self.notes * factor
        return Size(notes, notes // 5, notes * 2)

    def repository(self, size: Size) -> Path:
        generator = HERE / "generate.py"
        name = "-".join(map(str, (*size, self.seed, int(generator.stat().st_mtime))))
        if not (folder := self.folder / name).exists():
            progress(f"Generating {size}")
            shutil.rmtree(unfinished := self.folder / "unfinished", ignore_errors=True)
            options = [f"--{key}={value}" for key, value in (size._asdict() | {"seed": self.seed}).items()]
            # In a process of its own, since what we start inherits our peak of memory.
            timed([sys.executable, generator, unfinished, *options], self.folder)
            unfinished.rename(folder)
        else:
            # A run that was killed may have left an edit behind.
            timed(["git", "restore", "."], folder)
        return folder

    def median(self, run: Callable[[], Cost]) -> Cost:
        return Cost(*map(statistics.median, zip(*(run() for _ in range(self.runs)), strict=True)))

    def command(self, size: Size, *arguments: str) -> Cost:
        folder = self.repository(size)
        return self.median(lambda: timed([PROGRAMS / "mkdocs-rebasely", *arguments], folder))

    def build(self, size: Size, peer: str = "") -> Cost:
        if (size, peer) not in self._builds:
            folder = self.repository(size)
            command: list[str | Path] = [PROGRAMS / "mkdocs", "build", "--strict"]
            if peer:
                program, config = peers.PEERS[peer]
                (folder / "peer.yml").write_text(f"{config}site_dir: site/peer\n")
                command = [peers.install(self.folder / "peers") / program, "build", "-f", "peer.yml"]
            else:
                command += ["--site-dir", "site/ours"]
            progress(f"Building {size.notes:,} notes with {peer or 'mkdocs-rebasely'}")
            site = folder / "site" / ("peer" if peer else "ours")
            self._builds[size, peer] = self.median(lambda: _cold_build(command, folder, site, size))
        return self._builds[size, peer]

    def site(self, size: Size) -> Path:
        self.build(size)
        return self.repository(size) / "site/ours"


def _cold_build(command: Sequence[str | Path], folder: Path, site: Path, size: Size) -> Cost:
    for leftover in (site, folder / ".cache"):
        shutil.rmtree(leftover, ignore_errors=True)
    cost = timed(command, folder)
    if (pages := sum(1 for _ in site.rglob("index.html"))) < size.notes:
        raise MeasureError(f"{command[0]} wrote {pages} pages for {size.notes} notes")
    return cost


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
