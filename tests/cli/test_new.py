"""`new`, in a .rebasely folder and in folders of decision records."""

from datetime import date

import pytest

KB = ".rebasely/kb"
TODAY = date.today().isoformat()


@pytest.fixture
def base(repo):
    system = "components:\n  api: {kind: library, owns: [src]}\n"
    files = {"src/a.ts": "export function retry() {}", ".rebasely/architecture/system.yaml": system}
    return repo.write(files | {f"{KB}/index.md": "# Start\n"})


def new(repo, *arguments, **keywords):
    result = repo.cli("new", *arguments, **keywords)
    assert result.code == 0, result.output
    return result.stdout.removesuffix("\n")


def read(repo, path):
    return (repo.root / path).read_bytes().decode()


def note(repo, path, **options):
    return next(each for each in repo.knowledge(**options).bases[0].notes if each.path == path)


@pytest.mark.parametrize(
    ("title", "id"),
    [
        ("Don't retry: 4xx!", "dont-retry-4xx"),
        ("再試行の方針", "再試行の方針"),
        ("पुनः प्रयास", "पुनः-प्रयास"),
        ("Cafe\u0301 İzmir", "caf\u00e9-i\u0307zmir"),
        ("[[x]] <b> `y` *z* &amp; #", "x-b-y-z-amp"),
        ("null", "null"),
        ("2024", "2024"),
        ("../../up", "up"),
        ("word " * 60 + "end", "-".join(["word"] * 24)),
        ("語" * 100, "語" * 40),
    ],
)
def test_any_title_gives_a_note_that_passes(base, title, id):
    path = new(base, "guide", title)
    assert path == f"{KB}/guides/{id}.md"
    assert note(base, path).title == title
    assert base.findings() == base.findings("unindexed") == []


def test_a_concept_describes_what_it_is_told_or_what_its_component_owns(base):
    named = note(base, new(base, "concept", "A", "--describes", "src/a.ts#retry", "--describes", "**/*.ts"))
    owned = note(base, new(base, "concept", "B", "--component", "api"))
    assert [each.text for each in named.describes] == ["src/a.ts#retry", "**/*.ts"]
    assert ([each.text for each in owned.describes], owned.component) == (["src"], "api")
    assert base.findings() == []


def test_the_owner_comes_from_the_flag_codeowners_or_git(base):
    assert note(base, new(base, "guide", "A")).owner == "Test"
    base.write({"CODEOWNERS": "* @everyone\n/src/ @someone @acme/api\n"})
    assert note(base, new(base, "guide", "B")).owner == "everyone"
    assert note(base, new(base, "concept", "C", "--describes", "src")).owner == "acme/api"
    base.write({"CODEOWNERS": "* @everyone\n/src/\n"})
    assert note(base, new(base, "concept", "E", "--describes", "src")).owner == "Test"
    assert note(base, new(base, "guide", "D", "--owner", "a: b")).owner == "a: b"


def test_the_teams_template_gives_the_outline(base):
    base.write(
        {
            f"{KB}/guides/_template.md": b"\xef\xbb\xbf---\r\nid: x\r\n---\r\n# Title\r\n\r\n## Ours {{ a }}\r\n"
        }
    )
    assert read(base, new(base, "guide", "A")).endswith("---\n# A\n\n## Ours {{ a }}\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# I", "# I\n\n## Guides\n\n- [[b]]"),
        (
            "# I\r\n\r\n* [[a]]: why\r\n  more\r\n\r\nEnd\r\n",
            "# I\r\n\r\n* [[a]]: why\r\n  more\r\n* [[b]]\r\n\r\nEnd\r\n",
        ),
        ("1. [A](guides/a.md)\n\n## X\n\n- plain\n", "1. [A](guides/a.md)\n2. [[b]]\n\n## X\n\n- plain\n"),
        ("## guides\nSee [[a]].\n", "## guides\n\n- [[b]]\n\nSee [[a]].\n"),
        ("```\nopen\n", "```\nopen\n```\n\n## Guides\n\n- [[b]]\n"),
    ],
)
def test_the_index_gains_one_line_where_such_notes_are_listed(base, before, after):
    base.note("a").write({f"{KB}/index.md": before.encode()})
    new(base, "guide", "B")
    assert read(base, f"{KB}/index.md") == after


def test_superseding_touches_only_the_old_decisions_frontmatter(base):
    first = new(base, "decision", "Use a queue")
    assert (first, note(base, first).status) == (f"{KB}/decisions/0001-use-a-queue.md", "proposed")
    old = "\ufeff---\r\nid: 0009-old\r\nStatus: 'accepted' # at last\r\ntype: decision\r\nowner: a\r\n---\r\n# ADR-9: Old\r\n"
    base.write({f"{KB}/decisions/0009-old.md": old.encode()}).commit()
    second = note(base, new(base, "decision", "Use a log", "--supersedes", "9"))
    assert (second.id, second.title, second.status) == ("0010-use-a-log", "ADR-10: Use a log", "accepted")
    expected = old.replace("accepted", "superseded").replace(
        "a\r\n---", "a\r\nsuperseded-by: 0010-use-a-log\r\n---"
    )
    assert read(base, f"{KB}/decisions/0009-old.md") == expected
    assert base.findings(compare_to="HEAD") == []
    again = base.cli("new", "decision", "Again", "--supersedes", "0009-old")
    assert again.code == 2 and "Supersede `0010-use-a-log`" in again.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["guide", "!!"], "needs a letter or a digit"),
        (["concept", "Taken", "--describes", "src"], "already the id of"),
        (["concept", "A"], "--describes"),
        (["concept", "A", "--describes", "scr"], "`scr` matches no file"),
        (["concept", "A", "--describes", "src/a.ts#retri"], "Did you mean `retry`?"),
        (["guide", "A", "--component", "apy"], "is not a component"),
        (["guide", "A", "--supersedes", "x"], "Only a decision"),
        (["decision", "A", "--supersedes", "taken"], "names no single decision"),
        (["guide", "A", "--in", "other"], "no base called `other`"),
    ],
)
def test_what_would_not_pass_is_refused_and_nothing_is_written(base, arguments, said):
    base.note("taken").commit()
    result = base.cli("new", *arguments)
    assert (result.code, said in result.stderr, base.git("status", "--short")) == (2, True, ""), result.output


def test_an_ignored_file_is_not_overwritten(base):
    base.write({".gitignore": "a.md\n", f"{KB}/guides/a.md": "Mine"})
    assert base.cli("new", "guide", "A").code == 2
    assert (read(base, f"{KB}/guides/a.md"), read(base, f"{KB}/index.md")) == ("Mine", "# Start\n")


def test_one_of_several_bases_is_chosen_by_folder_or_by_name(repo):
    repo.note("a", folder=f"one/{KB}").note("b", folder=f"two/{KB}")
    repo.configure({"bases": [{"root": "one"}, {"root": "two"}]})
    assert "Name one with `--in`" in repo.cli("new", "guide", "C").stderr
    assert new(repo, "guide", "C", cwd="two") == f"{KB}/guides/c.md"
    assert new(repo, "guide", "C", "--in", "one") == f"one/{KB}/guides/c.md"


NYGARD = "# 7. Old\n\nDate: 2020-01-02\n\n## Status\n\nAccepted\n\n## Context\n\nWords.\n\n## Decision\n"
MADR = '---\nstatus: "accepted"\ndate: 2020-01-02\ndeciders: us\n---\n# Old\n\n## Problem\n\n### Drivers\n'
BULLETS = "# Old\n\n- Status: accepted\n- Deciders: us\n- Date: 2020-01-02\n\n## Problem\n"
BOLD = "# ADR007: Old\n\n**Status:** Accepted by all (2020)\n\n## Problem\n"
TABLE = "# Old\n\n| | |\n|-|-|\n| Date | 2020-01-02 |\n| **Status** | Accepted |\n\n## Problem\n"


@pytest.mark.parametrize(
    ("name", "text", "new_name", "new_text"),
    [
        (
            "0007-old",
            NYGARD,
            "0008-a-b",
            f"# 8. A b\n\nDate: {TODAY}\n\n## Status\n\nProposed\n\n## Context\n\n## Decision\n",
        ),
        (
            "0007-old",
            MADR,
            "0008-a-b",
            f"---\nstatus: proposed\ndate: {TODAY}\n---\n\n# A b\n\n## Problem\n\n### Drivers\n",
        ),
        (
            "20200102-old",
            BULLETS,
            f"{TODAY.replace('-', '')}-a-b",
            f"# A b\n\n- Status: proposed\n- Date: {TODAY}\n\n## Problem\n",
        ),
        ("ADR007-old", BOLD, "ADR008-a-b", "# ADR008: A b\n\n**Status:** Proposed\n\n## Problem\n"),
        (
            "9_old_one",
            TABLE,
            "10_a_b",
            f"# A b\n\n| | |\n|---|---|\n| Date | {TODAY} |\n| **Status** | Proposed |\n\n## Problem\n",
        ),
        ("0007-old", "# Old\n\n## Why\n", "0008-a-b", "# A b\n\n## Status\n\nProposed\n\n## Why\n"),
    ],
)
def test_a_record_follows_the_style_of_its_folder(repo, name, text, new_name, new_text):
    repo.write({f"adr/{name}.md": text, "adr/README.md": f"# Log\n\n* [Old]({name}.md)\n"})
    repo.configure({"format": "adr"}).commit()
    path = new(repo, "decision", "A b")
    assert (path, read(repo, path)) == (f"adr/{new_name}.md", new_text)
    assert read(repo, "adr/README.md").endswith(f"A b]({new_name}.md)\n")
    successor = note(repo, new(repo, "decision", "Last", "--supersedes", name), format="adr")
    old = note(repo, f"adr/{name}.md", format="adr")
    assert (old.effective_status, old.superseded_by, successor.status) == (
        "superseded",
        successor.id,
        "accepted",
    )
    assert ("by all (2020)" in read(repo, old.path)) == (text is BOLD)
    assert repo.findings(format="adr", compare_to="HEAD") == []


BADGE = "![Status: accepted](https://img.shields.io/badge/status-accepted-green)"


@pytest.mark.parametrize(
    ("start", "kept"),
    [
        (
            "# 7. Old\n\n| Date | Status | Deciders |\n|---|---|---|\n| 2020-01-02 | Accepted | Us |\n",
            "2020-01-02 |",
        ),
        ("# 7. Old\n\nStatus | Date\n--|--\nAccepted | 2020-01-02\n", "| 2020-01-02"),
        ("# 7. Old\n\n| Status | Accepted |\n|-|-|\n| Date | 2020-01-02 |\n", "| Date | 2020-01-02 |"),
        ("# 7. Old\n\n## Metadata\n\n| | |\n|-|-|\n| Statut | Accepté |\n", "| Statut | Superseded"),
        (f"# 7. Old\n\n{BADGE}\n", "Status: Superseded"),
        (f"# 7. Old\n\n![CI](https://example.com/ci.svg) [{BADGE}](https://example.com)\n", "ci.svg)"),
        (f"# 7. Old\n\n**Status:** {BADGE}\n", "**Status:** Superseded"),
        (f"# 7. Old\n\n## Status\n\n{BADGE}\n", "## Status"),
        ("# 7. Old\n\n**Status:** Accepted | **Date:** 2020-01-02\n", ".md) | **Date:** 2020-01-02"),
        ("# 7. Old\n\nStatut : Accepté\n", "Statut : Superseded"),
        ("# 7. Old\n\n## État\n\nAccepté\n", "## État\n\nSuperseded"),
        ("# 7. Old\n\n- ステータス：承認\n", "- ステータス：Superseded"),
        ("---\nstatut: accepté\n---\n# 7. Old\n", "statut: "),
        ("# 7. Old\n\n## Status: Accepted\n", "## Status: Superseded"),
    ],
)
def test_both_records_read_back_rightly_however_the_status_is_written(repo, start, kept):
    repo.write({"adr/0007-old.md": f"{start}\n## Context\n\nWords.\n"}).configure({"format": "adr"}).commit()
    path = new(repo, "decision", "New", "--supersedes", "ADR-0007")
    old, successor = repo.knowledge(format="adr").bases[0].notes
    assert (old.title, old.superseded_by, successor.status) == ("7. Old", "0008-new", "accepted")
    assert kept in read(repo, old.path) and "badge" not in read(repo, old.path) + read(repo, path)
    assert "2020" not in read(repo, path) and read(repo, path).count("## Context") == 1
    assert repo.findings(format="adr", compare_to="HEAD") == []


def test_a_status_that_would_not_read_as_superseded_is_left_alone(repo):
    repo.write({"adr/0007-old.md": "# Old\n\nStatus: Accepted, in part\n"}).configure({"format": "adr"})
    repo.commit()
    result = repo.cli("new", "decision", "New", "--supersedes", "7")
    assert (result.code, "0007-old.md:3:" in result.stderr, repo.git("status", "--short")) == (2, True, "")


@pytest.mark.parametrize("old", ["b/0003-x", "records/0003-x"])
@pytest.mark.parametrize(("name", "folder"), [("a", f"a/{KB}/decisions"), ("log", "log")])
def test_a_decision_supersedes_one_of_another_base(repo, name, folder, old):
    repo.note("0001-a", type="decision", folder=f"a/{KB}").note("0003-x", type="decision", folder=f"b/{KB}")
    repo.write({"records/0003-x.md": NYGARD, "log/0001-a.md": NYGARD})
    bases = [{"root": "a"}, {"root": "b"}, *({"root": root, "format": "adr"} for root in ("records", "log"))]
    repo.configure({"bases": bases})
    assert new(repo, "decision", "Y", "--in", name, "--supersedes", old) == f"{folder}/0002-y.md"
    knowledge = repo.knowledge(bases=bases)
    assert knowledge.successors[knowledge.find(old)] is knowledge.find(f"{name}/0002-y")


def test_a_stale_decision_must_be_reviewed_before_it_is_superseded(base):
    base.note("0001-a", type="decision", describes=["src"]).commit()
    base.write({"src/a.ts": "export const other = 1"}).commit()
    result = base.cli("new", "decision", "B", "--supersedes", "1")
    assert (result.code, "review 0001-a" in result.stderr, base.git("status", "--short")) == (1, True, "")


def test_a_draft_keeps_its_number_and_its_name(base):
    base.note("0001-a", type="decision", draft=True).note("secret", private=True)
    assert new(base, "decision", "B").endswith("0002-b.md")
    base.note("0003-mine", type="decision").write({".gitignore": "*-mine.md"})
    assert new(base, "decision", "C").endswith("0004-c.md")
    assert "already the id" in base.cli("new", "concept", "Secret", "--describes", "src").stderr


@pytest.mark.parametrize(("other", "number"), [("0009", "0010"), ("0001", "0003")])
def test_folders_of_records_share_a_series_unless_they_repeat_its_numbers(repo, other, number):
    names = ("a/0001-a", "a/0002-b", f"b/{other}-c", "c/0005-d")
    repo.write({f"adr/{name}.md": MADR for name in names}).configure({"format": "adr"})
    assert new(repo, "decision", "New") == f"adr/a/{number}-new.md"


def test_a_private_record_gives_its_successor_none_of_its_words(repo):
    secret = "---\nprivate: true\nstatus: accepted\n---\n# 8. Canary\n\n## Canary\n"
    repo.write({"adr/0007-old.md": NYGARD, "adr/0008-canary.md": secret}).configure({"format": "adr"})
    path = new(repo, "decision", "New", "--supersedes", "8")
    assert path == "adr/0009-new.md" and "canary" not in read(repo, path).lower()


@pytest.mark.parametrize(
    ("files", "said"),
    [({".gitignore": "build*"}, "Git ignores"), ({f"{KB}/index.md": b"# I\n\ncaf\xe9"}, "index.md:3: ")],
)
def test_a_note_that_git_would_ignore_or_the_index_cant_list_is_refused(base, files, said):
    base.write(files).commit()
    result = base.cli("new", "guide", "Build steps")
    assert (result.code, said in result.stderr, base.git("status", "--short", "--ignored")) == (2, True, "")


@pytest.mark.parametrize("kind", ["flow", "view"])
def test_a_flow_or_a_view_passes_the_check_and_is_built(repo, kind):
    system = """
        components:
          user: {kind: external, talks_to: ["a, b"]}
          "a, b": {kind: external}
          c: {kind: external}
    """
    repo.write({".rebasely/architecture/system.yaml": system})
    named = ["--component", "user", "--component", "a, b", "--component", "c"]
    assert new(repo, kind, "Sign-in: {x}, #1", *named) == f".rebasely/architecture/{kind}s/sign-in-x-1.yaml"
    new(repo, kind.upper(), "null")
    assert "already has a" in repo.cli("new", kind, "Null").stderr
    assert "Did you mean `user`?" in repo.cli("new", kind, "X", "--component", "usr").stderr
    assert repo.findings() == repo.findings("undeclared-step") == []
    repo.build()
    assert "Sign-in: {x}, #1" in repo.page(f"architecture/{kind}s/sign-in-x-1").get_text()


def test_without_a_map_a_flow_has_only_actors_and_a_view_is_refused(repo):
    new(repo.note("a"), "flow", "Sign in")
    assert repo.cli("check").code == 0
    assert "system.yaml first" in repo.cli("new", "view", "All").stderr
    assert "at most 100" in repo.cli("new", "flow", "word " * 30).stderr
