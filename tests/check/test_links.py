import pytest

from helpers import places


@pytest.fixture
def repo(repo):
    return repo.note("storage", "## Size limits\n\nText.").write({"src/put.ts": "a\nb\nc\n", "a b.png": ""})


@pytest.mark.parametrize(
    "text",
    [
        "~~~sh\n[[ -f .env ]] && make\n~~~",
        "`[[nothing]]`, \\[[nothing]] and <!-- [[nothing]] -->",
        "    [[nothing]]",
        "<!--\n\n[[nothing]]\n\n-->",
        "[[1]](https://example.com) and [[]] and [[ ]]",
        "[[storage#size-limits]] [[storage#Size limits]] [[ storage ]] [[#setup]] [a](#setup) [a](#top)",
        "[a](storage.md#size-limits) [a](./storage.md) [a](..) [a](/) [a](/src/) [a](../../../src/put.ts#L1-L3)",
        "![a](/a%20b.png) ![a](</a b.png>) ![a](/a%20b.png?raw=true) ![a](https://example.com/a.png)",
        "[a](mailto:a@example.com) [a](//example.com/a)",
    ],
)
def test_sound_links_give_no_finding(repo, text):
    assert repo.note("setup", f"Text.\n\n{text}").findings() == []


@pytest.mark.parametrize(
    ("text", "rule", "line", "words"),
    [
        ("See\n[[no-such-note]].", "missing-note", 9, "Write the note"),
        ("[[Storage]]", "missing-note", 8, "Did you mean `storage`?"),
        ("[[guides/storage]]", "missing-note", 8, "Did you mean `storage`?"),
        ("> a\n> - [[storgae|it]]", "missing-note", 9, "Did you mean `storage`?"),
        ("| a |\n|---|\n| [[x]] |", "missing-note", 10, "[[x]]"),
        ("a[^1]\n\n[^1]: [[x]]", "missing-note", 10, "[[x]]"),
        ("[[storage#limits]]", "missing-heading", 8, "Did you mean `size-limits`?"),
        ("[a](#nowhere)", "missing-heading", 8, "`nowhere`"),
        ("[a](gone.md)", "missing-file", 8, "`gone.md`"),
        ("[a](../../../../repo/src/put.ts)", "missing-file", 8, "not a file or folder of the repository"),
        ("![a](gone.png)", "missing-file", 8, "`gone.png`"),
        ("![a](/src/put.ts)", "missing-file", 8, "not an image"),
        ("[a](/src/put.ts#L2-L4)", "missing-file", 8, "last line is 3"),
    ],
)
def test_a_broken_link_is_located(repo, text, rule, line, words):
    (finding,) = repo.note("setup", text).findings()
    assert (finding.rule, finding.line) == (rule, line)
    assert words in f"{finding.message} {finding.hint}"


def test_a_repeated_id_names_both_files(repo):
    repo.note("deploy").note("deploy", type="concept", describes=["src"]).note("setup", "[[deploy]]")
    (finding,) = repo.findings()
    assert finding.rule == "duplicate-id"
    assert "concepts/deploy.md" in finding.message and "guides/deploy.md" in finding.message


def test_the_index_lists_notes_but_saves_none_from_being_an_orphan(repo):
    repo.note("setup", "[[storage]] [[setup]]").write({".rebasely/kb/index.md": "[[setup]]"})
    assert places(repo.findings("orphan", "unindexed")) == [
        ("orphan", "setup.md", 1),
        ("unindexed", "storage.md", 1),
    ]


def test_a_stub_is_told_by_its_words_in_any_script(repo):
    for id, text in (("short", "To do."), ("long", "保存" * 30)):
        repo.write(
            {f".rebasely/kb/guides/{id}.md": f"---\nid: {id}\ntype: guide\nowner: a\n---\n# T\n{text}"}
        )
    assert places(repo.findings("stub")) == [("stub", "short.md", 1)]


def test_a_note_in_the_wrong_place_is_still_read(repo):
    for path in ("top.md", "guides/old/deep.md", "runbooks/other.md"):
        id = path.rpartition("/")[2].removesuffix(".md")
        repo.write({f".rebasely/kb/{path}": f"---\nid: {id}\ntype: guide\nowner: a\n---\n# T\n"})
    assert [each.rule for each in repo.note("setup", "[[top]] [[deep]] [[other]]").findings()] == [
        "misplaced"
    ] * 3
