import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from helpers import Repo, text_of
from mkdocs_rebasely._model.findings import UsageError

NEW = "[2. New](0002-new.md)"


def record(status, title="1. Old"):
    return f"# {title}\n\nDate: 2026-01-05\n\n## Status\n\n{status}\n\n## Context\n\nWords.\n"


def write_pair(repo, old, new=None):
    repo.write({"doc/adr/0001-old.md": old, "doc/adr/0002-new.md": new or record("Accepted", "2. New")})


@pytest.mark.parametrize(
    "old",
    [
        record(f"Superceded by {NEW}"),
        record(f"Accepted\n\nSuperseded by {NEW}"),
        record(f"~~Accepted~~ **Superseded** by {NEW}."),
        record(f"Accepted, superseded by {NEW}"),
        record(f"2026-02-01 Superseded by {NEW}"),
        record(f"Superseded on 2026-02-01 by {NEW}"),
        record(f"Superseded by\n{NEW}"),
        record("SUPERSEDED BY ADR 2"),
        record("Superseded by [[0002-new]]"),
        record("Superseded by [ADR-2]"),
        record("Superseded by [a [later] one](<0002-new.md> 'why')"),
        record("Superseded by [the later one][later]\n\n[later]: 0002-new.md"),
        record("Replaced by 0002-new.md"),
        f"Old\n===\n\nStatus\n------\n\nSuperseded by {NEW}\n",
        f"# Old\n\n- Status: superseded by {NEW} <!-- optional -->\n- Date: 2026-01-05\n",
        f"# Old\n\n**Status:** Superseded by {NEW}\n",
        f"# Old\n\n| | |\n|-|-|\n| Status | Superseded by {NEW} |\n",
        f"# Old\n\n## Status: superseded by {NEW}\n",
        f"# Old\n\n- Status: superseded\n\n## Links\n\n- Superseded by {NEW}\n",
        "---\nstatus: superseded by ADR-0002\n---\n# Old\n",
        f'---\nStatus: "superseded by {NEW}"\n---\n# Old\n',
        "---\nstatus: superseded\nsuperseded-by: 0002-new\n---\n# Old\n",
        "---\nsuperseded_by: 2\n---\n# Old\n",
        "\ufeff" + record(f"Superseded by {NEW}").replace("\n", "\r\n"),
    ],
)
def test_the_successor_is_read_wherever_it_is_kept(repo, read, old):
    write_pair(repo, old.encode())
    reading = read(format="adr")
    assert reading.successors == {"0001-old": "0002-new"}
    assert reading.notes["0001-old"].status == "superseded"
    assert reading.problems == []


@pytest.mark.parametrize(
    ("old", "status"),
    [
        (record("Partly superseded"), "partly superseded"),
        (record(f"Partially superseded by {NEW}"), "partly superseded"),
        (record(f"Accepted\n\nPartly superseded by {NEW}"), "partly superseded"),
        (record(f"Accepted, with section 2 superseded by {NEW}"), "accepted"),
        (record("Accepted. The cache was later changed and replaced by Redis."), "accepted"),
        (record("Accepted, after the other way was\nrejected."), "accepted"),
        (record("- 2026-01-05 Accepted\n- 2026-03-01 Deprecated"), "deprecated"),
        (record("Accepted (March)\n\nProposed (January)"), "accepted"),
        (record(f"Superseded in part by {NEW}"), "partly superseded"),
        (record(f"Superseded by {NEW} (in part)"), "partly superseded"),
        (record(f"Accepted\n\nAmended by {NEW}"), "accepted"),
        (record(f"Amended by {NEW}\n\nAccepted"), "accepted"),
        (record(f"Accepted. It may be superseded by {NEW}."), "accepted"),
        (record(f"Accepted\n\n<!--\nSuperseded by {NEW}\n-->"), "accepted"),
        (record(f"Accepted <!-- when replaced, write:\nSuperseded by {NEW}\n-->"), "accepted"),
        (record("Accepted\n\n    Superseded by ADR-0002"), "accepted"),
        (record("Accepted\n\n- ```\n  Superseded by ADR-0002\n  ```"), "accepted"),
        (record(f"Accepted\n\n~~Superseded\nby {NEW}~~"), "accepted"),
        (record("Accepted, see [Cache, superseded by 2](0002-new.md)"), "accepted"),
        (record("ACCEPTED on 5 January 2026"), "accepted"),
        (record("2026-01-05: Accepted"), "accepted"),
        (record("Pending"), "Pending"),
        ("---\nstatus: on hold\n---\n# Old\n", "on hold"),
    ],
)
def test_other_statuses_are_not_supersession(repo, read, old, status):
    write_pair(repo, old)
    reading = read(format="adr")
    assert (reading.notes["0001-old"].effective_status, reading.successors, reading.problems) == (
        status,
        {},
        [],
    )


@pytest.mark.parametrize(
    ("old", "new", "is_replaced", "problems"),
    [
        ("Superseded", "Accepted", True, []),
        ("Deprecated", "Accepted", True, []),
        ("Accepted", "Accepted", True, ["doc/adr/0001-old.md:7: warning[decision-status]"]),
        ("Accepted", "Proposed", False, []),
        ("Partly superseded", "Accepted", False, []),
    ],
)
def test_the_later_record_may_be_the_one_that_says_so(repo, read, old, new, is_replaced, problems):
    write_pair(repo, record(old), record(f"{new}\n\nSupercedes [1. Old](0001-old.md)", "2. New"))
    reading = read(format="adr")
    assert reading.successors == ({"0001-old": "0002-new"} if is_replaced else {})
    assert reading.problems == problems


@pytest.mark.parametrize(
    ("status", "message"),
    [
        ("Superseded", "the decision is superseded, but does not say by what"),
        ("Superseded by ADR-0123", "the successor `ADR-0123` does not exist"),
        ("Superseded by ADR-1", "supersession goes round in a loop: 0001-old -> 0001-old"),
    ],
)
def test_a_faulty_successor_is_a_warning_in_the_words_of_records(repo, read, status, message):
    write_pair(repo, record(status))
    finding = read(format="adr").only("supersession")
    assert (finding.severity, finding.line, finding.message) == ("warning", 7, message)
    assert '"Superseded by"' in finding.hint


def test_a_successor_outside_the_repository_is_shown_and_not_reported(repo, read):
    write_pair(repo, record("Superseded by [RFC 9](https://example.com/9)"))
    reading = read(format="adr")
    assert reading.notes["0001-old"].details == (("Superseded by", "RFC 9 (https://example.com/9)"),)
    assert reading.problems == []


@pytest.mark.parametrize(
    ("files", "root", "path"),
    [
        ({}, "docs/decisions", "docs/decisions/0001-a.md"),
        ({}, "why", "why/unnumbered.md"),
        ({}, ".", "docs/architecture/decisions/0001-a.md"),
        ({}, ".", "0001-a.md"),
        ({"docs/adr/0001-b.md": "# B", ".adr-dir": b"why\\log\r\n"}, ".", "why/log/0001-a.md"),
        ({".log4brains.yml": "project: {adrFolder: ./why}"}, ".", "why/20260105-a.md"),
        ({".log4brains.yml": "project: [", ".adr-dir": ".."}, ".", "docs/adr/0001-a.md"),
        ({".log4brains.yml": "project: " + "{a: " * 2000}, ".", "docs/adr/0001-a.md"),
    ],
)
@pytest.mark.parametrize("git", [True, False])
def test_the_folder_is_found_and_links_reach_the_code(tmp_path, read, files, root, path, git):
    repo = Repo(tmp_path / "other", git=git)
    text = f"# A\n\n[one]({'../' * path.count('/')}src/a.py), [two](/src/a.py#L1-L3)\n"
    repo.write(files | {path: text, "src/a.py": "pass\n"})
    reading = read(repo.root, format="adr", root=root)
    assert [reading.base.root / note.path for note in reading.base.notes] == [repo.root / path]
    assert "lies past the end" in reading.only("missing-file").message


def test_without_records_the_error_says_what_to_set(repo, read):
    repo.write({"README.md": "# Read me", "404.md": "# Lost"})
    with pytest.raises(UsageError, match=r"no folder of decision records.*Set `root`"):
        read(format="adr", root=".")
    repo.write({"docs/adr/0001-a.md": "# A"})
    with pytest.raises(UsageError, match="set `format: adr`"):
        read()


def test_numbers_order_and_templates(repo, read):
    names = [
        "10-ten",
        "9-nine",
        "ADR-011_use-a-template",
        "20260105-b",
        "20260105-c",
        "20251231-z",
        "ui/9-other",
    ]
    templates = ["template", "adr-template", "0000-template", "adr-template-minimal", "templates/short"]
    repo.write({f"docs/adr/{name}.md": "# Title" for name in (*names, *templates, "README")})
    reading = read(format="adr")
    assert reading.groups == {
        "Decisions": ["9-nine", "10-ten", "ADR-011_use-a-template", "20251231-z", "20260105-b", "20260105-c"],
        "Ui": ["ui/9-other"],
    }
    assert [note.number for note in reading.base.notes] == ["9", "9", "10", "011", "", "", ""]
    assert reading.base.notebook.index.path == "docs/adr/README.md"
    assert {each.rule for each in reading.findings} == {"stub"}
    repo.write({"docs/adr/0009-again.md": "# Again"})
    assert read(format="adr").problems == ["docs/adr/9-nine.md:1: warning[duplicate-number]"]


PIECES = [
    "Superseded by ",
    "supersedes ",
    NEW,
    "[[",
    "]]",
    "](",
    "[",
    "]",
    ")",
    "ADR-",
    "2",
    "٣",
    "\n",
    "\n\n",
]
PIECES += ["```", "<!--", "## Status", "Status:", "|", "---", "_", "~~", " and ", "#", "%00", "/", ".md", " "]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_status_is_an_error(repo, read, status):
    write_pair(repo, record(status).encode())
    reading = read(format="adr")
    assert list(reading.notes) == ["0001-old", "0002-new"]
    assert all(each.severity != "error" for each in reading.findings)


def test_records_within_docs_dir_are_published_once(repo):
    repo.write(
        {
            "docs/index.md": "# Home\n",
            "docs/adr/README.md": "# Why it is so\n",
            "docs/adr/0001-old.md": record(f"Superseded by {NEW}"),
            "docs/adr/0002-new.md": record("Accepted", "2. New"),
        }
    )
    repo.configure({"format": "adr"}).build()
    assert "Why it is so" in text_of(repo.page("kb/").h1)
    assert "2. New" in text_of(repo.page("kb/decisions/0001-old/").select_one(".rb-banner--superseded"))
    assert "superseded" in text_of(repo.page("kb/decisions/").select_one("article table"))
    assert not (repo.site / "adr").exists()


@pytest.mark.parametrize(
    "old",
    [record("Not accepted"), "# Old\n\n```yaml\nstatus: rejected\n```\n\n## Example\n\nStatus: rejected\n"],
)
def test_a_negation_or_an_example_gives_no_status(repo, read, old):
    write_pair(repo, old)
    reading = read(format="adr")
    assert reading.notes["0001-old"].effective_status == "unknown"
    assert reading.only("unknown-status").path.endswith("0001-old.md")
