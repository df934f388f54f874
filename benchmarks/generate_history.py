"""Writes a seeded git repository that is large in its history or in its number of bases.

Usage: python benchmarks/generate_history.py FOLDER {long,merged,bases} --commits 200000
"""

import argparse
import random
import subprocess
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from generate import data

BASES = 50
FILES_IN_A_FOLDER = 40
START, LENGTH = datetime(2010, 1, 1, tzinfo=UTC), timedelta(days=5000)
PROSE = "This sentence gives the note enough words that nobody could take it for a stub. " * 5

Files = dict[str, str]


def concept(name: str, describes: str, successor: str) -> str:
    header = f'id: {name}\ntype: concept\nowner: team\ndescribes: ["{describes}"]'
    return f"---\n{header}\n---\n# {name}\n\n{PROSE}See [[{successor}]].\n"


def project(top: str, files: int) -> Files:
    """Source files in folders, and a note that describes each folder."""
    folders = [f"{top}/area-{n // 30}/part-{n}" for n in range(max(files // FILES_IN_A_FOLDER, 1))]
    contents = {f"{folder}/m{n}.ts": "export {};\n" for folder in folders for n in range(FILES_IN_A_FOLDER)}
    for number, folder in enumerate(folders):
        name, successor = f"{top}-{number}", f"{top}-{(number + 1) % len(folders)}"
        contents[f".rebasely/kb/concepts/{top}/{name}.md"] = concept(name, f"{folder}/**", successor)
    return contents


def services() -> Files:
    """The files of bases with ten notes, a map and forty source files each. bases-N.yml names the first N."""
    contents, roots = {}, [f"services/s{number}" for number in range(BASES)]
    for root in roots:
        contents[f"{root}/.rebasely/architecture/system.yaml"] = (
            "components:\n  app: {kind: library, owns: [src/app/**], talks_to: [{to: lib, via: import}]}\n"
            "  lib: {kind: library, owns: [src/lib/**]}\n"
        )
        for n in range(20):
            contents[f"{root}/src/app/m{n}.ts"] = f'import {{ f }} from "../lib/m{n}";\nf();\n'
            contents[f"{root}/src/lib/m{n}.ts"] = f"export const f = () => '{root} {n}';\n"
        for n in range(10):
            name, successor = f"{Path(root).name}-{n}", f"{Path(root).name}-{(n + 1) % 10}"
            contents[f"{root}/.rebasely/kb/concepts/{name}.md"] = concept(name, f"src/*/m{n}.ts", successor)
    for count in (BASES // 10, BASES):
        contents[f"bases-{count}.yml"] = (
            f"site_name: Bases\nplugins:\n- rebasely:\n    bases: {roots[:count]}\n"
        )
    return contents


def branch(name: str, files: Files, marks: range, chance: random.Random) -> Iterator[bytes]:
    """For `git fast-import`. Commits change one to three files; one in ten is merged from a branch."""
    paths, changed = list(files), files
    for place, mark in enumerate(marks):
        yield header(name, mark, START + LENGTH * place / len(marks))
        if place % 10 == 9:
            yield b"from :%d\nmerge :%d\n" % (mark - 2, mark - 1)
        elif place:
            changed = {
                path: f"{files[path]}\n// {mark}\n" for path in chance.sample(paths, chance.randint(1, 3))
            }
            changed = {path: text for path, text in changed.items() if not path.endswith((".yaml", ".yml"))}
        for path, text in changed.items():
            yield b"M 644 inline %b\n%b" % (path.encode(), data(text))


def header(name: str, mark: int, moment: datetime) -> bytes:
    lines = b"commit refs/heads/%b\nmark :%d\n" % (name.encode(), mark)
    lines += b"committer Benchmark <benchmark@example.com> %d +0000\n" % moment.timestamp()
    return lines + data(f"Change {mark}")


def history(shape: str, commits: int, chance: random.Random) -> Iterator[bytes]:
    if shape != "merged":
        files = project("src", commits // 4) if shape == "long" else services()
        yield from branch("main", files, range(1, commits + 1), chance)
        return
    half = commits // 2
    yield from branch("main", project("one", half // 40), range(1, half + 1), chance)
    yield from branch("other", project("two", half // 40), range(half + 1, commits + 1), chance)


def generate(folder: Path, shape: str, commits: int, seed: int) -> None:
    folder.mkdir(parents=True)
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=True)
    stream = b"".join(history(shape, commits, random.Random(seed)))
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=stream, check=True)
    subprocess.run(["git", "reset", "--quiet", "--hard"], cwd=folder, check=True)
    if shape == "merged":
        author = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
        merge = ["merge", "--quiet", "--no-edit", "--allow-unrelated-histories", "other"]
        subprocess.run(["git", "-c", "gc.auto=0", *author, *merge], cwd=folder, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="must not exist yet")
    parser.add_argument("shape", choices=["long", "merged", "bases"])
    parser.add_argument("--commits", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    generate(**vars(parser.parse_args()))
