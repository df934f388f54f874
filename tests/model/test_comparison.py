"""What `diff` finds in real repositories."""

import os
import subprocess

import pytest

from branches import FLOW, SYSTEM, changes, diff, edit, flow, marks, rich_change, sample, system

STEP = ("browser", "api", "upload")


def test_one_change_of_every_kind(tmp_path):
    found = changes(rich_change(tmp_path))

    [upload] = found["flows"]
    assert [each["change"] for each in upload["steps"]] == [
        *("unchanged", "removed", "unchanged", "rerouted", "relabelled", "added", "moved")
    ]
    assert upload["steps"][3] == {
        "change": "rerouted",
        "old": {"number": 5, "from": "api", "to": "ledger", "label": "count the upload"},
        "new": {"number": 3, "from": "api", "to": "jobs", "label": "count the upload"},
    }
    assert marks(found["components"], "name") == {"blobs": "changed", "jobs": "added", "cache": "removed"}
    assert marks(found["connections"], "to") == {"blobs": "changed", "jobs": "added", "cache": "removed"}
    assert found["connections"][0]["edits"] == [{"field": "via", "old": "r2", "new": "s3"}]
    assert marks(found["notes"], "id") == {
        "0001-kv": "edited",
        "0002-r2": "edited",
        "0003-jobs": "added",
        "obsolete": "removed",
    }
    [decision] = found["decisions"]
    assert [decision[key] for key in ("id", "old_status", "status", "superseded_by")] == [
        *("0001-kv", "accepted", "superseded", "0003-jobs")
    ]
    assert [(each["id"], each["files"]) for each in found["untouched_concepts"]] == [
        ("storage", ["src/put.ts"])
    ]
    assert [(each["rule"], each["subject"]) for each in found["findings"]] == [
        ("rewritten-decision", "0002-r2")
    ]


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_move_from_duragit_is_no_change(tmp_path, is_committed):
    repo = sample(tmp_path / "sample")
    repo.git("mv", ".rebasely", ".duragit")
    before = repo.commit()
    (repo.root / ".duragit").rename(repo.root / ".rebasely")
    if is_committed:
        repo.commit()

    assert changes(repo, before) == {}
    assert "No change" in diff(repo, "text", before)


def test_what_the_other_branch_did_since_is_no_change(repo):
    start = repo.note("setup").commit()
    repo.note("theirs").commit()
    repo.git("switch", "--quiet", "--create", "topic", start)
    repo.note("mine").commit()

    assert marks(changes(repo)["notes"], "id") == {"mine": "added"}
    assert diff(repo, "json")["bases"][0]["merge_base"] == start
    repo.git("merge", "--quiet", "--no-commit", "main")
    assert marks(changes(repo)["notes"], "id") == {"mine": "added"}


def test_layout_is_no_change(repo):
    talks = [{"to": "b", "via": "rpc"}, {"to": "b", "via": "queue"}]
    repo.note("setup").write(
        {SYSTEM: system(api={"talks_to": talks, "owns": ["x", "y"]}, b={}), FLOW: flow(STEP)}
    )
    repo.commit()
    repo.write(
        {
            SYSTEM: system(b={}, api={"talks_to": talks[::-1], "owns": ["y", "x"]}),
            FLOW: b"# Hi\n" + flow(STEP),
        }
    )
    edit(repo, ".rebasely/kb/guides/setup.md", "\n", "\r\n")

    assert changes(repo) == {}


def test_flows_and_views_come_go_and_change(repo):
    view, gone = ".rebasely/architecture/views/all.yaml", FLOW.replace("upload", "gone")
    repo.write(
        {SYSTEM: system(api={}, b={}), FLOW: flow(STEP), gone: flow(STEP), view: "components: [api]"}
    ).commit()
    repo.write({FLOW: flow(STEP, title="Up"), gone: None, FLOW.replace("upload", "new"): flow(STEP)})
    repo.write({view: "components: [api, b]"})

    found = changes(repo)

    assert marks(found["flows"], "name") == {"upload": "changed", "gone": "removed", "new": "added"}
    assert found["flows"][1]["edits"] == [{"field": "title", "old": "An upload", "new": "Up"}]
    assert found["views"][0]["edits"] == [{"field": "components", "old": "api", "new": "api, b"}]


def test_concepts_whose_code_changed(repo):
    odd = 'odd/"é\n.ts'
    names = ("edited", "deleted", "untracked", "touched", "undone", "excluded", "updated", "ignored", "odd")
    for name in names:
        repo.note(name, type="concept", describes=[f"{name}/**", "!excluded/a.ts"]).write(
            {f"{name}/a.ts": "1"}
        )
    repo.write({odd: "1"})
    start = repo.commit()
    repo.write({"undone/a.ts": "2"}).commit()
    repo.write({f"{name}/a.ts": "2" for name in ("edited", "excluded", "updated")})
    repo.write(
        {"deleted/a.ts": None, "untracked/b.ts": "", "undone/a.ts": "1", "ignored/site/a": "", odd: "2"}
    )
    repo.note("updated", "Newer.", type="concept", describes=["updated/**"])
    os.utime(repo.root / "touched/a.ts", (1, 1))
    index = (repo.root / ".git/index").read_bytes()

    assert {each["id"]: each["files"] for each in changes(repo, start)["untouched_concepts"]} == {
        "edited": ["edited/a.ts"],
        "deleted": ["deleted/a.ts"],
        "untracked": ["untracked/b.ts"],
        "odd": [odd],
    }
    assert (repo.root / ".git/index").read_bytes() == index


def test_several_bases_below_the_top_of_which_one_is_new(repo):
    repo.note("intake", type="concept", describes=["src/**"], folder="services/api/.rebasely/kb")
    repo.note("0001-a", type="decision", folder="services/api/.rebasely/kb")
    repo.write({"services/api/src/a.ts": "1", "src/a.ts": "1"}).commit()
    repo.write({"services/api/src/a.ts": "2", "src/a.ts": "2"}).note("setup", folder="web/.rebasely/kb")
    repo.write({"services/api/.rebasely/kb/decisions/0001-a.md": None})
    repo.configure({"bases": ["services/api", "web"]})

    record = diff(repo, "json", root=None)

    api, web = record["bases"]
    assert api["untouched_concepts"][0]["files"] == ["services/api/src/a.ts"]
    assert marks(web["notes"], "id") == {"web/setup": "added"}
    assert [each["path"] for each in record["findings"]] == ["services/api/.rebasely/kb/decisions/0001-a.md"]
    assert diff(repo, "markdown", root=None).count("rewritten-decision") == 1
    assert changes(repo, root="services/api")["untouched_concepts"][0]["files"] == ["src/a.ts"]


@pytest.mark.parametrize(
    "broken", [b"components: [", b"components:\n  api: {talks_to: 1, kind: [x]}\n  b: {kind: external}"]
)
@pytest.mark.parametrize("was_broken", [True, False])
def test_invalid_files_set_off_nothing_false(repo, broken, was_broken):
    decision = ".rebasely/kb/decisions/0001-a.md"
    repo.note("0001-a", type="decision")
    valid = {
        SYSTEM: system(api={"talks_to": ["b"]}, b={}),
        FLOW: flow(STEP),
        decision: (repo.root / decision).read_bytes(),
    }
    invalid = {SYSTEM: broken, FLOW: b"steps: [", decision: b"\xff"}
    repo.write(invalid if was_broken else valid).commit()
    repo.write(valid if was_broken else invalid)

    found = changes(repo)

    assert found.keys() == {"notes", "not_compared"}
    assert found["not_compared"] == [FLOW, SYSTEM]


def test_symbolic_links_are_followed_only_within_the_commit(repo, tmp_path):
    (tmp_path / "outside.md").write_text("# Secret\n")
    repo.note("setup", folder="notes").note("linked", folder="elsewhere")
    links = {
        ".rebasely/kb": "../notes",
        "notes/guides/linked.md": "../../elsewhere/guides/linked.md",
        "notes/guides/outside.md": "../../../outside.md",
        "notes/guides/absolute.md": tmp_path / "outside.md",
        "notes/guides/config.md": "../../.git/config",
        "notes/guides/loop.md": "loop.md",
    }
    (repo.root / ".rebasely").mkdir()
    for name, target in links.items():
        (repo.root / name).symlink_to(target)
    repo.commit()

    assert changes(repo) == {}
    repo.write({name: None for name in links if name.endswith(".md")})
    assert marks(changes(repo)["notes"], "title") == {"Linked": "removed"}


def test_notes_in_a_submodule_are_not_taken_for_new(repo):
    inner = type(repo)(repo.root / ".rebasely")
    inner.note("setup", folder="kb").commit()
    repo.commit()

    assert changes(repo) == {}


def test_git_runs_no_more_often_for_more_notes(repo, monkeypatch):
    calls, counts, run = [], [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *each, **more: calls.append(each) or run(*each, **more))
    for size in (1, 30):
        for text in ("Old.", "New."):
            repo.commit()
            for number in range(size):
                repo.note(f"note-{number}", text)
        calls.clear()
        assert len(changes(repo)["notes"]) == size
        counts.append(len(calls))

    assert counts[0] == counts[1]
