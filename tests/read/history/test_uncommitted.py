"""`--uncommitted` gives the verdict that a commit of the working tree would get."""

import json
import os

import pytest
from msgspec.structs import replace

from mkdocs_rebasely._read.load import load
from mkdocs_rebasely._read.site.options import parse_options

CODE = "export const retryLimit = 5;\n\nexport const other = 1;\n"
CHANGED = CODE.replace("5", "6")
NOTE = ".rebasely/kb/concepts/api.md"


@pytest.fixture
def repo(repo):
    repo.note("api", "It stops at `retryLimit`.", type="concept", describes=["src/**"])
    repo.write({"src/a.ts": CODE}).commit("Start")
    return repo


def verdict(repo, stale_on, uncommitted):
    options = replace(parse_options({"stale_on": stale_on}, repo.root), uncommitted=uncommitted)
    freshness = load(options).bases[0].history.freshness[NOTE]
    files = [(file.path, file.minor_because, file.size) for file in freshness.files]
    return freshness.state, freshness.change_count, files, [gone.name for gone in freshness.vanished]


@pytest.mark.parametrize("is_staged", [False, True])
@pytest.mark.parametrize(
    ("files", "stale_on", "state"),
    [
        ({"src/a.ts": CHANGED}, "any", "stale"),
        ({"src/a.ts": CHANGED}, "significant", "stale"),
        ({"src/a.ts": CODE.replace("retryLimit", "tries")}, "significant", "stale"),
        ({"src/a.ts": f"// Why.\n{CODE}"}, "code", "fresh"),
        ({"src/né w.ts": CODE}, "code", "stale"),
        ({"src/a.ts": None}, "code", "stale"),
        ({"src/a.ts": None, "src/b.ts": CODE}, "any", "stale"),
        ({"src/a.ts": None, "src/b.ts": CODE}, "code", "fresh"),
        ({"src/site/a.ts": CODE, "lib/a.ts": CODE}, "any", "fresh"),
        ({"src/a.ts": CHANGED, NOTE: "---\nid: api\ndescribes: [src]\n---\n# Six\n"}, "any", "fresh"),
    ],
)
def test_the_verdict_is_that_of_the_commit(repo, files, stale_on, state, is_staged):
    repo.write(files)
    if is_staged:
        repo.git("add", "--all")
    assert verdict(repo, stale_on, False)[0] == "fresh"
    before = verdict(repo, stale_on, True)
    repo.commit()
    assert before[0] == state and before == verdict(repo, stale_on, False)


def test_a_staged_change_counts_though_the_file_was_put_back(repo):
    repo.write({"src/a.ts": CHANGED}).git("add", "src")
    assert verdict(repo.write({"src/a.ts": CODE}), "significant", True)[0] == "stale"


def test_what_only_looks_changed_is_no_change(repo):
    (repo.root / "src/link.ts").symlink_to("a.ts")
    repo.write({"src/sparse.ts": CODE, "src/windows.ts": b"a;\r\n"})
    repo.note("api", "Edited.", type="concept", describes=["src/**"]).commit()
    repo.git("update-index", "--skip-worktree", "src/sparse.ts")
    repo.write({"src/sparse.ts": None, "src/windows.ts": b"a;\n"})
    for name in ("a.ts", "link.ts"):
        os.utime(repo.root / "src" / name, (1, 1), follow_symlinks=False)
    assert verdict(repo, "any", True)[0] == "fresh"


def test_the_commands_lead_from_a_change_to_its_review(repo):
    repo.write({"src/a.ts": CHANGED})
    objects = repo.git("count-objects")
    assert repo.cli("check").code == 0
    for command in (["check"], ["kb", "check"], ["check", "--base", "main"]):
        result = repo.cli(*command, "--uncommitted")
        assert result.code == 1 and "your uncommitted work changed src/a.ts" in result.stdout
        assert "`mkdocs-rebasely review api --uncommitted`" in result.stdout
    assert "+export const retryLimit = 6;" in repo.cli("review", "api", "--uncommitted").stdout
    (note,) = json.loads(repo.cli("review", "--uncommitted", "--format=json").stdout)["notes"]
    assert [change["sha"] for change in note["changes"]] == [""]
    assert repo.cli("review", "api", "--uncommitted", "--ok").code == 0
    assert repo.cli("check", "--uncommitted").code == 0
    assert repo.git("count-objects") == objects
    repo.commit()
    assert repo.cli("check").code == 0
