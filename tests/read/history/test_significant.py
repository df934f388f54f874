"""How single changes are weighed. The files are large, so that no change counts by its size alone."""

import pytest

from mkdocs_rebasely._model.format import Syntax
from mkdocs_rebasely._model.notes import Note
from mkdocs_rebasely._model.patterns import Pattern
from mkdocs_rebasely._read.history.log import Version
from mkdocs_rebasely._read.history.revisions import Revision
from mkdocs_rebasely._read.history.weighing import Weigher
from mkdocs_rebasely._read.markdown import parse_markdown
from mkdocs_rebasely._repo.cache import BuildCache

PADDING = {
    "ts": "export function other{n}(a, b) {{ return a * {n} + b; }}\n",
    "tsx": "export function other{n}(a, b) {{ return a * {n} + b; }}\n",
    "py": "def other{n}(a, b):\n    return a * {n} + b\n",
    "go": "func other{n}(a, b int) int {{ return a * {n} + b }}\n",
    "rs": "fn other{n}(a: i32, b: i32) -> i32 {{ a * {n} + b }}\n",
    "yml": "other{n}: [a, b, c, d, e, f, {n}]\n",
    "sh": "other{n} a b c d e f {n}\n",
    "rb": "def other{n}(a, b) = a * {n} + b\n",
    "css": ".other{n} {{ margin: 0 0 0 {n}px }}\n",
}


def weigh(path, code, old, new, text="", symbols=(), describes="**"):
    assert old in code
    padding = "".join(PADDING.get(path.rpartition(".")[2], "").format(n=n) for n in range(60))
    versions = {"1": code, "2": code.replace(old, new)}
    blobs = {id: f"{version}\n{padding}".encode(errors="surrogateescape") for id, version in versions.items()}
    note = Note(
        "a", "a.md", "concept", "", parse_markdown(text, 1, Syntax()), describes=(Pattern(describes),)
    )
    revision = Revision(Version(path, "1"), Version(path, "2"), ())
    return Weigher(blobs.__getitem__, BuildCache()).weigh(revision, symbols, note)


BOX = "class Box {\n  size = small;\n  put(key) {\n    save(key);\n  }\n}"
PACKAGE = '{\n"version": "1.0.0",\n"config": {"port": "8080"},\n"dependencies": {\n"hono": "^4.1.0"\n}\n}'


@pytest.mark.parametrize(
    ("path", "code", "old", "new"),
    [
        ("a.ts", 'const separator = ",";', '","', '";"'),
        ("a.ts", 'const separator = " ";', '" "', '"  "'),
        ("a.ts", "const rate = .5;", ".5", "5"),
        ("a.ts", "const rate = 5;", "5", "limit"),
        ("a.ts", "let isOn = true;", "true", "false"),
        ("a.ts", "if (a) go();", "(a)", "(!a)"),
        ("a.ts", "const sum = (a + b) * c;", "(a + b)", "a + b"),
        ("a.ts", "const sum = f(a, g(b), c);", "g(b), c)", "g(b, c))"),
        ("a.ts", "const ok = f();", "f()", "f"),
        ("a.ts", "f(...rest);", "...", ""),
        ("a.ts", "const name = (a?.b).c;", "(a?.b)", "a?.b"),
        ("a.ts", "const word = /[a-z]/;", "[a-z]", "(a-z)"),
        ("a.ts", "const [, a] = row;", "[, a]", "[a]"),
        ("a.ts", "const row = [a,,];", ",,", ","),
        ("a.ts", "for (;a;) go();", ";a;", ";;a"),
        ("a.ts", "function f() { return a; }", "return a", "return\na"),
        ("a.ts", "const a = 1;", "const a", "const const a"),
        ("a.py", 'names = ("a",)', '("a",)', '("a")'),
        ("a.py", "(a,) = row", "(a,)", "(a)"),
        ("a.py", "first = rows[0,]", "0,", "0"),
        ("a.py", "rest = rows[1:]", "1:", ":1"),
        ("a.py", "if a:\n    save()\ndone()", "done", "    done"),
        ("a.py", "if a or b: pass", "or", "and"),
        ("a.py", "name = 'caf\udce9'", "\udce9", "\udce8"),
        ("a.rs", "fn f() { for i in 0..n {} }", "0..n", "0..=n"),
        ("a.rs", "fn f() -> i32 { g() }", "g()", "g();"),
        ("a.rs", "fn f() { let (a,) = b; }", "(a,)", "(a)"),
        ("a.kt", "fun f() {\n    val c = a\n    -b\n}", "a\n    -b", "a - b"),
        ("a.kt", "fun f() {\n    val c = a[b]\n}", "a[b]", "a\n    [b]"),
        ("a.go", "//go:build go1.21\npackage a", "go1.21", "go1.22"),
        ("a.yml", "retry: yes", "retry", "# retry"),
        ("a.yml", "tls: on", "on", "off"),
        ("a.yml", "tls: Yes", "Yes", "No"),
        ("a.yml", "tls: TRUE", "TRUE", "FALSE"),
        ("a.ts", 'const cache = "enabled";', "enabled", "disabled"),
        ("a.yml", "a:\n  b: c\nd: e", "d: e", "  d: e"),
        ("a.sh", "rm -rf build", "rm", "# rm"),
        ("a.rb", "mode = strict", "strict", "lax"),
        ("package.json", PACKAGE, "8080", "9090"),
        ("pyproject.toml", "[tool.a]\ntimeout = 1.5", "1.5", "2.5"),
        ("Dockerfile", "FROM node:24.1.1-slim", "slim", "alpine"),
        ("pom.xml", "<host>10.0.0.1</host>", "0.1", "0.2"),
    ],
)
def test_it_counts_whatever_the_note_says(path, code, old, new):
    assert weigh(path, code, old, new).counts("significant")


@pytest.mark.parametrize(
    ("path", "code", "old", "new", "text"),
    [
        ("a.ts", "const MAX_RETRIES = few;", "few", "many", "`MAX_RETRIES = few`"),
        ("a.ts", 'get("x-retry-after");', "after", "in", "`X-Retry-After`"),
        ("a.ts", 'post("/v1/events/" + id);', "v1", "beta", "`POST /v1/events/:id`"),
        ("a.ts", 'flag("--dry-run");', "dry", "wet", "`sync --dry-run`"),
        ("a.ts", "const dnsCache = make({\n  ttl: short,\n});", "short", "long", "`dnsCache`"),
        ("a.ts", "function load() {\n  read(disk);\n}", "disk", "cache", "`load()`"),
        ("a.ts", "function load() {\n  read(disk);\n}", "disk", "cache", "[it](/a.ts#load)"),
        ("a.ts", "function load(\n  key: string,\n) {}", "string", "Key", "`load`"),
        ("a.ts", 'import { sha256 } from "hash";', "sha256", "md5", "`sha256`"),
        ("a.ts", 'import {\n  sha256,\n} from "hash";', "hash", "weak", "`sha256`"),
        ("a.ts", "use(env.DB);", "env", "mock", "`env.QUEUE`"),
        ("a.ts", BOX, "small", "large", "`Box`"),
        ("a.ts", BOX, "save", "drop", "`Box.put`"),
        ("a.py", "from hashlib import sha256", "sha256", "md5", "`sha256`"),
        ("a.go", "package a\n//go:embed old\nvar files FS", "old", "new", "`files`"),
        ("a.yml", "retry:\n  a: b\n  mode: c", "  mode", "other", "`retry`"),
        ("a.css", ":root { --brand: red }", "red", "blue", "`--brand`"),
        ("package.json", PACKAGE, "4.1.0", "5.0.0", "`4.1.0`"),
        ("package.json", PACKAGE, "4.1.0", "5.0.0", "It runs on Hono 4."),
        ("Dockerfile", "FROM python:3.11.4-slim", "3.11.4", "3.12.1", "It needs Python 3.11."),
        ("a.py", "def load():\n    read(disk)", "disk", "cache", '[it](../a.py#L1-L2 "embed")'),
        ("package.json", PACKAGE, "hono", "zod", "`hono`"),
    ],
)
def test_it_counts_only_because_the_note_names_it(path, code, old, new, text):
    assert weigh(path, code, old, new, text).counts("significant")
    assert not weigh(path, code, old, new, "`unrelated`").counts("significant")


@pytest.mark.parametrize(
    ("path", "code", "old", "new", "text", "level"),
    [
        ("a.ts", "use(env.DB);", "DB", "KV", "`env.QUEUE`", "code"),
        ("a.ts", "const a = await get();", "get", "put", "`const rows = await load()`", "code"),
        ("a.ts", 'import a from "./collect";', "import a", "import b", "`/collect`", "code"),
        ("a.ts", BOX, "save", "drop", "`Box`", "code"),
        ("a.ts", "run(`select a`);", "select ", " select  ", "", "code"),
        ("a.tsx", "const a = <p><b>a</b> b</p>;", "</b> b", "</b>b", "", "code"),
        ("a.ts", "save(key);", "save(key)", "log(save(key))", "", "code"),
        ("a.py", "def f(a): pass", "(a)", "(a: int) -> None", "", "code"),
        ("a.go", "package a\n//go:embed old\nvar files FS", "old", "new", "", "code"),
        ("a.ts", "f(a, 'b');", "f(a, 'b');", 'f(\n  a, // Why.\n  "b",\n)', "`f`", "any"),
        ("a.ts", "type A = {a: b, c: d}", "b, c: d", "b; c: d;", "`A`", "any"),
        ("a.tsx", "const a = <p>a b</p>;", "<p>a b</p>", "(\n<p>\n  a\n  b\n</p>\n)", "`a`", "any"),
        ("a.py", "from a import b, c", "b, c", "(\n    b,\n    c,\n)", "`b`", "any"),
        ("a.py", "a = f('b') + 1", "f('b') + 1", '(f("b",) +\n  1)  # Why.', "`a`", "any"),
        ("a.rs", "fn f() { g(a) }", "g(a)", "/* Why. */ g(\na,\n)", "`f`", "any"),
        ("package.json", PACKAGE, "4.1.0", "5.0.0", "`hono`", "any"),
        ("Dockerfile", "FROM node:24-slim", "FROM node:24", "# Pinned.\nFROM node:24.1.1", "", "any"),
        ("a.ts", "use(\n  first\n);", "first", "first,\n  second", "`first`", "code"),
        ("package.json", PACKAGE, "4.1.0", "4.2.0", "It runs on Hono 4.", "any"),
        ("a.py", "def load():\n    read(disk)", "disk", "cache", "[a](a.py#L3) [b](b.py#L2)", "code"),
        ("go.mod", "module a\nrequire b v1.2.3", "1.2.3", "1.3.0", "", "any"),
    ],
)
def test_it_is_shown_to_be_minor(path, code, old, new, text, level):
    assert weigh(path, code, old, new, text).counts_up_to == level


def test_any_change_within_a_described_symbol_counts_but_its_layout():
    code = "function load(\n  key: string,\n) {}"
    assert weigh("a.ts", code, "string", "Key", symbols=("load",)).counts("significant")
    assert not weigh("a.ts", code, "(\n  key", "(key", symbols=("load",)).counts("code")


@pytest.mark.parametrize(
    ("path", "code", "old", "new", "counts"),
    [
        ("a.yml", "retry: {max: 5, min: 1}", "1", "2", False),
        ("a.yml", "retry:\n  max: 5", "5", "5  # Why.", False),
        ("a.json", '{"retry": {"max": 5, "min": 1}}', "1", "2", False),
        ("a.toml", "retry = {max = 5, min = 1}", "1", "2", False),
        ("a.yml", "retry: {max: 5, min: 1}", "5", "'5'", True),
        ("a.yml", "retry: {max: !Ref a, min: 1}", "Ref", "Sub", True),
        ("a.yml", "retry: {min: &n 1, max: *n}", "1", "2", True),
        ("a.yml", "a: &a {max: 5}\nretry: {<<: *a}\n---\nretry: {max: 1}", "5", "6", True),
        ("a.json", '{"retry": {"max": 1}, "retry.max": 5}', "5", "6", True),
        ("a.json", '{"retry": {"max": 1}}', "1", "true", True),
    ],
)
def test_a_described_key_counts_by_its_value(path, code, old, new, counts):
    assert weigh(path, code, old, new, symbols=("retry.max",)).counts("code") == counts


def test_a_note_about_nothing_but_tests_or_styles_counts_them():
    assert not weigh("tests/a.py", "a = 1", "1", "2").counts("code")
    assert weigh("tests/a.py", "a = 1", "1", "2", describes="tests/**").counts("significant")
    assert weigh("a.css", "a { color: red }", "red", "blue", describes="*.css").counts("significant")


@pytest.mark.parametrize(
    ("path", "code", "problem"),
    [
        ("a.ts", "// old\nconst = ;", "on line 2"),
        ("a.rb", "old", "language"),
        ("a.ts", "old\0", "binary"),
    ],
)
def test_what_cannot_be_compared_counts_and_says_why(path, code, problem):
    weight = weigh(path, code, "old", "new")
    assert weight.counts("significant")
    assert problem in weight.problem
