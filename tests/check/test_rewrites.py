"""`rewritten-decision`."""

import json

import pytest

from branches import SYSTEM, changes, invoke, marks, system
from helpers import Repo

PATH = ".rebasely/kb/decisions/0001-r2.md"
TEXT = """\
---
id: 0001-r2
type: decision
owner: platform
status: accepted
---
# 0001 Blobs in R2

We keep *blobs* in R2, as [[setup]] and [the code](../../../src/put.ts) say.

> A quotation that is long
> enough to wrap.

- one
- two

| Store | Cost |
|---|---|
| R2 | [low](https://example.com/a) |

```sh
make deploy
```
"""


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("rewrites"))
    repo.note("setup").note("other").write({PATH: TEXT, "src/put.ts": "", "src/get.ts": ""}).commit()
    return repo


@pytest.fixture
def accepted(committed):
    yield committed
    committed.git("restore", ".")
    committed.git("clean", "--quiet", "--force", "-d")


def reported(repo):
    return [(each["path"], each["line"]) for each in changes(repo).get("findings", [])]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("status: accepted", "status: superseded\nsuperseded-by: 0002-s3", None),
        ("owner: platform", "owner: storage", None),
        ("\n", "\r\n", None),
        ("---\nid", "\ufeff---\nid", None),
        ("in R2, as", "in   R2,\nas", None),
        ("long\n> enough to", "long enough\n> to", None),
        ("is long\n", "is\n> long\n", None),
        ("- one\n- two", "* one\n\n* two", None),
        ("*blobs*", "_blobs_", None),
        ("|---|---|", "| ----- | ---- |", None),
        ("\n\n```", "\n\n\n\n```", None),
        ("# 0001 Blobs in R2", "# 0001 Blobs in S3", 7),
        ("in R2, as", "in S3, as", 9),
        ("*blobs*", "~~blobs~~", 9),
        ("[[setup]]", "[[other]]", 9),
        ("put.ts", "get.ts", 9),
        ("- two\n", "", 16),
        ("example.com/a", "example.com/b", 19),
        ("make deploy", "make destroy", 22),
        ("deploy\n```\n", "deploy\n```\n\n## Status\n\nWithdrawn.\n", 25),
        ("accepted\n---\n# 0001 Blobs", "superseded\nsuperseded-by: 0002-s3\n---\n# 0001 Files", 8),
        ("accepted\n---\n# 0001 Blobs", "proposed\n---\n# 0001 Files", 7),
    ],
)
def test_which_edits_count(accepted, old, new, line):
    assert old in TEXT
    accepted.write({PATH: TEXT.replace(old, new).encode()})

    assert reported(accepted) == ([(PATH, line)] if line else [])


def test_a_link_may_follow_its_target(accepted):
    accepted.write({"src/put.ts": None, ".rebasely/kb/guides/setup.md": None})
    accepted.write({PATH: TEXT.replace("put.ts", "get.ts").replace("[[setup]]", "[[other]]")})

    assert reported(accepted) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("old/0001-r2", TEXT),
        ("0001-blobs", TEXT.replace("0001-r2", "0001-blobs")),
        ("0002-r2", TEXT.replace("0001", "0002")),
    ],
    ids=["moved", "renamed", "renumbered"],
)
def test_a_move_is_fine(accepted, name, text):
    accepted.write({PATH: None, PATH.replace("0001-r2", name): text})

    assert reported(accepted) == []
    assert "removed" not in marks(changes(accepted).get("notes", []), "id").values()


@pytest.mark.parametrize(
    ("status", "is_final"),
    [
        ("Accepted", True),
        ("implemented", True),
        ("Agreed in May", True),
        ("decided", True),
        ("partially implemented", True),
        ("pending", False),
        (None, False),
        ("superseded", True),
        ("deprecated", True),
        ("proposed", False),
        ("rejected", False),
    ],
)
def test_only_what_was_once_accepted_is_final(repo, status, is_final):
    repo.note("0001-r2", "Old.", type="decision", status=status).commit()
    repo.note("0001-r2", "New.", type="decision")

    assert bool(reported(repo)) == is_final


def test_deleting_every_note_is_reported_by_each_command(repo):
    repo.write({PATH: TEXT, SYSTEM: system(api={})}).configure({"compare_to": "main"}).commit()
    repo.write({PATH: None})

    for command, is_reported in {"check": True, "kb check": True, "arch check": False}.items():
        result = invoke(repo, *command.split(), "--format=json", root=None)
        found = [each["message"] for each in json.loads(result.stdout)["findings"] if each["path"] == PATH]
        assert (result.exit_code, ["deleted" in each for each in found]) == (0, [True] * is_reported)


@pytest.mark.parametrize(
    ("level", "code", "is_shown"), [("error", 1, True), ("warning", 0, True), ("ignore", 0, False)]
)
def test_diff_fails_only_for_an_error_of_its_own(accepted, level, code, is_shown):
    accepted.write({PATH: None}).note("other", "[[nowhere]]")

    result = invoke(accepted, "diff", "--base=main", f"--check=rewritten-decision={level}")

    assert (result.exit_code, f"{level}[rewritten-decision]" in result.stdout) == (code, is_shown)
