import json

import pytest

from helpers import Repo, text_of
from mkdocs_rebasely._model.findings import UsageError

HUB = {
    "metadata.json": json.dumps({"schema": "mage.v2", "name": "fleet", "projects": [{"name": "../../out"}]}),
    "README.md": "# The fleet\n",
    "notes/setup.md": "# Shared setup\n\n[[deploy]] [[web/setup]]\n",
    "projects/engine/notes/setup.md": "# Engine setup\n",
    "projects/engine/notes/deploy.md": "---\nsources: projects\n---\n# Do\n[[setup]] [[notes/setup]]\n",
    "projects/engine/decisions/0001-a.md": "# A\n",
    "projects/engine/INDEX.md": "# Index\n",
    "projects/web/notes/setup.md": "# Web setup\n",
    "projects/web/decisions/0001-b.md": "# B\n",
}


def metadata(**fields):
    return {
        "mage/metadata.json": json.dumps(
            {"schema": "mage.v2", "mode": "in-repo", "project": "engine"} | fields
        )
    }


def decision(status, *relations):
    bullets = "".join(f"- {each}\n" for each in relations)
    return f"---\ntype: decision\nstatus: {status}\n---\n# Decision\n\n## Relations\n\n{bullets}"


@pytest.mark.parametrize(
    "fields", [{}, {"mode": "hybrid"}, {"schema": "mage.v1", "hub_refs": [{"hub_path": "/elsewhere"}]}]
)
def test_a_repository_is_found_from_anywhere_in_it(repo, read, fields):
    repo.write(metadata(**fields) | {"mage/notes/a.md": "# A\n\n[code](../../src/a.py)", "src/a.py": ""})
    readings = [
        read(),
        read(repo.root / "src"),
        read(repo.root / "mage/notes"),
        read(root="mage"),
        read(root="."),
    ]
    for reading in readings:
        assert (reading.base.format.name, reading.base.root) == ("mage", repo.root)
        assert reading.links("notes/a") == ["src/a.py"]


def test_rebasely_comes_first_unless_mage_is_asked_for(repo, read):
    repo.write(metadata() | {"mage/notes/a.md": "# A"}).note("own")
    assert list(read().notes) == ["own"]
    assert list(read(format="mage").notes) == ["notes/a"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"name": "a build tool"}', "There is no .rebasely"),
        ('{"schema": "mage.v2",\n}', "not valid JSON.*line"),
        ("", "metadata.json is missing or has no `schema`"),
        ('{"schema": "mage.v3"}', "schema `mage.v3`"),
        ('{"schema": "mage.v2", "mode": "remote"}', "`remote` is not a mode"),
    ],
)
def test_metadata_that_cannot_be_used(repo, read, content, message):
    repo.write({"mage/metadata.json": content, "mage/notes/a.md": "# A"})
    with pytest.raises(UsageError, match=message):
        read()


def test_a_hub_outside_the_repository_is_read_only_where_it_is_named(repo, read, tmp_path):
    hub = Repo(tmp_path / "hub").write(HUB)
    (repo.root / "shortcut").symlink_to(hub.root)
    for hub_path in (str(hub.root), "../hub", "shortcut", None):
        repo.write(metadata(mode="external", hub_path=hub_path))
        with pytest.raises(UsageError, match="set `root: <hub>/projects/engine`"):
            read()
    assert set(read(root="../hub/projects/engine").notes) == {
        "notes/setup",
        "notes/deploy",
        "decisions/0001-a",
    }
    assert repo.cli("check").code == 2
    assert repo.cli("check", "--root", "../hub/projects/engine").code == 0


def test_a_hub_within_the_repository_is_followed_but_never_out_of_it(repo, read):
    repo.write({f"hub/{path}": text for path, text in HUB.items()} | {"private/notes/a.md": "# A"})
    repo.write(metadata(mode="external", hub_path="hub", project="web"))
    assert set(read().notes) == {"notes/setup", "decisions/0001-b"}
    (repo.root / "hub/projects/linked").symlink_to(repo.root / "private")
    for project in ("../../private", "..", str(repo.root / "private"), "..\\..\\private", "", "linked"):
        repo.write(metadata(mode="external", hub_path="hub", project=project))
        with pytest.raises(UsageError):
            read()


def test_a_hub_lists_its_own_notes_and_each_project(repo, read):
    reading = read(repo.write(HUB).root / "notes")
    assert reading.groups == {
        "Notes": ["notes/setup"],
        "engine": ["projects/engine/notes/deploy", "projects/engine/notes/setup"],
        "engine / Decisions": ["projects/engine/decisions/0001-a"],
        "web": ["projects/web/notes/setup"],
        "web / Decisions": ["projects/web/decisions/0001-b"],
    }
    assert reading.links("projects/engine/notes/deploy") == ["projects/engine/notes/setup"] * 2
    assert reading.links("notes/setup") == ["projects/engine/notes/deploy", "projects/web/notes/setup"]
    assert reading.notes["projects/engine/notes/deploy"].describes == ()
    assert reading.problems == []
    assert set(read(repo.root / "projects/web/notes").notes) == {"notes/setup", "decisions/0001-b"}


def test_notes_are_grouped_by_wing_and_room(repo, read):
    tags = {"a": "[api/auth, web/forms]", "b": '"#API/auth"', "c": "[web]", "d": "[]"}
    repo.write(
        metadata() | {f"mage/notes/{name}.md": f"---\ntags: {each}\n---\n" for name, each in tags.items()}
    )
    repo.write({"mage/decisions/0001-x.md": "# X", "mage/work/launch/plan.md": "# Plan"})
    reading = read()
    assert reading.groups == {
        "Notes": ["notes/d"],
        "Api / Auth": ["notes/a", "notes/b"],
        "Web": ["notes/c"],
        "Decisions": ["decisions/0001-x"],
        "Work": ["work/launch/plan"],
    }
    assert reading.notes["notes/a"].details == (("Wing", "api"), ("Room", "auth"), ("Also in", "web/forms"))
    repo.write({f"mage/notes/n{n}.md": f"---\ntags: api/room{n}\n---\n" for n in range(40)})
    groups = read().groups
    assert (len(groups), len(groups["Api"]), groups["Api / Auth"]) == (14, 32, ["notes/a", "notes/b"])


@pytest.mark.parametrize(
    ("old", "new", "is_replaced"),
    [
        (decision("superseded", "**superseded_by** [B](b.md) — it failed in part"), decision("active"), True),
        (decision("superseded", "superseded_by: [[b]]"), decision("active"), True),
        (decision("superseded"), decision("active", "**supersedes** [A](a.md) (killed) and more"), True),
        (decision("archived"), decision("active", "supersedes [C](c.md), [A](a.md)"), True),
        (decision("active"), decision("active", "supersedes the first clause of [A](a.md)"), False),
        (decision("active"), decision("active", "supersedes [A](a.md) §2"), False),
        (decision("active"), decision("active", "supersedes_line [A](a.md)", "amends [A](a.md)"), False),
        (decision("active"), decision("proposed", "supersedes [A](a.md)"), False),
        (decision("active"), decision("active") + "```\n- supersedes [A](a.md)\n```\n", False),
    ],
)
def test_supersession_is_read_from_relations(repo, read, old, new, is_replaced):
    repo.write(
        metadata() | {"mage/decisions/a.md": old, "mage/decisions/b.md": new, "mage/decisions/c.md": "# C"}
    )
    reading = read()
    assert (reading.successors.get("decisions/a") == "decisions/b") is is_replaced
    assert reading.problems == []


def test_only_a_decision_needs_a_successor(repo, read):
    plan = "---\nstatus: superseded\n---\n# Plan"
    reading = read(repo.write(metadata() | {"mage/work/a.md": plan, "mage/decisions/b.md": plan}).root)
    assert reading.problems == [
        "mage/decisions/b.md:2: warning[supersession]",
        "mage/work/a.md:2: info[supersession]",
    ]
    assert "## Relations" in reading.findings[0].hint


def test_freshness_comes_from_sources_and_is_only_info(repo, read):
    sources = {
        "changed": "[https://example.com/a, src/a.py:12, {url: x}]",
        "deleted": "[src/gone.py (the old parser)]",
        "same": "src/b.py#L1",
        "no-code": "[mage/notes/same.md, notes/same.md, session:1, ~/a.md, /src/a.py, ../a.py, a talk]",
    }
    repo.write(metadata() | {"src/a.py": "1", "src/b.py": "1", "src/gone.py": "1"})
    repo.write({f"mage/notes/{name}.md": f"---\nsources: {each}\n---\n# T" for name, each in sources.items()})
    repo.write(
        {"mage/notes/checked.md": "---\nsources: [src/]\nlast_reviewed: 2026-03-01\n---\n# T"}
    ).commit()
    repo.write({"src/a.py": "2", "src/gone.py": None}).commit(day="2026-02-01")
    reading = read()
    states = {id.removeprefix("notes/"): reading.base.state(note) for id, note in reading.notes.items()}
    assert states == {
        "changed": "stale",
        "deleted": "stale",
        "same": "fresh",
        "checked": "fresh",
        "no-code": None,
    }
    assert reading.problems == [
        "mage/notes/changed.md:2: info[stale]",
        "mage/notes/deleted.md:2: info[stale]",
    ]
    result = repo.cli("check")
    assert result.code == 0
    assert "`mkdocs-rebasely review notes/changed --ok`" in result.stdout


def test_generated_files_are_no_notes_and_links_to_them_no_findings(repo, read):
    left_out = [
        "INDEX",
        "MEMORY",
        "_index.api",
        "AGENTS",
        "archive/old",
        "work/x/artifacts/log",
        ".obsidian/x",
    ]
    repo.write(metadata() | {f"mage/{name}.md": "[[nothing]]" for name in left_out})
    repo.write(
        {"mage/notes/a.md": "# A\n\n[i](../INDEX.md) [[_index.api]] [d](../Dashboard.md) [[Dashboard]]"}
    )
    reading = read()
    assert (list(reading.notes), reading.problems) == (["notes/a"], [])


def test_a_site_shows_the_chain_and_nothing_of_the_state_folder(repo):
    secret = "<svg xmlns='http://www.w3.org/2000/svg'><text>hush-hush</text></svg>"
    repo.write(
        metadata()
        | {
            "mage/.mage/staging/draft.md": "# hush-hush",
            "mage/.mage/shot.svg": secret,
            "mage/notes/a.md": "# A\n\n![x](../.mage/shot.svg) ![y](linked.svg) [[draft]]",
            "mage/decisions/0001-a.md": decision("superseded", "superseded_by [B](0002-b.md)"),
            "mage/decisions/0002-b.md": decision("superseded"),
            "mage/decisions/0003-c.md": decision("accepted", "supersedes [B](0002-b.md)"),
        }
    )
    (repo.root / "mage/notes/linked.svg").symlink_to("../.mage/shot.svg")
    (repo.root / "mage/notes/linked.md").symlink_to("../.mage/staging/draft.md")
    repo.commit()
    repo.build("--clean")
    banner = repo.page("kb/decisions/0001-a/").select_one(".rb-banner--superseded")
    assert [link["href"] for link in banner.select("a")] == ["../0002-b/", "../0003-c/"]
    assert "Decision log" in text_of(repo.page("kb/decisions/").h1)
    assert not [path for path in repo.site.rglob("*") if path.is_file() and b"hush-hush" in path.read_bytes()]
