import pytest

from helpers import places


def decision(repo, id, text="", **frontmatter):
    return repo.note(id, text, type="decision", **frontmatter)


def superseded(repo, id, successor):
    return decision(repo, id, status="superseded", superseded_by=successor)


def test_a_repeated_number_names_both_files(repo):
    (finding,) = decision(decision(repo, "0006-use-kv"), "0006-use-d1").findings()
    assert (finding.rule, finding.severity) == ("duplicate-number", "warning")
    assert "0006-use-kv.md" in finding.message and "0006-use-d1.md" in finding.message


def test_a_decision_needs_a_number_and_a_status(repo):
    messages = [each.message for each in decision(repo, "use-kv", status=None).findings("frontmatter")]
    assert messages == ["the note has no `status`", "the decision `use-kv` has no number"]


@pytest.mark.parametrize(
    ("typed", "status", "hints"),
    [
        ("Superseded", "superseded", []),
        ("superceded", "superseded", ["Did you mean `superseded`?"]),
        ("Superseded by 0002", "superseded", ["Did you mean `superseded`?"]),
    ],
)
def test_superseded_is_read_in_any_spelling(repo, typed, status, hints):
    decision(decision(repo, "0002-b"), "0001-a", status=typed, superseded_by="0002-b")
    assert repo.knowledge().bases[0].notes[0].status == status
    assert [each.hint for each in repo.findings()] == hints


@pytest.mark.parametrize(("typed", "hints"), [("On Hold", []), ("acepted", ["Did you mean `accepted`?"])])
def test_an_unknown_status_stays_as_typed(repo, typed, hints):
    assert decision(repo, "0001-a", status=typed).knowledge().bases[0].notes[0].status == typed
    assert [each.hint for each in repo.findings()] == hints


@pytest.mark.parametrize("typed", ["0002-new", "[[0002-new]]", '"[[0002-new]]"', "[0002-new]"])
def test_a_successor_may_be_written_as_a_link(repo, typed):
    superseded(decision(repo, "0002-new"), "0001-old", "X")
    path = repo.root / ".rebasely/kb/decisions/0001-old.md"
    path.write_text(path.read_text().replace(": X", f": {typed}"))
    assert [each.id for each in repo.knowledge().successors.values()] == ["0002-new"]
    assert repo.findings() == []


def test_a_bare_number_is_not_read_as_octal(repo):
    superseded(decision(decision(repo, "0008-eight"), "0010-ten"), "0001-old", "X")
    path = repo.root / ".rebasely/kb/decisions/0001-old.md"
    path.write_text(path.read_text().replace(": X", ": 0010"))
    (finding,) = repo.findings()
    assert (finding.rule, finding.line, finding.hint) == ("supersession", 6, "Did you mean `0010-ten`?")


@pytest.mark.parametrize(
    ("frontmatter", "rule", "words"),
    [
        ({"status": "superseded"}, "supersession", "does not say by what"),
        ({"status": "superseded", "superseded_by": "0009-gone"}, "supersession", "does not exist"),
        ({"status": "superseded", "superseded_by": "setup"}, "supersession", "not a decision"),
        ({"status": "superseded", "superseded_by": "0001-a"}, "supersession", "loop"),
        ({"status": "superseded", "superseded_by": "0003-idea"}, "decision-status", "is proposed"),
        ({"status": "accepted", "superseded_by": "0002-b"}, "decision-status", "names a successor"),
    ],
)
def test_a_contradiction_is_one_finding_and_leaves_no_decision_in_force(repo, frontmatter, rule, words):
    decision(decision(repo.note("setup"), "0002-b"), "0003-idea", status="proposed")
    (finding,) = decision(repo, "0001-a", **frontmatter).findings()
    assert finding.rule == rule and words in finding.message
    assert not repo.knowledge().bases[0].notes[0].is_in_force


def test_a_loop_is_reported_once_and_not_for_what_leads_into_it(repo):
    for id, successor in (("0001-a", "0002-b"), ("0002-b", "0003-c"), ("0003-c", "0002-b")):
        superseded(repo, id, successor)
    (finding,) = repo.findings()
    assert finding.message.endswith("0002-b -> 0003-c -> 0002-b")


def test_only_other_notes_should_not_link_to_a_superseded_decision(repo):
    decision(superseded(repo, "0001-a", "0002-b"), "0002-b", "Replaces [[0001-a]].")
    repo.note("setup", "See [[0001-a]].").write({".rebasely/kb/index.md": "[[0001-a]]"})
    (finding,) = repo.findings("links-to-superseded")
    assert places([finding]) == [("links-to-superseded", "setup.md", 8)]
    assert "0002-b" in finding.hint


@pytest.mark.parametrize(
    ("status", "is_in_force"),
    [
        ("accepted", True),
        ("Approved", True),
        ("Partly superseded", True),
        ("Pending", False),
        ("Not accepted", False),
        ("Withdrawn", False),
    ],
)
def test_only_a_word_of_acceptance_puts_a_decision_in_force(repo, status, is_in_force):
    assert decision(repo, "0001-a", status=status).knowledge().bases[0].notes[0].is_in_force == is_in_force


def test_a_records_summary_is_not_its_date_or_status(repo):
    decision(repo, "0001-a", "Date: 2017-06-30\n\n## Status\n\nAccepted\n\n## Context\n\nWe need a queue.")
    assert repo.knowledge().bases[0].notes[0].body.summary == ("We need a queue.",)


def test_supersedes_is_not_mistaken_for_its_opposite(repo):
    (finding,) = decision(repo, "0002-b", supersedes="0001-a").findings("unknown-key")
    assert "of the one that it replaces" in finding.hint


@pytest.mark.parametrize("typed", ["0001-a", "[[0001-a]]", ["0001-a"], 1])
def test_supersedes_says_how_to_retire_a_decision_that_is_still_accepted(repo, typed):
    decision(decision(repo, "0001-a"), "0002-b", supersedes=typed)
    (finding,) = repo.findings("unknown-key")
    assert finding.hint == (
        "`0001-a` is still accepted. In .rebasely/kb/decisions/0001-a.md, write `status: superseded` "
        "and `superseded-by: 0002-b`. Then remove this key."
    )
    decision(repo, "0001-a", status="superseded", superseded_by="0002-b")
    assert repo.findings("unknown-key")[0].hint == "Remove it: `0001-a` already names its successor."
