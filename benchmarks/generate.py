"""Writes a seeded git repository that keeps every rule: notes, a map, the code behind it, and history.

Usage: python benchmarks/generate.py FOLDER --notes 1000 --sources 200 --commits 2000
"""

import argparse
import itertools
import random
import subprocess
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

PARTS = 20
FLOWS = 10
STORES = {"blobs": "r2-bucket", "cache": "kv"}
FOLDERS = ("concepts", "concepts", "concepts", "guides", "decisions")
HISTORY_START, HISTORY_LENGTH = datetime(2020, 1, 1, tzinfo=UTC), timedelta(days=1500)

WRANGLER = """\
name = "api"
main = "src/api/index.ts"
compatibility_date = "2024-01-01"

[[r2_buckets]]
binding = "BLOBS"
bucket_name = "blobs"

[[kv_namespaces]]
binding = "CACHE"
id = "0"
"""
WORKER = """\
import { handle0 } from "../part-0/module-0";

export default { fetch: (request: Request, env: Env) => handle0(request.url, env) };
"""
SITE = """\
site_name: Benchmark
theme: {name: material, font: false}
plugins: [search, rebasely]
"""


def note_id(number: int) -> str:
    return f"{number:04}-choice" if FOLDERS[number % len(FOLDERS)] == "decisions" else f"topic-{number}"


def note_route(number: int) -> str:
    return f"kb/{FOLDERS[number % len(FOLDERS)]}/{note_id(number)}"


def source_path(number: int) -> str:
    return f"src/part-{number % PARTS}/module-{number}.ts"


class Writer:
    def __init__(self, notes: int, sources: int, seed: int) -> None:
        self.notes, self.sources = notes, sources
        self.chance = random.Random(seed)
        syllables = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
        self.vocabulary = ["".join(self.chance.choices(syllables, k=2 + n % 3)) for n in range(8000)]
        # Words are as unevenly used as in real text, which decides the size of the search index.
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.vocabulary) + 1)))

    def words(self, count: int) -> str:
        return " ".join(self.chance.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def note(self, number: int) -> str:
        kind = FOLDERS[number % len(FOLDERS)].removesuffix("s")
        header = f"id: {note_id(number)}\ntype: {kind}\nowner: team-{number % 7}\n"
        if kind == "decision":
            header += "status: accepted\n"
        if kind == "concept":
            part, source = f"part-{number % PARTS}", source_path(self.chance.randrange(self.sources))
            # Reviewed after the last commit, so none is stale.
            header += f"component: {part}\ndescribes: [src/{part}/**, {source}]\nreviewed: 2024-06-01\n"
        # Each note links to the next, so none is an orphan, and every other one links to the first.
        steps = [1, *(self.chance.randrange(1, self.notes) for _ in range(5))]
        targets = [(number + step) % self.notes for step in steps]
        if number % 2:
            targets[-1] = 0
        blocks = [f"---\n{header}---\n# Note {number} {self.words(2)}"]
        for index, target in enumerate(targets):
            if index % 2:
                blocks.append(f"## {self.words(2).capitalize()}")
            sentences = [self.words(13).capitalize() for _ in range(5)]
            sentences[2] += f" [[{note_id(target)}]]"
            blocks.append(".\n".join(sentences) + ".")
        blocks.append(
            f'```ts\nconst found = await env.BLOBS.get("{self.words(1)}");\nreturn found?.body;\n```'
        )
        rows = (f"| {self.words(1)} | {self.words(6)} |" for _ in range(4))
        blocks.append("\n".join(["| Name | Meaning |", "|---|---|", *rows]))
        return "\n\n".join(blocks) + "\n"

    def source(self, number: int) -> str:
        """Each part uses the next, and one of the stores."""
        used = [number + PARTS] if number % PARTS == PARTS - 1 else [number + 1, number + PARTS]
        used = [module for module in used if module < self.sources]
        lines = [
            f'import {{ handle{module} }} from "../part-{module % PARTS}/module-{module}";' for module in used
        ]
        lines += [
            f"\nexport async function handle{number}(key: string, env: Env): Promise<unknown> {{",
            *(f"  await handle{module}(key, env);" for module in used),
            f"  return env.{store_of(number % PARTS).upper()}.get(key);\n}}",
        ]
        for helper in range(12):
            lines += [
                f"\n// {self.words(8)}\nexport function step{helper}(items: string[]): number {{",
                f'  const kept = items.filter((item) => item.startsWith("{self.words(1)}"));',
                f"  return kept.reduce((sum, item) => sum + item.length, {helper});\n}}",
            ]
        return "\n".join(lines) + "\n"

    def files(self) -> Iterator[tuple[str, str]]:
        yield from {"mkdocs.yml": SITE, "wrangler.toml": WRANGLER, "src/api/index.ts": WORKER}.items()
        yield from {".gitignore": "site/\n.cache/\n", "docs/index.md": "# Home\n"}.items()
        yield from ((source_path(number), self.source(number)) for number in range(self.sources))
        yield from ((f".rebasely/{note_route(number)}.md", self.note(number)) for number in range(self.notes))
        listed = "".join(f"- [[{note_id(number)}]]\n" for number in range(self.notes))
        yield ".rebasely/kb/index.md", f"# Start here\n\n{listed}"
        yield ".rebasely/architecture/system.yaml", "\n".join(system()) + "\n"
        yield ".rebasely/architecture/views/front.yaml", "components: [api, part-0, blobs]\n"
        yield from ((f".rebasely/architecture/flows/flow-{n}.yaml", self.flow(n)) for n in range(FLOWS))

    def flow(self, number: int) -> str:
        names = ["browser", "api", *(f"part-{part}" for part in range(number + 2))]
        steps = (
            f"  - {{ from: {a}, to: {b}, label: {self.words(3)} }}\n" for a, b in itertools.pairwise(names)
        )
        return f"title: Flow {number}\nactors: [browser]\nsteps:\n{''.join(steps)}"


def store_of(part: int) -> str:
    return list(STORES)[part % len(STORES)]


def system() -> Iterator[str]:
    yield "components:\n  api:\n    kind: worker\n    owns: [src/api/**]\n    talks_to:"
    yield "      - { to: part-0, via: import }"
    for part in range(PARTS):
        yield f"  part-{part}:\n    kind: library\n    owns: [src/part-{part}/**]\n    talks_to:"
        yield f"      - {{ to: {store_of(part)}, via: binding }}"
        if part + 1 < PARTS:
            yield f"      - {{ to: part-{part + 1}, via: import }}"
    for name, kind in STORES.items():
        yield f"  {name}:\n    kind: {kind}\n    binding: {name.upper()}"


def history(writer: Writer, commits: int) -> Iterator[bytes]:
    """For `git fast-import`. Commits change one to three files; one in ten is merged from a branch."""
    files = dict(writer.files())
    changed = files
    for number in range(1, commits + 1):
        moment = int((HISTORY_START + HISTORY_LENGTH * number / commits).timestamp())
        yield b"commit refs/heads/main\nmark :%d\n" % number
        yield b"committer Benchmark <benchmark@example.com> %d +0000\n" % moment
        yield data(writer.words(5))
        if number % 10 == 0:
            yield b"from :%d\nmerge :%d\n" % (number - 2, number - 1)
        elif number > 1:
            count = writer.chance.randint(1, 3)
            paths = [source_path(module) for module in writer.chance.sample(range(writer.sources), count)]
            changed = {path: f"{files[path]}// Revision {number}\n" for path in paths}
            if number % 5 == 1:
                path = f".rebasely/{note_route(writer.chance.randrange(writer.notes))}.md"
                changed[path] = f"{files[path]}\nRevision {number}.\n"
        for path, text in changed.items():
            yield b"M 644 inline %b\n%b" % (path.encode(), data(text))


def data(text: str) -> bytes:
    return b"data %d\n%b\n" % (len(content := text.encode()), content)


def generate(folder: Path, notes: int, sources: int, commits: int, seed: int) -> None:
    folder.mkdir(parents=True)
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=True)
    stream = b"".join(history(Writer(max(notes, 2), max(sources, PARTS), seed), max(commits, 1)))
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=stream, check=True)
    # Packed as a clone is: fast-import's own pack is laid out quite differently.
    subprocess.run(["git", "repack", "-adfq"], cwd=folder, check=True)
    subprocess.run(["git", "reset", "--quiet", "--hard"], cwd=folder, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="must not exist yet")
    for option, default in {"notes": 1000, "sources": 200, "commits": 2000, "seed": 1}.items():
        parser.add_argument(f"--{option}", type=int, default=default)
    generate(**vars(parser.parse_args()))
