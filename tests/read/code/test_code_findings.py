"""What each finding says, and that one fault sets off no other."""

import pytest

from helpers import PROJECT, Repo

APP, LIB = ({"kind": "library", "owns": [f"{name}/**"]} for name in ("app", "lib"))
TALKER = APP | {"talks_to": ["lib"]}
FILES = {"app/a.ts": "", "lib/a.ts": "", "lib/b.ts": ""}


def test_one_finding_for_a_pair_at_the_strongest_evidence(mapped):
    imports = {"app/a.ts": "import type { T } from '../lib/a'", "app/b.ts": "f()\nimport '../lib/b'"}
    mapped.write(FILES | imports | {"app/c.ts": "import '../lib/a'"})
    [finding] = mapped.map({"app": APP, "the: lib": LIB}).findings()
    assert (finding.path, finding.line, finding.component) == ("app/b.ts", 2, "app")
    assert finding.message.startswith("`app` imports lib/b.ts, but")
    assert '`- { to: "the: lib", via: import }`' in finding.hint


def test_an_unused_connection_is_reported_once_at_its_line(mapped):
    text = """
        components:
          lib: { kind: library, owns: [lib] }
          app:
            kind: library
            owns: [app]
            talks_to: [{ to: lib, via: import }, { to: lib, via: rpc }]
    """
    [finding] = mapped.write(FILES).map(text).findings()
    assert (finding.rule, finding.line, finding.subject) == ("unused-connection", 6, "app -> lib")


@pytest.mark.parametrize(
    ("app", "lib"),
    [
        ({"kind": "external"}, {}),
        ({}, {"kind": "external"}),
        ({"owns": []}, {}),
        ({}, {"owns": ["schema.sql"]}),
        ({}, {"kind": "libary"}),
        ({"description": ["damaged"]}, {}),
    ],
)
def test_a_connection_that_could_not_have_been_seen(mapped, app, lib):
    assert (
        mapped.write(FILES | {"schema.sql": ""}).map({"app": TALKER | app, "lib": LIB | lib}).findings() == []
    )


@pytest.mark.parametrize("app", [{"talks_to": [{"via": "import"}]}, {"talks_to": ["libb"]}])
def test_a_faulty_entry_is_not_also_undeclared(mapped, app):
    base = mapped.write(FILES | {"app/a.ts": "import '../lib/a'"}).map({"app": APP | app, "lib": LIB})
    assert base.findings() == []
    assert base.base().code.evidence[0].requires


@pytest.mark.parametrize("name", ["app", "lib"])
def test_an_unmatched_pattern_is_the_only_finding(mapped, name):
    components = {"app": TALKER, "lib": LIB}
    components[name] = components[name] | {"owns": [f"{name}/**", "src/storage/**", "!made/**"]}
    [finding] = mapped.write(FILES | {"src/storages/a.ts": ""}).map(components).findings()
    assert (finding.rule, finding.subject, finding.component) == ("unmatched-pattern", name, name)
    assert finding.hint == "Did you mean `src/storages/**`?"


def test_two_owners_is_one_finding_whose_hint_works(mapped):
    mapped.write(FILES | {"app/a.ts": "import '../lib/a'", "lib/b.ts": "import './a'"})
    [finding] = mapped.map({"app": TALKER | {"owns": ["**/*.ts"]}, "lib": LIB}).findings()
    assert finding.rule == "two-owners"
    assert finding.message == "`app` (line 5) and `lib` both own lib/a.ts and 1 more"
    assert '`app` with `"!lib/**"`' in finding.hint
    assert mapped.map({"app": TALKER | {"owns": ["**/*.ts", "!lib/**"]}, "lib": LIB}).findings() == []


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("b.rb", "require 'lib'", "is written in Ruby"),
        ("b.js", "/* " * 100_000, "has too many syntax errors"),
        ("b.js", b" " * 7_000_000, "is larger than 6 MiB"),
        ("video.ts", b"G@\0\x10\xff", "is not text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_code_that_is_not_read_is_never_an_error(mapped, name, content, reason):
    unused, unscanned = (
        mapped.write(FILES | {f"app/{name}": content}).map({"app": TALKER, "lib": LIB}).findings()
    )
    assert [(each.severity, each.rule) for each in (unused, unscanned)] == [
        ("info", "unused-connection"),
        ("info", "unscanned"),
    ]
    assert f"app/{name} of `app` {reason}" in unscanned.message


@pytest.mark.parametrize(
    "text",
    ["(" * 70_000 + "a" + ")" * 70_000, "a" + ".b()" * 40_000, "a" + "+b" * 70_000, "f(a);" * 20_000],
    ids=["brackets", "calls", "sum", "minified"],
)
def test_deep_and_wide_code_is_read(mapped, text):
    mapped.write(FILES | {"app/a.js": "import { a } from '../lib/a';" + text})
    assert mapped.map({"app": APP, "lib": LIB}).summary() == ["error undeclared-connection app -> lib"]


def test_the_evidence_is_the_same_whatever_connections_the_map_declares(mapped):
    files = {
        "app/a.ts": "import '../all'; env.DB; anything.CACHE",
        "app/b.ts": "import type { T } from '../lib/a'",
        "all.ts": "export * from './far/a'",
        "far/a.ts": "export const a = 1",
    }
    others = {
        "lib": LIB,
        "far": {"kind": "library", "owns": ["far"]},
        "cache": {"kind": "kv", "binding": "CACHE"},
        "one": {"kind": "d1", "binding": "DB"},
        "two": {"kind": "d1", "binding": "DB"},
    }
    evidence = mapped.write(FILES | files).map({"app": APP} | others).base().code.evidence
    assert {each.target for each in evidence} == others.keys()
    for name in others:
        assert mapped.map({"app": APP | {"talks_to": [name]}} | others).base().code.evidence == evidence


def test_a_connection_keeps_its_five_best_places(mapped):
    files = {f"app/{name}.ts": "import type { T } from '../lib/a'" for name in "abcdef"}
    mapped.write(FILES | files | {"app/z.ts": "import '../lib/a'\nimport '../lib/b'"})
    evidence = mapped.map({"app": TALKER, "lib": LIB}).base().code.evidence
    assert [each.path for each in evidence] == [f"app/{name}.ts" for name in "zabcd"]


def test_a_broken_manifest_of_code_that_nobody_owns_is_no_finding(mapped):
    files = {"app/a.ts": "import '../other/a'", "other/a.ts": "import 'x'", "other/tsconfig.json": "{"}
    assert mapped.write(FILES | files).map({"app": APP, "lib": LIB}).findings() == []


def test_the_sample_agrees_with_its_map():
    result = Repo(PROJECT, git=False).cli("arch", "check", "--root", "sample_repo", "--format", "json")
    assert (result.code, "".join(result.stdout.split())) == (0, '{"findings":[]}')
