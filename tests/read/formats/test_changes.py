"""Formats that keep a decision's status in its text."""

import pytest

from branches import changes

FIRST, SECOND = "doc/adr/0001-kv.md", "doc/adr/0002-r2.md"
BY = "Superseded by [2. R2](0002-r2.md)"
REST = "\n\n## Decision\n\nWe use KV.\n\nStatus: 404 means gone.\n"


def subjects(found):
    return [each["subject"] for each in found.get("findings", [])]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Date: 2026-01-02\n\n## Status\n\nAccepted", f"Date: 2026-03-04\n\n## Status\n\n{BY}"),
        ("Status\n------\nAccepted", f"Status\n------\n~~Accepted~~\n\n{BY}"),
        ("## Status: Accepted", f"## Status: {BY}"),
        ("- Status: accepted\n- Deciders: us", f"- Status: {BY}\n- Deciders: us"),
        ("**Status:** accepted\n**Deciders:** us", f"**Status:** {BY},\nat last\n**Deciders:** us"),
        ("| Field | Value |\n|-|-|\n| Status | Accepted |", f"| Field | Value |\n|-|-|\n| Status | {BY} |"),
        ("- Status: accepted", f"- Status: superseded\n\n## Links\n\n- {BY}"),
    ],
)
def test_a_record_may_change_its_status_and_nothing_else(repo, before, after):
    repo.write({FIRST: f"# 1. KV\n\n{before}{REST}"}).configure({"format": "adr"}).commit()
    superseded = f"# 1. KV\n\n{after}{REST}"
    repo.write({FIRST: superseded, SECOND: "# 2. R2\n"})

    found = changes(repo, root=None)

    assert [(each["old_status"], each["status"]) for each in found["decisions"]] == [
        ("accepted", "superseded")
    ]
    assert subjects(found) == []
    for old, new in [("use KV", "use D1"), ("404", "410"), *[("us\n", "them\n")] * ("Deciders" in after)]:
        assert subjects(changes(repo.write({FIRST: superseded.replace(old, new)}), root=None)) == ["0001-kv"]


def test_a_successor_alone_changes_the_status(repo):
    repo.write({FIRST: "# 1. KV\n\n## Status\n\nAccepted\n"}).configure({"format": "adr"}).commit()
    repo.write({SECOND: "# 2. R2\n\n## Status\n\nAccepted\n\nSupersedes [1. KV](0001-kv.md)\n"})

    assert [each["superseded_by"] for each in changes(repo, root=None)["decisions"]] == ["0002-r2"]


def test_mage_may_add_relations_and_archive(repo):
    path, text = "mage/decisions/0001-kv.md", "---\nstatus: active\n---\n# KV\n\nWe use KV.\n"
    repo.write(
        {"mage/metadata.json": '{"schema": "mage.v2"}', path: text, "mage/decisions/0002-r2.md": "# R2"}
    )
    repo.commit()
    related = f"{text}\n## Relations\n\n- **superseded_by** [R2](0002-r2.md)\n"

    assert subjects(changes(repo.write({path: related}))) == []
    assert subjects(changes(repo.write({path: f"{related}\nAnd D1.\n"}))) == ["decisions/0001-kv"]
    assert subjects(changes(repo.write({path: None}))) == ["decisions/0001-kv"]
    assert subjects(changes(repo.write({"mage/archive/0001-kv.md": text}))) == []
