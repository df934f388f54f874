"""The map that `init` drafts."""

import json
import shutil

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from helpers import PROJECT, Repo
from mkdocs_rebasely._model.yaml_text import scalar


@pytest.fixture
def draft(tmp_path, init):
    """The components for some files, which must pass the checks. A dict is written as JSON."""
    repo = Repo(tmp_path / "shop", git=False)

    def run(files):
        init(repo.write({path: json.dumps(v) if isinstance(v, dict) else v for path, v in files.items()}))
        assert repo.findings() == []
        return yaml.safe_load((repo.root / ".rebasely/architecture/system.yaml").read_text("utf-8"))[
            "components"
        ]

    run.repo = repo
    return run


def arrows(components):
    return {
        f"{name} -{each['via']}-> {each['to']}"
        for name, component in components.items()
        for each in component.get("talks_to", ())
    }


def column(components, key):
    return {name: each[key] for name, each in components.items() if key in each}


def uses(*paths):
    return "".join(f"import {json.dumps(path, ensure_ascii=False)};\n" for path in paths)


def test_a_worker_with_every_kind_of_binding(draft):
    config = {
        "name": "shop-production",
        "main": "src/index.ts",
        "vars": {"MODE": "live"},
        "assets": {"binding": "ASSETS", "directory": "public"},
        "ai": {"binding": "AI"},
        "unsafe": {"bindings": [{"name": "LIMITER", "type": "ratelimit"}]},
        "durable_objects": {
            "bindings": [
                {"name": "CARTS", "class_name": "ShoppingCart"},
                {"name": "PDF", "class_name": "Printer"},
            ]
        },
        "containers": [{"class_name": "Printer", "image": "./printer/Dockerfile"}],
        "migrations": [{"new_classes": ["ShoppingCart", "LongGone"]}],
        "d1_databases": [{"binding": "DB", "database_name": "orders", "migrations_dir": "sql"}],
        "kv_namespaces": [{"binding": "SESSIONS", "id": "a1"}, {"binding": "SPARE", "id": "b2"}],
        "r2_buckets": [{"binding": "PHOTOS", "bucket_name": "photos"}],
        "queues": {"producers": [{"binding": "JOBS", "queue": "jobs"}], "consumers": [{"queue": "jobs"}]},
        "services": [{"binding": "PAY", "service": "payments"}],
    }
    components = draft(
        {
            "package.json": {"name": "shop", "description": "Sells: things, #1"},
            "wrangler.json": config,
            "src/index.ts": """
                import "./store/orders";
                export { Cart as ShoppingCart } from "./cart";
                export class Printer {}
                export default { fetch: (_, env) => [env.CARTS, env.PDF, env.JOBS, env.SESSIONS, env.AI] };
            """,
            "src/cart.ts": "export class Cart { save() { this.env.PHOTOS.put(); } }",
            "src/store/orders.ts": "export const all = (env) => env.DB;",
            "src/store/users.ts": "export const none = 0;",
            "src/prompt.ts": "export const text = `export class Cart {}`;",
            "sql/0001.sql": "",
            "printer/Dockerfile": "",
            "printer/main.go": "",
            "scripts/seed.ts": uses("../src/store/orders"),
            "test/wrangler.json": {"name": "mock", "main": "mock.ts"},
            "vite.config.ts": "",
        }
    )
    assert column(components, "kind") == {
        "shop": "worker",
        "shopping-cart": "durable-object",
        "printer": "container",
        "store": "library",
        "jobs": "queue",
        "db": "d1",
        "sessions": "kv",
        "spare": "kv",
        "photos": "r2-bucket",
        **dict.fromkeys(("payments", "ai", "limiter"), "external"),
    }
    assert column(components, "owns") == {
        "shop": ["src/**", "!src/cart.ts", "!src/store/**"],
        "shopping-cart": ["src/cart.ts"],
        "printer": ["printer/**"],
        "store": ["src/store/**"],
        "db": ["sql/**"],
    }
    assert arrows(components) == {
        "shop -rpc-> shopping-cart",
        "shop -rpc-> printer",
        "shop -import-> store",
        "shop -queue-> jobs",
        "shop -kv-> sessions",
        "shop -service-> payments",
        "shop -ai-> ai",
        "shop -rate limit-> limiter",
        "shopping-cart -r2-> photos",
        "store -d1-> db",
        "jobs -queue-> shop",
    }
    assert components["shop"]["description"] == "Sells: things, #1"
    assert components["printer"]["description"] == "The class Printer, in src/index.ts."


def test_a_monorepo_whose_workers_share_some_things_and_some_names(draft):
    def worker(name, code, **config):
        stores = {
            "d1_databases": [{"binding": "DB", "database_name": f"{name}-data"}],
            "r2_buckets": [{"binding": f"{name.upper()}_FILES", "bucket_name": "files"}],
        }
        return {
            f"apps/{name}/package.json": {"name": f"@acme/{name}"},
            f"apps/{name}/wrangler.json": {"name": name, "main": "src/index.ts", **stores, **config},
            f"apps/{name}/src/index.ts": f"{code}\nexport default (env) => [env.DB, env.{name.upper()}_FILES];",
        }

    lock = {"name": "LOCK", "class_name": "Lock"}
    components = draft(
        {
            "package.json": {"workspaces": ["apps/*", "packages/*"]},
            **worker(
                "api",
                f"{uses('@acme/money')}const lock = (env) => env.LOCK;",
                services=[{"binding": "BILLING", "service": "billing"}],
                durable_objects={"bindings": [lock | {"script_name": "billing"}]},
            ),
            **worker("billing", 'export { Lock } from "./lock";', durable_objects={"bindings": [lock]}),
            "apps/billing/src/lock.ts": "export class Lock {}",
            "packages/money/package.json": {"name": "@acme/money", "description": "Sums."},
            "packages/money/index.ts": "export const sum = 0;",
            "packages/lint/package.json": {"name": "@acme/eslint-config"},
            "packages/lint/index.js": "",
            "examples/demo/package.json": {"name": "demo"},
            "examples/demo/index.js": "",
        }
    )
    assert list(components) == ["api", "billing", "lock", "money", "api-db", "billing-db", "api-files"]
    assert arrows(components) == {
        "api -service-> billing",
        "api -rpc-> lock",
        "api -import-> money",
        "api -d1-> api-db",
        "api -r2-> api-files",
        "billing -rpc-> lock",
        "billing -d1-> billing-db",
        "billing -r2-> api-files",
    }
    assert components["money"]["description"] == "Sums."


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        pytest.param(
            {
                "wrangler.toml": 'name = "site"\nmain = "build/index.js"',
                "wrangler.staging.toml": 'name = "site-staging"\nmain = "build/index.js"',
                "server.ts": uses("./schema"),
                "schema.ts": "",
                "app/routes/[id]/a.ts": uses("../../hooks/a"),
                "app/routes/b.ts": "",
                "app/hooks/a.ts": uses("../../schema"),
                "app/hooks/b.ts": "",
                "app/unused/a.ts": "",
                "app/unused/b.ts": "",
            },
            {
                "site": ["app/**", "!app/hooks/**", "server.ts"],
                "hooks": ["app/hooks/**"],
                "schema": ["schema.ts"],
            },
            id="built by a framework",
        ),
        pytest.param(
            {"wrangler.json": {"name": "w", "main": "worker/a.ts"}, "worker/a.ts": "", "src/App.tsx": ""},
            {"w": ["worker/**"], "frontend": ["src/**"]},
            id="beside a frontend",
        ),
        pytest.param(
            {
                **{f"wrangler.{n}.json": {"name": n, "main": f"src/{n}.ts"} for n in "ab"},
                **{f"src/{n}.ts": uses("./util") for n in "ab"},
                "src/util.ts": "",
            },
            {"a": ["src/a.ts"], "b": ["src/b.ts"], "shared": ["src/**", "!src/a.ts", "!src/b.ts"]},
            id="two entries in one folder",
        ),
        pytest.param(
            {"wrangler.json.example": {"name": "w", "assets": {"directory": "./www"}}, "www/index.html": ""},
            {"w": ["www/**"]},
            id="assets alone",
        ),
        pytest.param(
            {
                "pyproject.toml": '[project]\nname = "Till"',
                "src/till/__init__.py": "from .tax import rates",
                "src/till/tax/__init__.py": "",
                "src/till/tax/rates.py": "",
                "tests/test_tax.py": "",
            },
            {"till": ["src/**", "!src/till/tax/**"], "tax": ["src/till/tax/**"]},
            id="python",
        ),
        pytest.param(
            {"src/api/a.go": "", "src/db/a.go": ""},
            {"api": ["src/api/**"], "db": ["src/db/**"]},
            id="a language that is not read",
        ),
    ],
)
def test_who_owns_what(draft, files, expected):
    assert column(draft(files), "owns") == expected


@pytest.mark.parametrize(("size", "expected"), [(3, ["w", "f0", "f1", "f2", "log"]), (7, ["w", "log"])])
def test_a_large_tangle_of_folders_is_one_component(draft, size, expected):
    names = [*(f"f{number}" for number in range(size)), "log"]
    files = {f"src/{name}/{file}.ts": "" for name in names for file in "ab"}
    files |= {f"src/{name}/a.ts": uses(*(f"../{other}/b" for other in names)) for name in names[:-1]}
    files |= {"wrangler.json": {"name": "w", "main": "src/index.ts"}, "src/index.ts": ""}
    assert list(draft(files)) == expected


def test_stores_with_one_placeholder_for_an_id_stay_apart(draft):
    stores = [{"binding": name, "id": "<id>"} for name in "AB"]
    files = {
        "wrangler.json": {"name": "w", "main": "src/index.ts", "kv_namespaces": stores},
        "src/index.ts": "export default (env) => env.A;",
        "lib/b.ts": "export default (env) => env.B;",
    }
    assert arrows(draft(files)) == {"w -kv-> a", "lib -kv-> b"}


def test_awkward_names_and_paths(draft, build_strictly):
    folders = ["[id]", "my files", "no", "No", "größe", "index", "1e3", "a, b: #c", "{x,y}", "日本語"]
    files = {f"src/{name}/a.ts": uses("../no/a") for name in folders[:5]}
    files |= {f"{name}/a.ts": uses("../src/no/a") for name in (*folders[5:], "!x", "+++")}
    components = draft(files | {"package.json": {"name": "null", "description": "\ud800 *a\n\x00"}})
    assert {"id", "my-files", "no", "src-no", "größe", "index", "1e3", "a-b-c", "日本語"} <= components.keys()
    assert components["id"]["owns"] == ["src/[id]/**"]
    build_strictly(draft.repo)


def test_the_sample_is_recognised(draft):
    shutil.copytree(
        PROJECT / "sample_repo",
        draft.repo.root,
        ignore=shutil.ignore_patterns(".rebasely"),
        dirs_exist_ok=True,
    )
    written = yaml.safe_load((PROJECT / "sample_repo/.rebasely/architecture/system.yaml").read_text("utf-8"))

    def stores(components):
        kinds = ("durable-object", "container", "r2-bucket", "d1", "kv", "queue")
        return {(each["kind"], each.get("binding")) for each in components.values() if each["kind"] in kinds}

    assert stores(draft({})) >= stores(written["components"]) != set()


@given(st.text() | st.sampled_from(["no", "null", "1e3", ".inf", ".5", "0x1", "_1", "a: b", "a ", "*a", "y"]))
def test_any_text_is_read_back_as_it_was(text):
    assert yaml.safe_load(f"a: {scalar(text)}\nb: [{scalar(text)}]") == {"a": text, "b": [text]}
