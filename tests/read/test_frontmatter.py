from datetime import date

import pytest

from helpers import FILLER, places

PATH = ".rebasely/kb/concepts/storage.md"
HEADER = "---\nid: storage\ntype: concept\nowner: café\ndescribes: [src/**]\nreviewed: 2026-10-01\n---"
CLEAN = f"{HEADER}\n# Storage\n\n{FILLER}\n"


@pytest.fixture
def repo(repo):
    return repo.write({"src/a.txt": "a"})


def only_note(repo):
    (note,) = repo.knowledge().bases[0].notes
    return note


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        "\ufeff".encode("utf-16-be") + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        f"\n \n{CLEAN}".encode(),
        CLEAN.replace("---\n", "--- \n").encode(),
        CLEAN.replace("\n---\n", "\n...\n").encode(),
        CLEAN.replace("type: concept", "Type: Concept").encode(),
        CLEAN.replace("[src/**]", "src/**").encode(),
        CLEAN.replace("id: storage", "# Why\nid: 'storage'  # the name").encode(),
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(repo, content):
    note = only_note(repo.write({PATH: content}))
    assert (note.id, note.type, note.owner, note.title) == ("storage", "concept", "café", "Storage")
    assert (note.reviewed, [each.text for each in note.describes]) == (date(2026, 10, 1), ["src/**"])
    assert repo.findings() == []


def test_a_note_may_end_right_at_its_frontmatter(repo):
    assert only_note(repo.write({PATH: HEADER})).owner == "café"
    assert places(repo.findings("stub", "unreadable", "frontmatter")) == [("stub", "storage.md", 1)]


def test_the_suffix_may_be_in_capitals_and_backups_are_not_notes(repo):
    names = [
        "storage.MD",
        "storage.md~",
        "storage.md.bak",
        "storage.md.orig",
        ".#storage.md",
        "._storage.md",
        "~$storage.md",
    ]
    repo.write({f".rebasely/kb/concepts/{name}": CLEAN for name in names})
    assert only_note(repo).path.endswith("storage.MD")


@pytest.mark.parametrize(
    "typed",
    [
        '"2026-10-21"',
        "2026-10-21 23:30:00",
        "2026-10-21T23:30:00-08:00",
        "2026/10/21",
        "2026.10.21",
        "20261021",
        "21 Oct 2026",
        "21st October 2026",
        "Oct. 21, 2026",
        "Wednesday, October 21, 2026",
        "21-OCT-2026",
        "21/10/2026",
        "10/21/2026",
    ],
)
def test_a_date_may_be_spelt_in_any_clear_way(repo, typed):
    assert only_note(repo.write({PATH: CLEAN.replace("2026-10-01", typed)})).reviewed == date(2026, 10, 21)


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "words"),
    [
        ("2026-10-01", "2026-02-30", "frontmatter", 6, "not a day of the calendar"),
        ("2026-10-01", "01/10/2026", "frontmatter", 6, "ambiguous"),
        ("2026-10-01", "last week", "frontmatter", 6, "not a date"),
        ("2026-10-01", "2999-01-01", "reviewed-in-future", 6, "in the future"),
        ("id: storage", "id: store", "frontmatter", 2, "id: storage"),
        ("id: storage\n", "", "frontmatter", 1, "no `id`"),
        ("type: concept", "type: consept", "frontmatter", 3, "Did you mean `concept`"),
        ("type: concept", "type: guide", "misplaced", 3, "kb/guides/"),
        ("owner: café", "owner:", "frontmatter", 4, "no `owner`"),
        ("owner: café", "owner: @team", "unreadable", 4, "quote"),
        ("owner: café", "owner: a\nowner: b", "unreadable", 5, "line 4 and line 5"),
        ("owner: café", "owner: a\nOwner: b", "unreadable", 5, "line 4 and line 5"),
        ("owner: café", "owner: a\ncomponent: api", "unknown-component", 5, "`api`"),
        (" [src/**]", "\n  - **/*.sql", "unreadable", 6, "quote"),
        (" [src/**]", "\n  - *src", "unreadable", 6, "quotes"),
        (" [src/**]", "\n\t- src/**", "unreadable", 6, "tabs"),
        ("[src/**]", "[lib/**]", "describes", 5, "matches no file"),
        ("[src/**]", "['*.txt']", "describes", 5, "Did you mean `**/*.txt`"),
        ("describes: [src/**]\n", "", "describes", 1, "which code"),
        ("\n---\n", "\n", "unreadable", 1, "never closed"),
        (HEADER, "", "frontmatter", 1, "no frontmatter"),
        ("# Storage", "Storage", "missing-title", 1, "# Title"),
    ],
)
def test_a_fault_gives_one_finding_with_its_line_and_its_fix(repo, old, new, rule, line, words):
    (finding,) = repo.write({PATH: CLEAN.replace(old, new).encode()}).findings()
    assert (finding.rule, finding.path, finding.line) == (rule, PATH, line)
    assert words in f"{finding.message} {finding.hint}"


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [(CLEAN.encode("cp1252"), 4, "Windows-1252"), (CLEAN.replace("é", "e").encode("utf-16-le"), 1, "UTF-16")],
)
def test_an_unknown_encoding_is_named_and_breaks_no_link_to_the_note(repo, content, line, words):
    (finding,) = repo.write({PATH: content}).note("setup", "See [[storage#limits]].").findings()
    assert (finding.rule, finding.line) == ("unreadable", line)
    assert words in f"{finding.message} {finding.hint}"


def test_a_wrong_id_breaks_no_link_that_uses_it(repo):
    repo.write({PATH: CLEAN.replace("id: storage", "id: store")}).note("setup", "[[store]] and [[storage]]")
    assert places(repo.findings()) == [("frontmatter", "storage.md", 2)]


@pytest.mark.parametrize(
    ("name", "is_valid"),
    [("Storage", False), ("my_note", False), ("r2-概要", True), ("010", True), ("no", True)],
)
def test_an_id_is_kebab_case_text(repo, name, is_valid):
    repo.write({f".rebasely/kb/guides/{name}.md": f"---\nid: {name}\ntype: guide\nowner: a\n---\n# T\n"})
    assert [each.rule for each in repo.findings()] == ([] if is_valid else ["frontmatter"])
    assert only_note(repo).id == name


def test_an_unknown_key_is_a_notice_with_a_suggestion(repo):
    (finding,) = repo.note("setup", reviewd="2026-01-01").findings("unknown-key")
    assert (finding.severity, finding.hint) == ("info", "Did you mean `reviewed`?")
