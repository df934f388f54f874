"""Whatever the Workers share, the draft passes the checks."""

import json
import random

import pytest

from helpers import Repo

HOMES = [".", "apps/a", "apps/b", "apps/a/edge", "deploy"]
NAMES = ["DB", "STORE", "ROOM", "api"]
WORKERS = ["api", "web", "db"]
FILES = ["index.ts", "src/index.ts", "src/room.ts", "src/lib/a.ts", "src/lib/b.ts", "shared/c.ts", "src/x.rs"]


def config(pick):
    def some(make):
        return [make() for _ in range(pick([0, 0, 1, 2]))]

    def bound(key, values):
        return some(lambda: {"binding": pick(NAMES), key: pick(values)})

    def durable_object():
        host = pick([{}, {}, {"script_name": pick(WORKERS)}])
        return {"name": pick(NAMES), "class_name": pick(["Room", "Box"]), **host}

    return {
        "name": pick(WORKERS),
        "main": pick(["index.ts", "src/index.ts", "dist/index.js", "../src/index.ts", None]),
        "d1_databases": bound("database_name", ["one", "two"]),
        "kv_namespaces": bound("id", ["a1", "<id>"]),
        "hyperdrive": bound("id", ["a1"]),
        "services": bound("service", [*WORKERS, "elsewhere"]),
        "queues": {"producers": bound("queue", ["q", "r"]), "consumers": some(lambda: {"queue": "q"})},
        "durable_objects": {"bindings": some(durable_object)},
        "containers": some(lambda: {"class_name": "Box", "image": "./Dockerfile"}),
        "tail_consumers": some(lambda: {"service": pick(WORKERS)}),
    }


def code(pick, path, paths):
    target = "./" + "../" * path.count("/") + pick(paths)
    uses = [f'import "{target}";', f'import type {{ T }} from "{target}";', f'export * from "{target}";']
    defines = pick(["", "", "export class Room {}", "export class Box {}"])
    return f"{pick(uses)}\n{defines}\nexport const f = (env) => env.{pick(NAMES)};\n"


# In the last two, a container and a Durable Object have the same binding.
@pytest.mark.parametrize("seed", [*range(20), 158, 228])
def test_the_draft_passes(tmp_path, init, seed):
    chance = random.Random(seed)
    pick = chance.choice
    paths = [f"{home}/{name}".removeprefix("./") for home in HOMES for name in chance.sample(FILES, 4)]
    files = {path: code(pick, path, paths) for path in paths}
    for home in HOMES:
        for name in chance.sample(["wrangler.json", "wrangler.dev.json", "package.json", "Dockerfile"], 2):
            files[f"{home}/{name}"] = json.dumps(config(pick) if "wrangler" in name else {})
    repo = Repo(tmp_path, git=False).write(files)
    assert "system.yaml" in init(repo)
    assert repo.findings() == repo.findings("unmapped-binding", "unowned-code") == []
