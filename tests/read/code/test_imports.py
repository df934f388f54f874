"""Which imports require a connection, which only support one, and which show nothing."""

import pytest

MAP = {"app": {"kind": "library", "owns": ["app/**"]}, "lib": {"kind": "library", "owns": ["lib/**"]}}
LIB = {
    "lib/index.ts": "export const a = 1\nexport class A {}\nexport interface T {}\nexport * from './types'",
    "lib/types.ts": "export type U = 1\ninterface V {}\nexport { V }",
    "lib/shapes.d.ts": "export const a: 1",
    "lib/Card.vue": "<template><p/></template>",
    "lib/__init__.py": "",
    "lib/store.py": "class A: ...",
}

REQUIRES = [
    ("ts", "import { a } from '../lib'; a"),
    ("ts", "import { type T, a as b } from '../lib'; f({ b })"),
    ("ts", "import * as lib from '../lib'; lib.a"),
    ("ts", "import lib from '../lib'; export default lib"),
    ("ts", "import type from '../lib'; type()"),
    ("ts", "import { A } from '../lib'; let a: A; class B extends A {}"),
    ("ts", "import { a } from '../lib'; `${a}`"),
    ("ts", "import { a } from '../lib'; @a class B {}"),
    ("ts", "import { a as é } from '../lib'; '日本'; é"),
    ("ts", "import '../lib'"),
    ("ts", "import lib = require('../lib'); lib.a"),
    ("ts", "await import(/* webpackChunkName: 'x' */ '../lib')"),
    ("ts", "import(`../lib`).then(f)"),
    ("ts", "export { a } from '../lib'"),
    ("ts", "export * from '../lib'"),
    ("ts", "export * as lib from '../lib'"),
    ("ts", "import { a } from '../lib'; export { a }"),
    ("ts", "import { a } from '../lib'\nlet ( = ;\nf(a)"),
    ("ts", "import { a } from '../lib'; const b = <number>a"),
    ("tsx", "import { A } from '../lib'; <A />"),
    ("jsx", "import * as lib from '../lib'; <lib.A>it's</lib.A>"),
    ("cjs", "const { a } = require('../lib')"),
    ("js", "require?.('../lib')"),
    ("ts", "require<any>('../lib')"),
    ("mjs", 'import{a}from"../lib";a()'),
    ("vue", "<template><my-card/></template><script setup>import MyCard from '../lib/Card.vue'</script>"),
    ("vue", "<script setup lang='ts' generic=\"T extends B<C>\">import { a } from '../lib'; a</script>"),
    ("vue", "<script src='../lib/index.ts' />"),
    ("svelte", "<script module>let b</script>\n<script>import { a } from '../lib'</script>{$a}"),
    ("astro", "---\nimport { A } from '../lib'\n---\n<A />"),
    ("astro", "<p>it's</p><script>import '../lib'</script>"),
    ("py", "import lib"),
    ("py", "import os, lib.store as s"),
    ("py", "from lib import (  # ours (all)\n    store,\n)"),
    ("py", "from ..lib.store import A\ndef f(a: A): return A()"),
    ("py", "def f():\n    if x: from lib import *"),
    ("py", "importlib.import_module('lib.store')"),
    ("py", "import_module(\n    # ours\n    'lib.store'\n)"),
    ("py", "from \\\n    lib.store import A"),
    ("py", "if TYPE_CHECKING:\n    pass\nelse:\n    import lib"),
]
SUPPORTS = [
    ("ts", "import type { A } from '../lib'"),
    ("ts", "import { type A } from '../lib'"),
    ("ts", "import { a } from '../lib' // a\n'a'; b.a; ({ a: 1 })"),
    ("ts", "import { A, T } from '../lib'; class B implements T { b = c as A; d = e<A>() }"),
    ("ts", "import { a } from '../lib'; let b: typeof a; c as typeof a.b"),
    ("ts", "import * as lib from '../lib'; class B implements lib.T {}"),
    ("ts", "import { a } from '../lib/shapes'; a"),
    ("ts", "type B = import('../lib').T"),
    ("ts", "b as import('../lib').T"),
    ("ts", "declare module 'b' { import '../lib' }"),
    ("ts", "export type { A } from '../lib'"),
    ("ts", "export type * from '../lib'"),
    ("ts", "export { T, U, V, type A } from '../lib'"),
    ("ts", "export * from '../lib/types'"),
    ("ts", "import { T } from '../lib'; export { T }"),
    ("test.ts", "import { a } from '../lib'; a"),
    ("vue", "<script lang='ts'>import { T } from '../lib'; let t: T</script><template>T</template>"),
    ("py", "if typing.TYPE_CHECKING:\n    import lib"),
    ("py", "from lib.store import A\ndef f(a: 'A') -> list[A]: ..."),
]
NOTHING = [
    ("ts", "// import '../lib'\n/* require('../lib') */"),
    ("ts", "const b = `import '../lib'`"),
    ("ts", "import(`../lib${b}`); b.require('../lib'); from('../lib')"),
    ("ts", "import 'lib'"),
    ("vue", "<!-- <script>import '../lib'</script> --><p>import '../lib'</p>"),
    ("svelte", "<script type='text/plain'>import '../lib'</script>"),
    ("py", "'''\nimport lib\n'''\n# import lib\nimport library"),
]


@pytest.mark.parametrize(
    ("verdict", "suffix", "text"),
    [
        *(("requires", *each) for each in REQUIRES),
        *(("supports", *each) for each in SUPPORTS),
        *(("nothing", *each) for each in NOTHING),
    ],
)
def test_what_each_form_of_import_proves(mapped, verdict, suffix, text):
    mapped.write(LIB | {f"app/main.{suffix}": text, "app/other.ts": ""})
    assert mapped.verdict(MAP, "app", "lib") == verdict


@pytest.mark.parametrize("path", ["app/__tests__/a.ts", "app/test/a.ts", "app/a.spec.tsx", "app/test_a.py"])
def test_a_test_only_supports(mapped, path):
    mapped.write(
        LIB | {path: "import lib" if path.endswith(".py") else "import '../lib'\nimport '../../lib'"}
    )
    assert mapped.verdict(MAP, "app", "lib") == "supports"


def test_a_file_that_nobody_owns_passes_support_on(mapped):
    files = {
        "app/a.ts": "import { a } from '../all'; a",
        "all.ts": "export * from './all'\nexport * from './lib'",
    }
    assert mapped.write(LIB | files).verdict(MAP, "app", "lib") == "supports"


def test_modules_that_export_each_other(mapped):
    files = {"lib/a.ts": "export * from './b'", "lib/b.ts": "export * from './a'\nexport type T = 1"}
    mapped.write(files | {"app/a.ts": "export { T } from '../lib/a'"})
    assert mapped.verdict(MAP, "app", "lib") == "supports"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ts", "// é\n\nimport '../lib'".encode("utf-8-sig")),
        ("a.ts", "// é\r\n\r\nimport '../lib'".encode("utf-16")),
        ("a.ts", "// é\r\rimport '../lib'".encode("latin-1")),
        ("a.js", b"//" + b" " * 2000 + b"\n'\0'\nimport '../lib'"),
        ("a.TS", b"\n\nimport '../lib'"),
        ("a.vue", b"<p>\n</p><script>let a</script><script>\nimport '../lib'</script>"),
        ("a.astro", b"---\r\n\r\nimport '../lib'\r\n---\r\n"),
        ("a.py", "# coding: latin-1\n# é\nimport lib".encode("latin-1")),
    ],
)
def test_the_line_is_right_however_the_file_was_saved(mapped, name, content):
    [finding] = mapped.write(LIB | {f"app/{name}": content}).map(MAP).findings()
    assert (finding.rule, finding.path, finding.line) == ("undeclared-connection", f"app/{name}", 3)
