"""The generated repositories, and builds of them that several measures share."""

import shutil
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import peers
import revision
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
    against: str = ""
    """A revision of this project to measure beside the working tree."""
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

    def command(self, size: Size, *arguments: str) -> Cost:
        folder = self.repository(size)
        return _median([timed([PROGRAMS / "mkdocs-rebasely", *arguments], folder) for _ in range(self.runs)])

    def build(self, size: Size, peer: str = "") -> Cost:
        if (size, peer) not in self._builds:
            self.race(size, [peer])
        return self._builds[size, peer]

    def race(self, size: Size, builders: Sequence[str]) -> None:
        """Times the builders in turns, so that a machine whose speed drifts favours none. Ours is ""."""
        rounds = [[self._build_once(size, builder) for builder in builders] for _ in range(self.runs)]
        for builder, costs in zip(builders, zip(*rounds, strict=True), strict=True):
            self._builds[size, builder] = _median(costs)

    def command_of(self, builder: str, action: str, folder: Path) -> list[str | Path]:
        """How the working tree (the empty name), the other revision or a peer runs `build` or `serve`."""
        if builder in peers.PEERS:
            program, config = peers.PEERS[builder]
            (folder / "peer.yml").write_text(f"{config}site_dir: site/peer\n")
            return [peers.install(self.folder / "peers") / program, action, "-f", "peer.yml"]
        programs = revision.install(builder, self.folder) if builder else PROGRAMS
        site = "site/peer" if builder else "site/ours"
        flags = ["--strict", "--site-dir", site] if action == "build" else ["--quiet", "--livereload"]
        return [programs / "mkdocs", action, *flags]

    def _build_once(self, size: Size, peer: str) -> Cost:
        folder = self.repository(size)
        command = self.command_of(peer, "build", folder)
        cost = _cold_build(command, folder, folder / "site" / ("peer" if peer else "ours"), size)
        progress(f"Built {size.notes:,} notes with {peer or 'mkdocs-rebasely'} in {cost.wall:.1f} s")
        return cost

    def site(self, size: Size) -> Path:
        self.build(size)
        return self.repository(size) / "site/ours"


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _cold_build(command: Sequence[str | Path], folder: Path, site: Path, size: Size) -> Cost:
    for leftover in (site, folder / ".cache"):
        shutil.rmtree(leftover, ignore_errors=True)
    cost = timed(command, folder)
    if (pages := sum(1 for _ in site.rglob("index.html"))) < size.notes:
        raise MeasureError(f"{command[0]} wrote {pages} pages for {size.notes} notes")
    return cost


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
