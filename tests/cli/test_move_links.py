"""`mv` among drafts, comments, canvases, folders and numbered records."""

import json
import stat

import pytest

from crawl import files_of

KB = ".rebasely/kb"


def vault(repo, files, options=None, **config):
    repo.write({f"v/{name}": text for name, text in files.items()})
    return repo.configure({"root": "v", "format": "notes"} | (options or {}), **config)


def texts(repo, folder="v"):
    return {name: content.decode() for name, content in files_of(repo.root / folder).items()}


def move(repo, *arguments, **keywords):
    result = repo.cli("mv", *arguments, **keywords)
    assert result.code == 0, result.output
    return result


def refusal(repo, *arguments):
    before = files_of(repo.root)
    result = repo.cli("mv", *arguments)
    assert (result.code, files_of(repo.root)) == (2, before), result.output
    return result.stderr


HIDDEN = """\
<!-- [[@]] and [a](@.md#top), not `[[old]]` -->
Text %% ![[@|b]] %% and <!-- <a href="@.md">c</a> -->.

<!--
    - [[@]]

[d]: @.md
-->

[unused]: <@.md> "old"
[^unused]: old

[^other]: See [[@]].
"""


def test_links_that_no_reader_sees_are_mended(repo):
    def files(name):
        cards = [{"type": "file", "file": "@.md"}, {"text": 'A "[[@]]"\nand `[[old]]`'}, {"file": "x/old.md"}]
        written = {
            "v/@.md": "Text",
            "v/hidden.md": HIDDEN,
            "v/draft.md": "---\ndraft: true\n---\n[[@]]",
            "v/ignored.md": "[[@]]",
            "v/public.md": "[[draft]] [[@]]",
            "v/board.canvas": json.dumps({"nodes": cards}, indent="\t"),
            "docs/q.markdown": "[[@]] <!-- [[@]] -->\n\n<!--\n[a](kb/@.md)\n-->\n\n`<!-- [[old]] -->`",
        }
        return {path.replace("@", name): text.replace("@", name).encode() for path, text in written.items()}

    vault(repo, {}).write(files("old") | {".gitignore": "ignored.md"})
    move(repo, "old", "new")
    assert {path: (repo.root / path).read_bytes() for path in files("new")} == files("new")


def test_a_private_note_is_renamed_and_no_redirect_gives_its_name_away(repo):
    repo.note("secret", private=True).note("public", "[[secret]]")
    repo.write({f"{KB}/guides/_template.md": "[[secret]]"})
    assert "already has a note `secret`" in refusal(repo, "public", "secret")
    assert "redirect" not in move(repo, "secret", "hush").output
    assert all("[[hush]]" in texts(repo, f"{KB}/guides")[name] for name in ("public.md", "_template.md"))


def test_a_move_that_would_publish_a_note_is_refused(repo):
    vault(repo, {"plans/a.md": "Secret", "b.md": "Text"}, exclude_docs="kb/plans/")
    assert "would be published" in refusal(repo, "plans/a", "./a")
    assert "no longer published" in move(repo, "b", "plans/").stderr


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("v/latin.md", b"Text\ncaf\xe9 [[old]]", 2),
        ("v/merge.md", b"[[old]]\n\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n", 3),
        ("docs/latin.md", b"caf\xe9 [[old]]", 1),
        ("v/board.canvas", b'{"text": "\\q [[old]]"}', 1),
    ],
)
def test_a_file_with_a_link_that_cant_be_edited_is_named(repo, name, content, line):
    vault(repo, {"old.md": "Text"}).write({name: content})
    assert f"{name}:{line}: its links can't be mended" in refusal(repo, "old", "new")
    move(repo.write({name: content.replace(b"old", b"other")}), "old", "new")


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ("build-steps", "Git ignores"),
        ("build/a", "Git ignores"),
        ("nick", "alias of b.md"),
        ("../a", "can't be the name"),
        (".trash/a", "can't be the name"),
        ("node_modules/a", "would not be read as a note"),
        ("x" * 300, "can't be the name"),
    ],
)
def test_a_name_under_which_the_note_would_be_lost_is_refused(repo, new, said):
    vault(repo, {"a.md": "Text", "b.md": "---\naliases: [Nick]\n---\n"}).write({".gitignore": "build*"})
    assert said in refusal(repo, "a", new).replace("v/b.md", "b.md")


def test_a_suffix_is_not_doubled_and_spaces_quotes_and_the_mode_are_kept(repo):
    links = "---\nup: '[[{0}]]'\n---\n[a](<{1}.md>) [b]({2}.md) [c][d]\n\n[d]: <{1}.md>\n"
    vault(repo, {"Old rota.md": "Text", "b.md": links.format("Old rota", "Old rota", "Old%20rota")})
    (repo.root / "v/Old rota.md").chmod(0o600)
    move(repo, "Old rota.md", "Jo's (new) shifts.md")
    expected = links.format("Jo''s (new) shifts", "Jo's (new) shifts", "Jo's%20%28new%29%20shifts")
    assert texts(repo) == {"Jo's (new) shifts.md": "Text", "b.md": expected}
    assert stat.S_IMODE((repo.root / "v/Jo's (new) shifts.md").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "arguments",
    [("ops/Rota", "old/2025/Rota"), ("Rota", "old/2025/"), ("v/ops/Rota.md", "v/old/2025/Rota.md")],
)
def test_a_note_moves_to_another_folder_and_every_link_leads_where_it_did(repo, arguments):
    own = "[a]({0}Team.md#x) ![b]({0}pic.png) [[{1}Team]] [[Home]] [c][d] [e](Rota.md) [f](#top)\n\n[d]: {2}Home.md"
    home = "[[Rota]] [[{0}/Rota|a]] [b]({0}/Rota.md) [c](/v/{0}/Rota.md) [[./{0}/Rota]]"
    others = {"ops/pic.png": "", "hr/Team.md": "Text"}
    files = {"ops/Rota.md": own.format("", "", "../"), "Home.md": home.format("ops")}
    vault(repo, others | files | {"ops/Team.md": "[a](Rota.md)"}).write({"docs/a.md": "[a](kb/ops/Rota.md)"})
    assert "kb/ops/Rota.md: kb/old/2025/Rota.md" in move(repo, *arguments).stdout
    assert texts(repo) == others | {
        "old/2025/Rota.md": own.format("../../ops/", "ops/", "../../"),
        "Home.md": home.format("old/2025"),
        "ops/Team.md": "[a](../old/2025/Rota.md)",
    }
    assert texts(repo, "docs")["a.md"] == "[a](kb/old/2025/Rota.md)"


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("# A\n\nStatus: superseded by ADR-000@\n", ""),
        ("# A\n\n## Status\n\nSuperseded on 2020-03-03 by #@, after 3 tries\n", ""),
        ("# A\n\n| Status | Date |\n|-|-|\n| Superseded by 000@-x | 2020-01-03 |\n", ""),
        ("---\nstatus: superseded by ADR-000@\n---\n# A\n", ""),
        ("---\nstatus: superseded\nsuperseded_by: [@]\n---\n# A\n", ""),
        ("# A\n\nStatut : Remplacé par ADR-@\n", ""),
        ("# A\n\nStatus: accepted\n", "Supersedes ADR-0001"),
    ],
)
def test_a_new_number_is_followed_in_what_other_records_say(repo, earlier, later):
    def files(number):
        written = {
            "0001-a.md": earlier,
            "000@-x.md": f"# @. X\n\nStatus: accepted\n\n{later}\n",
            "0004-d.md": "# D\n\nStatus: proposed\n\nSupersedes ADR-000@\n",
        }
        return {name.replace("@", number): text.replace("@", number) for name, text in written.items()}

    repo.write({f"adr/{name}": text for name, text in files("3").items()}).configure({"format": "adr"})
    move(repo, "0003-x", "0005-x")
    assert texts(repo, "adr") == files("5")
    assert repo.knowledge(format="adr").bases[0].notes[0].superseded_by == "0005-x"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_file_with_any_byte_order_mark_is_written_back_as_it_was(repo, encoding):
    text = "\ufeff# Größe 😀\r\n\r\n[[@]]\nEnd"
    vault(repo, {"old.md": "Text", "a.md": text.replace("@", "old").encode(encoding)})
    move(repo, "old", "new")
    assert (repo.root / "v/a.md").read_bytes() == text.replace("@", "new").encode(encoding)


RULES = """\
site_name: !ENV [NAME, a]
plugins:
  - rebasely:
      forbid:
        - {from: web, to: db, because: 0001-one-api}  # Why.
        - from: ["*", "!db"]
          to: 'web'
        - {from: web, to: "d*"}
"""


@pytest.mark.parametrize("file", ["mkdocs.yml", "base.yml"])
def test_the_rules_of_forbid_follow_a_rename(repo, file):
    decision = "---\nid: 0001-one-api\ntype: decision\nowner: us\nstatus: accepted\n---\n# A\n"
    system = "components: {web: {kind: external}, db: {kind: external}, disk: {kind: external}}"
    repo.write({f"{KB}/decisions/0001-one-api.md": decision, ".rebasely/architecture/system.yaml": system})
    repo.write({"mkdocs.yml": "INHERIT: base.yml\n"} | {file: RULES})
    assert move(repo, "0001-one-api", "gateway").stderr == move(repo, "web", "site").stderr == ""
    assert f"{file}:8: this entry of `forbid` does not treat `store`" in move(repo, "db", "store").stderr
    expected = RULES.replace("one-api", "gateway").replace("web", "site").replace("db", "store")
    assert (repo.root / file).read_text() == expected
