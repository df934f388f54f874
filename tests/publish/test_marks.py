"""Which notes are published."""

import json

import pytest

from helpers import places
from mkdocs_rebasely._project import Project
from mkdocs_rebasely._read.site.options import parse_options

VAULT = {"format": "notes"}


def published(repo, **options):
    project = Project(parse_options(options, repo.root))
    return sorted(note.id for note in project.public(project.load()).base_of)


@pytest.mark.parametrize(
    "start",
    [
        *(
            f"---\n{key}: x\nprivate: true\n---"
            for key in ("dc.creator", "date (created)", "done?", "🔥", "? a\n")
        ),
        '---\n{"draft": true}\n---',
        '{\n  "title": "A",\n  "draft": true\n}',
        "+++\ntitle = 'A'\ndraft = true\n+++",
        "---\npublish:\n- false\n---",
        "<!-- A remark. -->\n---\nprivate: true\n---",
        "%% A remark. %%\n\n---\nprivate: true\n---",
        "\ufeff---\r\nDraft: YES\r\n---\r",
        "---\npublish: true\ndraft: true\n---",
        '---\n"draft": true\nbroken: [\n---',
        "---\ntitle: A\n  draft: true\n---",
        "---\ndraft: true\ndraft: false\n---",
        "---\ndraft: true",
        "private:: true",
        "- private:: true",
        "Some words [private:: true] and more.",
        "<!-- private: true -->",
        "%% draft: true %%",
        "---\ndraft\uff1atrue\n---",
        "---js\n{title: 'A', draft: true}\n---",
        "    ---\n    draft: true\n    ---",
        "+++\ntitle = 'A'\n\n\tprivate = true\n+++",
        "- ```sh\n  ls\n  ```\n\nprivate: true",
    ],
)
def test_a_note_is_private_however_it_says_so(repo, start):
    repo.write({"a.md": f"{start}\n# A\n".encode(), "b.md": "# B"})
    assert published(repo, **VAULT, publish="all") == ["b"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "latin-1"])
def test_a_mark_is_found_in_any_encoding(repo, encoding):
    repo.write({"a.md": "---\ndraft: true\n---\n# Café\n".encode(encoding), "b.md": "# B"})
    assert published(repo, **VAULT) == ["b"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("---\na: b\nprivate: maybe\n---\n", 3),
        ("---\nhugo:\n  draft: true\n---\n", 3),
        ("# A\n\ndraft: true\n", 3),
        ("No heading.\n\nPublished: no\n", 3),
        ("+++\na = 1\ndraft = 'later'\n+++\n", 3),
        ("<!-- A remark. -->\n---\nprivate: maybe\n---\n", 3),
    ],
)
def test_a_mark_in_doubt_holds_the_note_back_and_says_why(repo, text, line):
    repo.write({"a.md": text, "b.md": "# B"})
    assert published(repo, **VAULT) == ["b"]
    assert places(repo.findings("held-back", **VAULT)) == [("held-back", "a.md", line)]


@pytest.mark.parametrize(
    "text",
    [
        "---\ndraft: false\nprivate: no\npublished: 2026-01-02\n---\n",
        "---\ntitle: A private draft\ntags: [draft]\nstatus: draft\n---\n",
        "# A\n\n```yaml\ndraft: true\n```\n\nSet `private: true` to hide one.",
        "# A\n\n1. ```yaml\n   draft: true\n   ```\n\n<pre>\nprivate: true\n</pre>\n\nOr `[private:: true]`.",
        "+++\ntitle = 'Private: keep out'\ndraft = false\n+++\n",
    ],
)
def test_these_are_no_marks(repo, text):
    assert published(repo.write({"a.md": text}), **VAULT) == ["a"]


def test_a_draft_in_the_rebasely_folder_is_private_and_still_checked(repo):
    repo.note("open").note("plan", "[[nothing]]", draft=True).note("pay", private=True)
    assert published(repo) == ["open"]
    assert [(finding.rule, finding.subject) for finding in repo.findings()] == [("missing-note", "nothing")]


@pytest.mark.parametrize("key", ["publish", "dg-publish"])
def test_one_marked_note_keeps_the_others_back(repo, key):
    repo.write(
        {"post.md": f"---\n{key}: true\n---\n", "a.md": "A", "b.md": "B", "c.md": "---\ndraft: true\n---\n"}
    )
    assert published(repo, **VAULT) == ["post"]
    (notice,) = repo.findings("held-back", **VAULT)
    assert notice.severity == "info" and "2 notes" in notice.message
    assert published(repo, **VAULT, publish="all") == ["a", "b", "post"]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("---\npublish: true\ndraft: true\n---\n", []),
        ("---\npublish: true\nprivate: maybe\n---\n", []),
        ("+++\npublish = true\n+++\n", ["post"]),
        ("%% A remark. %%\n---\npublish: true\n---\n", ["post"]),
    ],
)
def test_the_others_stay_back_however_the_one_note_is_marked(repo, text, ids):
    assert published(repo.write({"post.md": text, "journal.md": "Mine"}), **VAULT) == ids


def test_obsidian_publish_counts_in_a_vault_around_the_folder_or_within_it(repo):
    settings = json.dumps({"included": ["Work/Blog"], "excluded": ["Work/Blog/Later"]})
    notes = dict.fromkeys(["v/Work/Blog/a.md", "v/Work/Blog/Later/b.md", "v/Work/c.md"], "Words.")
    repo.write(notes | {"v/.obsidian/publish.json": settings})
    found = [published(repo, **VAULT, root=root) for root in (".", "v/Work", "v/Work/Blog")]
    assert found == [["v/Work/Blog/a"], ["Blog/a"], ["a"]]


def test_obsidian_publish_includes_and_excludes_folders(repo):
    settings = json.dumps({"included": ["Blog"], "excluded": ["Blog/Later"]})
    notes = dict.fromkeys(["Blog/a.md", "Blog/Later/b.md", "Blogroll/c.md", "d.md"], "Words.")
    repo.write(notes | {".obsidian/publish.json": settings, "Blog/Later/e.md": "---\npublish: true\n---\n"})
    assert published(repo, **VAULT) == ["Blog/Later/e", "Blog/a"]
    assert published(repo.write({".obsidian/publish.json": "{"}), **VAULT) == ["Blog/Later/e"]


def test_each_base_may_say_what_it_publishes(repo):
    repo.write({"a/one.md": "One.", "a/two.md": "---\npublish: true\n---\n", "b/three.md": "Three."})
    bases = [VAULT | {"root": "a", "name": "a", "publish": "all"}, VAULT | {"root": "b", "name": "b"}]
    assert published(repo, bases=bases, publish="marked") == ["one", "two"]


def test_a_vault_whose_settings_git_ignores_is_still_a_vault(repo):
    notes = {"a.md": "[[Unwritten]]", "Forms/day.md": "Today"}
    repo.write(notes | {".gitignore": ".obsidian/", ".obsidian/templates.json": '{"folder": "Forms"}'})
    assert published(repo, **VAULT) == ["a"] and repo.findings(**VAULT) == []
    (notice,) = repo.findings("unsupported", **VAULT)
    assert "a clone lacks the settings" in notice.message and "git add --force" in notice.hint
