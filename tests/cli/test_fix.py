import json

import pytest

SYSTEM = ".rebasely/architecture/system.yaml"
NOTE = ".rebasely/kb/concepts/api.md"
MAP = """\
# Our system.
components:
  api:
    kind: worker
    owns: ['app/**', "!app/db/**"]  # Not the store.
  db:
    kind: library
    owns:
      - app/db/
"""
CODE = "".join(f"export const value{n} = {n};\n" for n in range(20))
LINKS = '[a](../../../app/a.ts#L2 "A"), [db][db], `../../../app/a.ts`\n\n[db]: <../../../app/db/>'


@pytest.fixture
def repo(repo):
    config = {"main": "app/a.ts", "kv_namespaces": [{"binding": "CACHE", "id": "1"}]}
    files = {
        SYSTEM: MAP,
        "app/a.ts": CODE,
        "app/db/b.ts": "export {};\n",
        "wrangler.json": json.dumps(config),
    }
    repo.note("api", LINKS, type="concept", describes=["app/a.ts#value1", "app/db/**"]).write(files).commit()
    return repo


def read(repo, path):
    return (repo.root / path).read_bytes().decode()


@pytest.mark.parametrize("way", ["committed", "staged", "untracked", "twice"])
def test_it_follows_a_moved_folder(repo, way):
    before = read(repo, NOTE)
    if way == "twice":
        repo.git("mv", "app", "between")
        repo.commit()
        repo.git("mv", "between", "app")
    (repo.root / "app").rename(repo.root / "src")
    if way != "untracked":
        repo.commit() if way != "staged" else repo.git("add", "--all")
    hints = [each.hint for each in repo.findings("unmatched-pattern", "unowned-code", "missing-file")]
    assert [each.split("`")[1] for each in hints] == [
        "src/**",
        "src/db/",
        "../../../src/a.ts",
        "../../../src/db",
    ]
    result = repo.cli("check", "--fix")
    assert result.code == 0 and f"Fixed {SYSTEM}: `app/**` of `api` is now `src/**`." in result.stdout
    assert read(repo, SYSTEM) == MAP.replace("app/", "src/")
    assert read(repo, NOTE) == before.replace("app/", "src/")
    assert "nothing that --fix can mend" in repo.cli("check", "--fix").stdout


def test_it_leaves_a_note_that_is_stale_for_another_reason(repo):
    before = read(repo, NOTE)
    repo.git("mv", "app", "src")
    repo.commit()
    repo.write({"src/db/b.ts": "export const b = 1;\n"}).commit()
    result = repo.cli("check", "--fix")
    assert (
        f"{NOTE} was left alone" in result.stdout
        and read(repo, NOTE) == before
        and "src/**" in read(repo, SYSTEM)
    )
    assert "+export const b = 1;" in repo.cli("review", "api").stdout
    repo.cli("review", "api", "--ok")
    assert repo.cli("check", "--fix").code == 0 and "src/db/**" in read(repo, NOTE)


def test_it_adds_what_the_code_shows_and_removes_nothing(repo):
    kept = f"{MAP}    talks_to: [api]\n"
    package = {
        "packages/money/package.json": '{"name": "@shop/money"}',
        "packages/money/index.ts": "import '../../app/db/b';",
    }
    repo.write(
        package | {SYSTEM: kept, "app/c.ts": "import '@shop/money'; env.CACHE.get();", "loose/a.ts": ""}
    )
    hints = {each.subject: each.hint for each in repo.findings("unowned-code")}
    assert "check --fix" in hints["packages/money"]
    preview = repo.cli("check", "--fix", "--diff")
    assert (preview.code, read(repo, SYSTEM)) == (1, kept)
    result = repo.cli("arch", "check", "--fix", "--format", "json")
    left = [(each["rule"], each["subject"]) for each in json.loads(result.stdout)["findings"]]
    assert left == [("unused-connection", "db -> api"), ("unowned-code", "loose")]
    connections = "    talks_to:\n      - { to: cache, via: kv }\n      - { to: money, via: import }\n"
    money = "  money:\n    kind: library\n    owns: [packages/money/**]\n    talks_to:\n      - { to: db, via: import }\n"
    fixed = (
        kept.replace("  db:", f"{connections}  db:") + money + "  cache:\n    kind: kv\n    binding: CACHE\n"
    )
    assert read(repo, SYSTEM) == fixed
    repo.write({SYSTEM: kept, "fix.patch": preview.stdout}).git("apply", "fix.patch")
    assert read(repo, SYSTEM) == fixed


def test_it_obeys_ignore_and_its_commands_scope(repo):
    repo.write({"app/c.ts": "import './db/b';"})
    repo.cli("kb", "check", "--fix")
    repo.configure({"ignore": [{"rule": "undeclared-connection", "subject": "api -> db"}]}).cli(
        "check", "--fix"
    )
    assert read(repo, SYSTEM) == MAP


def test_an_edit_that_an_anchor_would_spread_is_left_to_the_user(repo):
    system = "components:\n  api: {kind: worker, owns: app/*, talks_to: &all [x]}\n  db: {kind: library, owns: app/db, talks_to: *all}\n  x: {kind: external}\n"
    result = repo.write({SYSTEM: system, "app/c.ts": "import './db/b';"}).cli("check", "--fix")
    assert result.code == 1 and "by hand: `api` now talks to `db`" in result.stdout
    assert read(repo, SYSTEM) == system


def test_a_map_behind_a_symbolic_link_stays_behind_it(repo):
    repo.write({SYSTEM: None, "map.yaml": MAP, "app/c.ts": "import './db/b';"})
    (repo.root / SYSTEM).symlink_to("../../map.yaml")
    assert repo.cli("check", "--fix").code == 0
    assert (repo.root / SYSTEM).is_symlink() and "to: db" in read(repo, "map.yaml")
