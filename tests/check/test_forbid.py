import pytest

from helpers import places, text_of
from mkdocs_rebasely._model.findings import UsageError
from mkdocs_rebasely._read.site.config import read_site_config
from mkdocs_rebasely._read.site.options import parse_options

SYSTEM = ".rebasely/architecture/system.yaml"
MAP = """
    components:
      web-app: {kind: library, owns: [web]}
      api: {kind: library, owns: [api], talks_to: [db]}
      db: {kind: library, owns: [db]}
"""
IMPORT = "import { rows } from '../db/rows';\nrows();\n"
FILES = {SYSTEM: MAP, "web/a.ts": "", "api/a.ts": IMPORT, "db/rows.ts": "export const rows = 1;"}
CONFIG = "site_name: A\ndocs_dir: .rebasely\ntheme: {name: material, font: false}\nplugins:\n  - rebasely:\n"
RULE = {"from": "web-*", "to": "db"}


def config(*entries):
    """The first entry is on line 7."""
    return {"mkdocs.yml": CONFIG + "      forbid:\n" + "".join(f"        - {entry}\n" for entry in entries)}


def test_every_file_that_breaks_a_rule_is_reported_with_the_decision(repo):
    repo.note("0004-one-api", type="decision", title="Use one API")
    repo.write(FILES | config("{from: web-app, to: db, because: 0004-one-api}"))
    assert repo.cli("arch", "check").code == 0
    declared = MAP.replace("[web]", "[web], talks_to: [db]")
    types = {"web/a.ts": "import type { T } from '../db/rows';", "web/a.test.ts": IMPORT}
    repo.write({f"web/{number}.ts": f"\n// A comment.\n{IMPORT}" for number in range(7)} | types)
    result = repo.write({SYSTEM: declared}).cli("arch", "check")
    lines = [line for line in result.stdout.splitlines() if "error[forbidden-connection]" in line]
    assert [line.split(": ")[0] for line in lines] == [f"{SYSTEM}:2", *(f"web/{n}.ts:2" for n in range(7))]
    assert result.code == 1 and all("Use one API" in line for line in lines)
    result = repo.mkdocs("build")
    assert result.code == 1 and "web/6.ts:2" in result.output and "Use one API" in result.output


def test_a_compose_file_can_break_a_rule(repo):
    repo.write(FILES | {"compose.yaml": "services:\n  db: {}\n  web-app:\n    depends_on: [db]"})
    assert places(repo.findings(forbid=[RULE])) == [("forbidden-connection", "compose.yaml", 4)]


def test_lists_and_exclusions(repo):
    repo.write(FILES | {"web/a.ts": IMPORT})
    found = repo.findings(forbid=[{"from": ["*", "!api"], "to": ["db"]}])
    assert [(finding.rule, finding.subject) for finding in found] == [
        ("forbidden-connection", "web-app -> db")
    ]
    found = repo.findings(forbid=[RULE], checks={"forbidden-connection": "warning"})
    assert [finding.rule for finding in found] == ["undeclared-connection", "forbidden-connection"]


def test_fix_adds_no_forbidden_connection(repo):
    repo.write(FILES | config("{from: '*app', to: db}") | {"web/a.ts": IMPORT + "import '../api/a';"})
    assert repo.cli("check", "--fix", "--check", "forbidden-connection=ignore").code == 1
    assert [entry.target for entry in repo.knowledge().bases[0].components["web-app"].talks_to] == ["api"]


def test_a_private_decision_is_not_named_on_the_site(repo):
    repo.note("0004-takeover", type="decision", title="Prepare the merger", private=True).note("a")
    repo.write(FILES | config("{from: web-app, to: db, because: 0004-takeover}") | {"web/a.ts": IMPORT})
    repo.write({"mkdocs.yml": (repo.root / "mkdocs.yml").read_text() + "      fail_on_error: false\n"})
    assert "missing-note" not in repo.build("--clean").output
    assert "must not talk to db" in text_of(repo.page("kb/health/"))
    published = b"".join(path.read_bytes() for path in repo.site.rglob("*") if path.is_file())
    assert b"takeover" not in published and b"Prepare the merger" not in published


def test_a_rule_that_names_nothing_is_reported_in_the_file_that_holds_it(repo):
    entries = (
        "from: mobil\n          to:\n          - db\n          - x*",
        "{from: db, to: db, because: no-such}",
    )
    repo.write(FILES | {"base.yml": config(*entries)["mkdocs.yml"], "site.yml": "INHERIT: base.yml"})
    result = repo.cli("check", "-f", "site.yml")
    assert [line.split("]")[0] for line in result.stdout.splitlines() if line.startswith("base")] == [
        "base.yml:7: error[unknown-component",
        "base.yml:10: error[unknown-component",
        "base.yml:11: error[missing-note",
        "base.yml:11: error[unknown-component",
    ]


def test_a_rule_may_name_a_base(repo):
    repo.write({f"{base}/{path}": text for base in "ab" for path, text in FILES.items()})
    found = repo.findings(bases=["a", "b"], forbid=[{"from": "b/api", "to": "db"}])
    assert [finding.path for finding in found] == [f"b/{SYSTEM}", "b/api/a.ts"]


@pytest.mark.parametrize(
    ("entry", "line", "words"),
    [
        ("web -> db", 8, "keys with values"),
        ("from: web", 8, "needs `to`"),
        ("from: web\n          too: db", 9, "Did you mean `to`"),
        ("to: db\n          from: {a: b}", 9, "a name, a pattern or a list"),
        ("{from: a, to: b, because: 0004}", 8, "in quotes"),
    ],
)
def test_a_malformed_rule_is_refused_at_its_line(tmp_path, entry, line, words):
    (tmp_path / "mkdocs.yml").write_text(config("{from: a, to: b}", entry)["mkdocs.yml"])
    with pytest.raises(UsageError, match=f"mkdocs.yml:{line}: .*{words}"):
        parse_options(read_site_config(tmp_path / "mkdocs.yml").plugin, tmp_path)
