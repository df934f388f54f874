"""Imports lead where their tools take them."""

import json

import pytest

MAP = {"app": {"kind": "library", "owns": ["app/**"]}, "lib": {"kind": "library", "owns": ["lib/**"]}}
ALIAS = {"compilerOptions": {"paths": {"@l/*": ["./lib/src/*"]}}}
USES = {"dependencies": {"@x/lib": "workspace:*"}}


def package(**settings):
    return {"app/package.json": USES, "lib/package.json": {"name": "@x/lib", **settings}}


def write(mapped, specifier, files):
    texts = {path: each if isinstance(each, str) else json.dumps(each) for path, each in files.items()}
    return mapped.write(
        {"lib/src/a.ts": "", "lib/src/index.ts": "", "app/m.ts": f"import '{specifier}'"} | texts
    )


@pytest.mark.parametrize(
    ("specifier", "files", "target"),
    [
        ("../lib/src/a", {}, "a.ts"),
        ("../lib/src/a.js", {}, "a.ts"),
        ("../lib/src/", {}, "index.ts"),
        ("../lib/src/b.sql?raw", {"lib/src/b.sql": ""}, "b.sql"),
        ("../lib/src/b", {"lib/src/b.json": ""}, "b.json"),
        ("../lib/src/b.server", {"lib/src/b.server.tsx": ""}, "b.server.tsx"),
        ("../lib", package(main="src/a.ts"), "a.ts"),
        ("@l/a", {"tsconfig.json": ALIAS}, "a.ts"),
        ("@l/a", {"jsconfig.json": ALIAS}, "a.ts"),
        ("@l/a", {"base.json": ALIAS, "app/tsconfig.json": {"extends": "../base"}}, "a.ts"),
        (
            "@l/a",
            {"tsconfig.json": {"extends": ["./tsconfig.json", "absent", "./b.json"]}, "b.json": ALIAS},
            "a.ts",
        ),
        ("@l/a", {"tsconfig.json": ALIAS, "app/tsconfig.json": {"include": ["elsewhere"]}}, "a.ts"),
        (
            "@l/a",
            {
                "tsconfig.json": {"files": [], "references": [{"path": "./n.json"}, {"path": "./a.json"}]},
                "n.json": {
                    "include": ["vite.config.ts"],
                    "compilerOptions": {"paths": {"@l/*": ["./app/*"]}},
                },
                "a.json": {"include": ["app/**/*.ts"], **ALIAS},
                "app/a.ts": "",
            },
            "a.ts",
        ),
        (
            "@l/a",
            {
                "app/tsconfig.json": {"extends": "@x/config/base.json"},
                "config/x/package.json": {"name": "@x/config"},
                "config/x/base.json": {"compilerOptions": {"paths": {"@l/*": ["${configDir}/../lib/src/*"]}}},
            },
            "a.ts",
        ),
        (
            "@/l/a",
            {
                "tsconfig.json": {
                    "compilerOptions": {"baseUrl": "lib", "paths": {"@/*": ["*"], "@/l/*": ["no/*", "src/*"]}}
                }
            },
            "a.ts",
        ),
        ("lib/src/a", {"tsconfig.json": {"compilerOptions": {"baseUrl": "."}}}, "a.ts"),
        ("@x/lib", package(), "index.ts"),
        ("@x/lib/src/a", package(), "a.ts"),
        ("@x/lib", package(main="dist/a.js"), "a.ts"),
        ("@x/lib", package(exports={"types": "./dist/a.d.ts", "import": "./dist/esm/a.mjs"}), "a.ts"),
        ("@x/lib/x/a", package(exports={"./x/*": {"default": ["./src/*.ts"]}}), "a.ts"),
        ("other/src/a", {"app/package.json": {"dependencies": {"other": "file:../lib"}}}, "a.ts"),
        ("#l/a", {"package.json": {"imports": {"#l/*": {"workerd": "./lib/src/*.js"}}}}, "a.ts"),
        ("#l", package() | {"app/package.json": {"imports": {"#l": "@x/lib"}}}, "index.ts"),
    ],
)
def test_an_import_leads_to_the_file_that_its_tools_would_find(mapped, specifier, files, target):
    [evidence] = write(mapped, specifier, files).map(MAP).base().code.evidence
    assert (evidence.description, bool(evidence.requires)) == (f"imports lib/src/{target}", True)


@pytest.mark.parametrize(
    ("specifier", "files", "verdict"),
    [
        ("@x/lib/bundle", package(exports={"./bundle": "./made/b.js"}), "requires"),
        (
            "events",
            {"package.json": {"workspaces": ["*"]}, "lib/package.json": {"name": "events"}},
            "supports",
        ),
        ("ours", {"package.json": {"workspaces": ["*"]}, "lib/package.json": {"name": "ours"}}, "requires"),
        ("ours", {"lib/package.json": {"name": "ours"}}, "supports"),
        (
            "@x/lib",
            package(version="0.1.0") | {"app/package.json": {"dependencies": {"@x/lib": "^9"}}},
            "supports",
        ),
        ("../lib/dist/a.js", package(), "supports"),
        ("~/lib/src/a", {}, "supports"),
        ("../../../lib/src/a", {}, "nothing"),
        (
            "wrangler",
            {"tsconfig.json": {"compilerOptions": {"baseUrl": "lib"}}, "lib/wrangler.json": {}},
            "nothing",
        ),
    ],
)
def test_only_a_sure_target_is_required(mapped, specifier, files, verdict):
    assert write(mapped, specifier, files).verdict(MAP, "app", "lib") == verdict


def test_sveltekit_alias(mapped):
    mapped.write({"app/a.svelte": "<script>import '$lib/a'</script>", "src/lib/a.ts": ""})
    assert mapped.verdict(MAP | {"lib": {"kind": "library", "owns": ["src/lib"]}}, "app", "lib") == "requires"


@pytest.mark.parametrize(
    ("text", "files", "verdict"),
    [
        (
            "import store.db",
            ["lib/pyproject.toml", "lib/src/store/__init__.py", "lib/src/store/db.py"],
            "requires",
        ),
        ("from store import db", ["lib/pyproject.toml", "lib/src/store/db.py"], "requires"),
        ("import store", ["lib/deep/store/__init__.py"], "supports"),
        ("import redis", ["lib/deep/redis.py"], "nothing"),
        ("import json", ["lib/pyproject.toml", "lib/json.py"], "nothing"),
        ("import store", ["lib/pyproject.toml", "lib/store.py", "app/store.py"], "nothing"),
    ],
)
def test_python_roots(mapped, text, files, verdict):
    mapped.write(dict.fromkeys(files, "") | {"app/main.py": text})
    assert mapped.verdict(MAP, "app", "lib") == verdict


def test_a_tsconfig_above_the_root(mapped_in_git):
    alias = '{"compilerOptions": {"paths": {"@l/*": ["./service/lib/*"]}}}'
    mapped_in_git.write({"tsconfig.json": alias, "service/app/a.ts": "import '@l/a'", "service/lib/a.ts": ""})
    [finding] = mapped_in_git.map(MAP, "service").findings(root="service")
    assert (finding.path, finding.subject) == ("app/a.ts", "app -> lib")


@pytest.mark.parametrize("manifest", ["tsconfig.json", "package.json"])
def test_a_broken_manifest_is_one_warning(mapped, manifest):
    write(mapped, "@l/a", {manifest: '{\n"a": 1\n"b": 2}', "lib/fixtures/package.json": "{{"})
    [finding] = mapped.map(MAP | {"app": MAP["app"] | {"talks_to": ["lib"]}}).findings()
    assert (finding.severity, finding.rule, finding.path, finding.line) == (
        "warning",
        "unreadable",
        manifest,
        3,
    )
