"""`mv`, and that any sequence of `new` and `mv` leaves a base that passes."""

import random
import shutil
from urllib.parse import unquote

import pytest
import yaml
from click.testing import CliRunner

from helpers import PROJECT, Repo
from mkdocs_rebasely._cli import main

KB, MAP = ".rebasely/kb", ".rebasely/architecture"
LINKS = """\
# Links to old

[[@]], [[ @#part | a label]] and ![[@]], but not `[[old]]`, old or [[older]].

| [[@\\|in a table]] | [x](./@.md#part "old") |
|---|---|

> [wrapped
> label](<../guides/@.md>) and [defined][old]

[old]: /.rebasely/kb/guides/@.md

    [[old]]
"""
SYSTEM = """\
# old is the first
components:
  @: { kind: external, description: old }
  a:
    kind: external
    talks_to: [&same @, { To: "@", via: old }]
  b:
    kind: external
    talks_to: *same
  c:
    kind: external
    talks_to:
      - to: '@'  # old
"""


def contents(repo):
    files = (each for each in repo.root.rglob("*") if each.is_file() and ".git" not in each.parts)
    return {each.relative_to(repo.root).as_posix(): each.read_bytes() for each in files}


def moved(repo, *arguments):
    result = repo.cli("mv", *arguments)
    assert result.code == 0, result.output
    return result


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_note_takes_its_links_along_and_no_other_byte_changes(repo, encoding, line_end):
    def files(name):
        texts = {
            f"{KB}/guides/{name}.md": "---\nid: @ # old\ntype: guide\nowner: old\n---\n# Old\n\n## Part\n[[@]]",
            f"{KB}/guides/links.md": f"---\nid: links\ntype: guide\nowner: a\n---\n{LINKS}",
            "docs/page.md": "# Page\n\n[a](kb/guides/@.md#part) and old.",
            "docs/deep/more.md": '[[@]]\n\n[b](../../.rebasely/kb/guides/@.md "embed")\n',
        }
        return {k: v.replace("@", name).replace("\n", line_end).encode(encoding) for k, v in texts.items()}

    others = contents(repo.note("older").configure())
    repo.write(files("old"))
    moved(repo, "old", "新しい-name")
    assert contents(repo) == others | files("新しい-name")


def test_a_component_is_renamed_in_the_map_its_views_its_flows_and_notes(repo):
    def files(name):
        texts = {
            f"{MAP}/system.yaml": SYSTEM,
            f"{MAP}/views/old.yaml": "description: old\ncomponents:\n- a\n- @\n",
            f"{MAP}/flows/f.yaml": "title: old\nsteps:\n  - {from: a, to: @, label: old}\n  - from: @\n    to: b\n    label: x\n",
            f"{KB}/guides/g.md": "---\nid: g\ntype: guide\nowner: old\ncomponent: @\n---\n# Old\n",
            "docs/page.md": "[a](architecture/components/@.md) [b](architecture/views/old.md)",
        }
        return {path: text.replace("@", name).encode() for path, text in texts.items()}

    others = contents(repo.configure(extra={"x": "old"}))
    repo.write(files("old"))
    assert "`component:old`, `view:old`" in repo.cli("mv", "old", "new").stderr
    result = moved(repo, "component:old", "new")
    assert contents(repo) == others | files("new")
    assert result.stdout.endswith("mkdocs.yml:9: x: old\n")
    assert repo.findings() == []


def test_the_printed_lines_keep_the_old_address_alive(repo):
    repo.write(
        {f"{MAP}/system.yaml": "components: {a: {kind: external}}", f"{MAP}/views/v.yml": "components: [a]"}
    )
    repo.note("old", '[x](../../architecture/views/v.yml "embed")').configure({"prefix": "inside"})
    maps = {}
    for old, new in [("old", "new"), ("v", "w"), ("a", "Über b")]:
        printed = moved(repo, old, new).stdout
        maps |= yaml.safe_load(printed[printed.index("plugins:") :])["plugins"][0]["redirects"][
            "redirect_maps"
        ]
    repo.configure({"prefix": "inside"}, plugins=["rebasely", {"redirects": {"redirect_maps": maps}}]).build()
    for old, title in [
        ("kb/guides/old", "Old"),
        ("architecture/views/v", "w"),
        ("architecture/components/a", "Über b"),
    ]:
        target = repo.page(f"inside/{old}").select_one("link[rel=canonical]")["href"]
        assert title in repo.page(f"inside/{old}/{unquote(target)}").h1.get_text()


def test_a_decision_keeps_its_number_and_none_counts_as_rewritten(repo):
    repo.note("0001-a", "See [[0002-b]].", type="decision", status="superseded", superseded_by="[[0002-b]]")
    repo.note("0002-b", "After [a](0001-a.md), see [[g]].", type="decision", title="2. B").note("g").commit()
    for old, new in [("0002-b", "c"), ("g", "h"), ("0002-c", "0010-c"), ("0001-a", "z")]:
        moved(repo, old, new)
    first, second = (each for each in repo.knowledge().bases[0].notes if each.number)
    assert (first.id, first.superseded_by, second.title) == ("0001-z", "0010-c", "10. B")
    assert repo.findings(compare_to="HEAD") == []


def test_a_stale_note_must_be_reviewed_first_and_its_review_moves_with_it(repo):
    repo.write({"a.txt": "1"}).note("g").note("c", "[[g]]", type="concept", describes=["a.txt"]).note(
        "free"
    ).commit()
    repo.write({"a.txt": "2"}).commit()
    for name in ("g", "c"):
        refused = repo.cli("mv", name, "new")
        assert refused.code == 1 and "concepts/c.md would be edited" in refused.stderr
        assert "`mkdocs-rebasely review c`" in refused.stderr and not repo.git("status", "--short")
    moved(repo, "free", "other")
    repo.cli("review", "c", "--ok")
    repo.commit()
    moved(repo, "c", "new")
    repo.commit()
    assert [each.name for each in (repo.root / ".rebasely-reviews").iterdir()] == ["new"]
    assert "by Test" in repo.cli("review", "new").stdout and repo.findings() == []


def test_links_from_other_bases_and_loose_links_follow(repo):
    vault = {"vault/a/Old Note.md": "---\naliases: [Nick]\n---\nText"}
    text = "[[@]] [[a/@.md|x]] [[Nick]] [y](a/%.md)"
    repo.write(vault | {"vault/b.md": text.replace("@", "old note").replace("%", "Old%20Note")})
    repo.note("g", "[[v/a/Old Note]]", folder=f"one/{KB}")
    repo.configure({"bases": [{"root": "one"}, {"name": "v", "root": "vault", "format": "notes"}]})
    moved(repo, "Old Note", "New Note")
    assert (repo.root / "vault/b.md").read_text() == text.replace("@", "New Note").replace("%", "New%20Note")
    assert "[[v/a/New Note]]" in (repo.root / f"one/{KB}/guides/g.md").read_text()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("frist", "x", "Did you mean `first`?"),
        ("first", "second", "already has a note `second`"),
        ("first", "first", "called `first` already"),
        ("first", "Two Words", "Try `two-words`."),
        ("first", "../x", "can't be the name"),
        ("first", "index", "can't be the name"),
        ("first", "ignored", "exists already"),
        ("first", "view:x", "can't become a view"),
        ("0001-a", "0002-x", "has the number 0002"),
        ("api", "user", "is an actor"),
        ("db", "store", "YAML alias"),
    ],
)
def test_what_cant_be_done_is_refused_and_nothing_changes(repo, old, new, said):
    system = (
        "components:\n  api: {kind: external, description: &x db, talks_to: [*x]}\n  db: {kind: external}\n"
    )
    flow = "title: F\nactors: [user]\nsteps: [{from: user, to: api, label: x}]"
    repo.write({f"{MAP}/system.yaml": system, f"{MAP}/flows/f.yaml": flow})
    repo.write({".gitignore": "ignored.md", f"{KB}/guides/ignored.md": "Mine"}).note("first").note(
        "second", "[[first]]"
    )
    before = contents(repo.note("0001-a", type="decision").note("0002-b", type="decision"))
    result = repo.cli("mv", old, new)
    assert (result.code, said in result.stderr, contents(repo) == before) == (2, True, True), result.output


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_passes_and_a_rename_there_and_back_restores_every_byte(tmp_path, monkeypatch, seed):
    rng, repo = random.Random(seed), Repo(tmp_path)
    shutil.copytree(PROJECT / "sample_repo", repo.root, dirs_exist_ok=True)
    for path in (repo.root / ".rebasely").rglob("*.*"):
        if rng.random() < 0.3:
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    repo.write({"docs/index.md": "[[intake]], [a](kb/concepts/ledger.md)"}).configure().commit()
    monkeypatch.chdir(repo.root)

    def run(*arguments):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, (arguments, result.output)

    for step in range(12):
        (base,) = repo.knowledge().bases
        words = [rng.choice(["retry", "Größe", "再試行", "पुनः", "log"]), f"n{step}"]
        if rng.random() < 0.35:
            accepted = rng.choice([each.id for each in base.notes if each.status == "accepted"])
            kinds = [
                ["guide"],
                ["decision"],
                ["decision", "--supersedes", accepted],
                ["concept", "--describes", "src"],
            ]
            run("new", *rng.choice(kinds), " ".join(words), "--owner", "us")
        else:
            names = {
                "note": [each.id for each in base.notes],
                "component": list(base.components),
                "view": [each.name for each in base.architecture.views],
                "flow": [each.name for each in base.architecture.flows],
            }
            kind = rng.choice(["note", "note", "component", *names])
            old, before = rng.choice(names[kind]), contents(repo)
            new = (old[:5] if old[0].isdigit() else "") + "-".join(words).lower()
            run("mv", f"{kind}:{old}", new)
            run("mv", f"{kind}:{new}", old)
            assert contents(repo) == before
            run("mv", f"{kind}:{old}", new)
        assert repo.findings(compare_to="HEAD") == []
        repo.commit()
