"""Ways of reaching code that a framework, a compiler's settings or a package manager provide."""

import json

import pytest

MAP = {"a": {"kind": "library", "owns": ["**/a/**"]}, "b": {"kind": "library", "owns": ["**/b/**"]}}
Y = {"b/y.ts": "export const y = 1;"}
PYTHON = {"b/__init__.py": "", "b/urls.py": "def f(): ..."}
NUXT = {"nuxt.config.ts": "", "package.json": "{}", "app/app.vue": ""}


def options(**given):
    return {"tsconfig.json": json.dumps({"compilerOptions": given})}


def packages(wanted, workspaces=("a", "b"), name="foo"):
    return {
        "package.json": json.dumps({"workspaces": workspaces}),
        "a/package.json": json.dumps({"dependencies": {name: wanted}}),
        "a/x.ts": f"import '{name}';",
        "b/package.json": '{"name": "foo", "version": "1.2.0"}',
        "b/index.ts": "export {};",
    }


CASES = {
    "worker": (Y | {"a/x.ts": "new Worker(new URL('../b/y.ts', import.meta.url));"}, "supports"),
    "resolve": (Y | {"a/x.ts": "fork(require.resolve('../b/y'));"}, "supports"),
    "web address": (Y | {"a/x.ts": "new URL('../b/y.ts', origin);"}, "nothing"),
    "declaration": (Y | {"a/x.ts": "", "a/x.d.ts": "import type { Y } from '../b/y';"}, "supports"),
    "loopback": (Y | {"a/x.ts": "this.ctx.exports.y.get();"}, "supports"),
    "loopback, destructured": (Y | {"a/x.ts": "const { y } = ctx.exports;"}, "supports"),
    "CommonJS": (Y | {"a/x.js": "module.exports.y = 1;"}, "nothing"),
    "optional call": (Y | {"a/x.ts": "require?.('../b/y');"}, "requires"),
    "type argument": (Y | {"a/x.ts": "require<any>('../b/y');"}, "requires"),
    "comment": (Y | {"a/x.ts": "import( // It's big.\n /* lazy */ '../b/y');"}, "requires"),
    "rootDirs": (Y | options(rootDirs=["a", "b"]) | {"a/x.ts": "import './y';"}, "requires"),
    "moduleSuffixes": (
        options(moduleSuffixes=[".ios", ""]) | {"a/x.ts": "import '../b/y';", "b/y.ios.ts": ""},
        "requires",
    ),
    "outDir": (
        Y
        | options(outDir="made", rootDir=".")
        | {"package.json": '{"imports": {"#*": "./made/*.js"}}', "a/x.ts": "import '#b/y';"},
        "requires",
    ),
    "alias": (packages("workspace:foo@*", name="bar"), "requires"),
    "range": (packages("^1.0.0"), "requires"),
    "pnpm": (packages(">=1 <2", []) | {"pnpm-workspace.yaml": "packages: ['*', '!c']"}, "requires"),
    "other version": (packages("^2.0.0"), "supports"),
    "outside the workspaces": (packages("1.2.0", ["b"]), "supports"),
    "Nuxt's ~": (NUXT | {"app/a/x.ts": "import '~/b/y';", "app/b/y.ts": ""}, "requires"),
    "Nuxt's #shared": (NUXT | {"app/a/x.ts": "import '#shared/b/y';", "shared/b/y.ts": ""}, "requires"),
    "Nuxt's component": (
        NUXT | {"app/a/x.vue": "<template><BMyCard/></template>", "app/components/b/MyCard.vue": "<p/>"},
        "supports",
    ),
    "Nuxt's tag": (
        NUXT | {"app/a/x.vue": "<template><lazy-b-card/></template>", "app/components/b/BCard.vue": "<p/>"},
        "supports",
    ),
    "Nuxt's composable": (
        NUXT | {"app/a/x.ts": "useY();", "app/composables/b/y.ts": "export const useY = 1;"},
        "supports",
    ),
    "not Nuxt": ({"app/a/x.ts": "useY();", "app/composables/b/y.ts": "export const useY = 1;"}, "nothing"),
    "Django": (PYTHON | {"a/x.py": "path('b/', include('b.urls'))"}, "supports"),
    "a dotted class": (PYTHON | {"a/x.py": "MIDDLEWARE = ['b.urls.Thing']"}, "supports"),
    "Depends": (
        PYTHON | {"a/x.py": "from b.urls import f\ndef g(u: Annotated[U, Depends(f)]): ..."},
        "requires",
    ),
    "annotation": (PYTHON | {"a/x.py": "from b.urls import f\ndef g(u: list[f]): h(f=u.f)"}, "supports"),
    "new syntax": (PYTHON | {"a/x.py": "import b\ntype X = int\ndef f[T](a: T): ..."}, "requires"),
    "continued": (PYTHON | {"a/x.py": "from \\\n b.urls import f"}, "requires"),
    "import_module": (PYTHON | {"a/x.py": "import_module(\n# Why.\n'b.urls')"}, "requires"),
    "namesake": (
        {"app/__init__.py": "", "app/api/a/x.py": "import b", "app/api/b/__init__.py": ""},
        "nothing",
    ),
}


@pytest.mark.parametrize(("files", "verdict"), CASES.values(), ids=CASES)
def test_what_it_proves(mapped, files, verdict):
    assert mapped.write(files).verdict(MAP, "a", "b") == verdict


def test_wranglers_exports_and_required_secrets(mapped):
    config = {
        "main": "w/index.ts",
        "containers": [{"name": "box"}],
        "exports": {"Box": {"type": "durable-object", "storage": "sqlite", "container": "box"}},
        "durable_objects": {"bindings": [{"name": "BOX", "class_name": "Box"}]},
        "secrets": {"required": ["KEY"]},
    }
    files = {"w/index.ts": "export { Box } from '../box/box';", "box/box.ts": "export class Box {}"}
    components = {
        "w": {"kind": "worker", "owns": ["w"]},
        "box": {"kind": "container", "binding": "BOX", "owns": ["box"]},
        "payments": {"kind": "external", "binding": "KEY"},
    }
    assert (
        mapped.write(files | {"wrangler.json": json.dumps(config)}).verdict(components, "w", "box")
        == "supports"
    )


@pytest.mark.parametrize(
    ("via", "summary"),
    [("HTTP/2", []), ("grpc", []), ("WebSocket", []), ("import", ["error unused-connection a -> b"])],
)
def test_a_connection_over_the_network_is_taken_on_trust(mapped, via, summary):
    components = MAP | {"a": MAP["a"] | {"talks_to": [{"to": "b", "via": via}]}}
    assert mapped.write(Y | {"a/x.ts": ""}).map(components).summary() == summary
