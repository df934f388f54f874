"""Reading the code again with the cache of the last reading, as `mkdocs serve` does after each save."""

import random

import pytest

from mkdocs_rebasely._read.code.languages import javascript
from mkdocs_rebasely._repo.cache import BuildCache

LIB = {"kind": "library", "owns": ["lib"]}
MAPS = [
    {"app": {"kind": "worker", "owns": ["app"]}, "lib": LIB},
    {"app": {"kind": "worker", "owns": ["app"]}, "lib": LIB, "store": {"kind": "kv", "binding": "STORE"}},
    {"app": {"kind": "worker", "owns": ["app", "index.ts"]}, "lib": LIB},
]
# Texts of one length, so that neither a file's size nor its time can stand in for its content.
VERSIONS = {
    "app/a.ts": ["import '../lib/a'", "import '../index'", "import '@/lib/bb'", "f(env.STORE, 100)"],
    "index.ts": ["export * from './lib/a'", "export * from './app/a'"],
    "lib/a.ts": ["export const a = 1", "import '../app/a';"],
    "lib/bb.ts": ["export const b = 1"],
    "tsconfig.json": ['{"compilerOptions": {"paths": {"@/*": ["./*"]}}}', "{"],
    "wrangler.toml": [
        f'main = "app/a.ts"\nkv_namespaces = [{{binding = "{n}"}}]' for n in ("STORE", "OTHER")
    ],
    "notes.md": ["One", "Two"],
}


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edit_the_facts_are_those_of_a_first_reading(mapped, seed):
    rng, cache, seen = random.Random(seed), BuildCache(), set()
    mapped.map(MAPS[0]).write({path: texts[0] for path, texts in VERSIONS.items()})
    for _ in range(60):
        if not (path := rng.choice([*VERSIONS, None])):
            mapped.map(rng.choice(MAPS))
        elif rng.random() < 0.15:
            (mapped.root / path).unlink(missing_ok=True)
        else:
            mapped.write({path: rng.choice(VERSIONS[path])})
        cache.start_round()
        facts = mapped.base(cache=cache).code
        assert facts == mapped.base().code
        seen.add(repr(facts))
    assert len(seen) > 10


def test_only_what_changed_is_parsed_however_many_readings_come_between(mapped, monkeypatch):
    parsed, scan, cache = [], javascript.scan_script, BuildCache()
    monkeypatch.setattr(
        javascript, "scan_script", lambda text, suffix: parsed.append(text) or scan(text, suffix)
    )
    mapped.map(MAPS[0]).write({path: texts[0] for path, texts in VERSIONS.items()})
    first = mapped.base(cache=cache).code
    parsed.clear()
    for text in ("Two", "Three", "Four"):
        cache.start_round()
        assert mapped.write({"notes.md": text}).base(cache=cache).code is first
    cache.start_round()
    assert mapped.write({"app/a.ts": "import '../lib/bb'"}).base(cache=cache).code != first
    assert parsed == ["import '../lib/bb'"]
