"""A record's status is read, or is called unknown."""

import pytest

from helpers import text_of

BADGE = "https://img.shields.io/badge"


def records(repo, **files):
    repo.write(
        {f"adr/{name}.md": text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    )
    return {note.id: note for note in repo.knowledge(format="adr").bases[0].notes}


@pytest.mark.parametrize(
    ("text", "status", "is_in_force"),
    [
        ("## Statut\n\nRejeté", "rejected", False),
        ("- ステータス: Rejected", "rejected", False),
        ("## 状态\n\n已接受", "accepted", True),
        ("**Estado:** Aceptada (2024)", "accepted", True),
        ("## 1. 📌 Status\n\n✅ **Approved**", "Approved", True),
        ("**Status**:\u00a0Proposed", "proposed", False),
        ("| Status | Date |\n|-|-|\n| Accepted | 2024-01-02 |", "accepted", True),
        (
            "| Date | By | Status |\n|-|-|-|\n| 2024 | us | Proposed |\n| 2025 | us | Rejected |",
            "rejected",
            False,
        ),
        ("| Status | Draft |\n|-|-|\n| Date | 2024 |", "draft", False),
        ("## Metadata\n\n| | |\n|-|-|\n| **Status** | Accepted |", "accepted", True),
        ("<table><tr><td>Status: <b>Rejected</b></td></tr></table>", "rejected", False),
        (f"![Status]({BADGE}/status-rejected-red)", "rejected", False),
        (f"## Status\n\n[![x]({BADGE}/Accepted-green)](https://example.com)", "accepted", True),
        ("## Status\n\n![](status.png)", "unknown", False),
        ("## Status\n\n🟢", "unknown", False),
        ("## Status\n\nNot accepted", "unknown", False),
        ("## Status\n\nAccepted | Pending | Superseded by [2](0002-b.md)", "unknown", False),
        ("* Status: {proposed / rejected / accepted}", "unknown", False),
        ("## Context\n\n| Status | Meaning |\n|-|-|\n| Accepted | 202 |", "unknown", False),
        ("## Status\n\nsuperseded-in-part by [2](0002-b.md)", "partly superseded", True),
        ("## Status\n\nReplaced", "replaced", False),
        ("## Status\n\nAccepted <!-- later:\nSuperseded by [2](0002-b.md)\n-->", "accepted", True),
    ],
)
def test_a_status_is_read_where_it_is_plain(repo, text, status, is_in_force):
    note = records(repo, **{"0001-a": f"# A\n\n{text}\n", "0002-b": "# B\n\nStatus: accepted"})["0001-a"]
    assert (note.effective_status, note.is_in_force) == (status, is_in_force)
    assert len(repo.findings("unknown-status", format="adr")) == (status == "unknown")
    assert repo.findings("supersession", "decision-status", format="adr") == []


def test_records_hold_where_none_has_a_status_unless_one_cant_be_read(repo):
    found = records(repo, **{"0001-a": "# A", "0002-b": b"\xff"})
    assert [(each.status, each.is_in_force) for each in found.values()] == [("", True), ("unknown", False)]


@pytest.mark.parametrize(
    ("text", "successors"),
    [
        ("## Status\n\nSuperseded [2](0002-b.md)", ["0002 b"]),
        ("## Status\n\nSuperseded\u00a0by\u00a0ADR-2", ["0002 b"]),
        ("## Status\n\nSuperseded by 2 and 3", ["0002 b", "0003 c"]),
        ("## Statut\n\nRemplacé par [2](0002-renamed.md)", ["0002 b"]),
        ("| | |\n|-|-|\n| Status | Superseded |\n| Superseded by: | [c](0003-c.md) |", ["0003 c"]),
    ],
)
def test_each_successor_is_in_the_banner(repo, text, successors):
    records(repo, **{"0001-a": f"# A\n\n{text}", "0002-b": "Status: accepted", "0003-c": "Status: accepted"})
    repo.configure({"format": "adr"}).build("--clean")
    links = repo.page("kb/decisions/0001-a/").select(".rb-banner--superseded a")
    assert [text_of(each).lower() for each in links] == successors
    for title in successors:
        assert repo.page(f"kb/decisions/{title.replace(' ', '-')}/").select("#rb-replaces a")


def test_a_record_may_supersede_one_of_another_base_and_one_of_none_is_a_finding(repo):
    claim = "# New\n\n## Status\n\nAccepted\n\nSupersedes [old](../one/0001-old.md)\n\nSupersedes ADR-7"
    repo.write({"one/0001-old.md": "# Old\n\nStatus: accepted", "two/0001-new.md": claim}).commit()
    options = {"format": "adr", "bases": ["one", "two"], "compare_to": "HEAD"}
    repo.configure(options).build()
    assert "replaced by New" in text_of(repo.page("one/kb/decisions/0001-old/").select_one(".rb-banner"))
    assert not repo.page("one/changes/").select("#decisions")
    assert [(each.path, each.line) for each in repo.findings("supersession", **options)] == [
        ("two/0001-new.md", 9)
    ]


def test_only_records_are_decisions(repo):
    files = dict.fromkeys(["ADR000-template", "ABC-ADR-0003-x", "ABC-ADR-Ops-0004-y"], "Status: accepted")
    found = records(
        repo, **files, backlog="- Ideas", AGENTS="Be kind.", notes="Words.", **{"0005-z": "Status: draft"}
    )
    assert {id: (each.type, each.number) for id, each in found.items()} == {
        "ABC-ADR-0003-x": ("decision", "0003"),
        "ABC-ADR-Ops-0004-y": ("decision", "0004"),
        "0005-z": ("decision", "0005"),
        **dict.fromkeys(["AGENTS", "backlog", "notes"], ("note", "")),
    }


def test_log4brains_packages_are_read_and_other_markup_is_named(repo):
    settings = (
        "project:\n  adrFolder: ./adr\n  packages: [{name: api, path: ./api, adrFolder: ./api/docs/adr}]"
    )
    repo.write({".log4brains.yml": settings, "api/docs/adr/20240102-b.md": "# B", "adr/0002-c.rst": "C"})
    found = records(repo, **{"20240101-a": "# A", "index": "# Log\n\n![Flow](/l4b-static/adr-workflow.png)"})
    assert list(found) == ["20240101-a", "api/20240102-b"]
    assert (
        "info[unsupported]: only Markdown is read, so these records are not published: 0002-c.rst"
        in repo.configure({"format": "adr"}).build().output
    )


@pytest.mark.parametrize(
    ("text", "status", "successor"),
    [
        ("**Status:** Accepted | **Date:** 2026-01-05 | **Review:** 2027-01-05", "accepted", ""),
        ("**Date:** 2026-01-05 · **Status:** Rejected · **Deciders:** us", "rejected", ""),
        ("Date: 2026-01-05 Status: Draft", "draft", ""),
        ("Status: Accepted | Review: pending | Superseded by: none", "accepted", ""),
        ("Author: [me](me.md) | Status: Superseded | Superseded by: [b](0002-b.md)", "superseded", "0002-b"),
        ("Status: Proposed | Accepted | Date: today", "unknown", ""),
        ("Note: the old status: rejected", "unknown", ""),
        ("Status: Accepted -> Deprecated", "deprecated", ""),
        ("Status: Proposed (2025) → Accepted (2026-01-05)", "accepted", ""),
        ("Status: 2025-01-05 Draft => 2026-01-05 In review => Rejected", "rejected", ""),
        ("Status: Accepted 2026-01-05 --> Deprecated", "deprecated", ""),
        ("Status: Accepted (now deprecated)", "deprecated", ""),
        ("Status: Accepted, now in production", "accepted", ""),
        ("Status: Accepted -> Reconsidering", "unknown", ""),
        ("Status: Accepted. Jobs go pending -> rejected", "accepted", ""),
        ("Status: Accepted ➡️ Superseded by ADR-2", "superseded", "0002-b"),
        ("Status: Accepted, later superseded by ADR-2", "superseded", "0002-b"),
        ("## Status\n\n⌛️ Superseded [0002](0002-b.md)", "superseded", "0002-b"),
        ("## Status\n\n⌛️ Superseded by 2", "superseded", "0002-b"),
        ("Status: Superseded → [b](0002-b.md)", "superseded", "0002-b"),
        ("Status: Superseded (see ADR-2)", "superseded", "0002-b"),
        ("Status: Superseded 0002", "superseded", "0002-b"),
        ("Status: Superseded 2 March 2026", "superseded", ""),
        ("## Status\n\nAccepted\n\nSuperseded by: -\n\nSuperseded by: N/A", "accepted", ""),
        ("Status: Superseded by ADR-2 (steps 1 and 2 only)", "partly superseded", ""),
        ("Status: Superseded by [b](0002-b.md), except for the cache", "partly superseded", ""),
        ("Status: Superseded by ADR-2 section 3", "superseded", "0002-b"),
        ("Status: Superseded by ADR-2, which allows one region only", "superseded", "0002-b"),
    ],
)
def test_fields_arrows_and_successors(repo, text, status, successor):
    note = records(repo, **{"0001-a": f"# A\n\n{text}\n", "0002-b": "# B\n\nStatus: accepted"})["0001-a"]
    assert (note.effective_status, note.superseded_by) == (status, successor)


@pytest.mark.parametrize(
    ("named", "replaced"),
    [
        ("ADR-0001 steps 1 and 2 only", []),
        ("[a](0001-a.md) (Section 3)", []),
        ("ADR-1, the retry policy only.", []),
        ("ADR-1 for new services", []),
        ("ADR-1, except its naming rules", []),
        ("ADR-1 (point 2) and ADR-2", ["0002-b"]),
        ("ADR-1 and section 2 of ADR-2", ["0001-a"]),
        ("ADR-1, ADR-2 step 4", ["0001-a"]),
        ("ADR-1: Steps for staff only", ["0001-a"]),
        ("ADR-1 for the reasons below", ["0001-a"]),
        ("ADR-1 (Use queues) and ADR-2 (Use logs)", ["0001-a", "0002-b"]),
    ],
)
def test_a_record_of_which_a_part_is_replaced_stays_in_force(repo, named, replaced):
    old = dict.fromkeys(["0001-a", "0002-b"], "Status: accepted")
    found = records(repo, **old, **{"0003-c": f"# C\n\nStatus: accepted\nSupersedes: {named}"})
    assert [id for id, note in found.items() if not note.is_in_force] == replaced


def test_new_edits_only_the_status_among_several_fields(repo):
    line = "**Date:** 2020-01-05 · **Status:** {} · **Owner:** us"
    repo.write({"adr/0001-a.md": f"# A\n\n{line.format('Accepted')}\n"}).configure({"format": "adr"})
    assert repo.cli("new", "decision", "B", "--supersedes", "0001-a").code == 0
    assert line.format("Superseded by [B](0002-b.md)") in (repo.root / "adr/0001-a.md").read_text()
    assert "\n**Status:** Accepted\n" in (repo.root / "adr/0002-b.md").read_text()
