"""One record in the table is all that a language needs. This one has Go's packages and Rust's tests."""

import pytest

from mkdocs_rebasely._read.code.language import Import, Language, Resolved, Scan, Use
from mkdocs_rebasely._read.code.languages import LANGUAGES

MAP = {name: {"kind": "library", "owns": [name]} for name in ("app", "lib")}
FILES = {"zig.mod": "example.com/shop", "lib/a.zig": "", "app/a.zig": ""}


def scan(text, suffix):
    uses = {"use": Use.RUNTIME, "test": Use.TESTS}
    lines = enumerate((line.split() for line in text.splitlines()), 1)
    return Scan(tuple(Import(module, number, uses[word]) for number, (word, module) in lines))


class Resolver:
    def __init__(self, manifests):
        self.module = manifests.read("zig.mod", lambda text, path: {"module": text}).get("module", "?")

    def resolve(self, importer, imported):
        folder = imported.module.removeprefix(f"{self.module}/")
        return Resolved(folder) if folder != imported.module else None

    def manifests_of(self, importer):
        return ["zig.mod"]


@pytest.fixture(autouse=True)
def zig():
    LANGUAGES.append(
        Language(("Zig",), ("zig",), scan, Resolver, lambda path: path.endswith("_check.zig"), "zig.mod")
    )
    yield
    LANGUAGES.pop()


@pytest.mark.parametrize(
    ("path", "text", "verdict"),
    [
        ("app/a.zig", "use example.com/shop/lib", "requires"),
        ("app/a.zig", "test example.com/shop/lib", "supports"),
        ("app/a_check.zig", "use example.com/shop/lib", "supports"),
        ("app/a.zig", "use example.com/other/lib", "nothing"),
    ],
)
def test_its_imports_are_checked(mapped, path, text, verdict):
    assert mapped.write(FILES | {path: text}).verdict(MAP, "app", "lib") == verdict


def test_an_unreadable_manifest_is_the_only_finding(mapped):
    mapped.write(FILES | {"zig.mod": b"\xff", "app/a.zig": "use example.com/shop/lib"})
    assert mapped.map(MAP | {"app": MAP["app"] | {"talks_to": ["lib"]}}).summary() == [
        "warning unreadable zig.mod"
    ]


def test_the_hint_names_it(mapped):
    [finding] = mapped.write(FILES | {"app/b.nim": ""}).map(MAP).findings()
    assert finding.hint.endswith("TypeScript, JavaScript, Python, Zig.")
