import pytest

from helpers import text_of
from mkdocs_rebasely._read.changes.revision import RevisionTree
from mkdocs_rebasely._read.formats import locate_bases, read_base
from mkdocs_rebasely._read.site.options import parse_options
from mkdocs_rebasely._repo.cache import BuildCache
from mkdocs_rebasely._repo.tree import WorkTree

VAULT = {
    "wiki/README.md": "# Start\n",
    "wiki/inbox.md": "# Inbox\n\nA line. ^block\n",
    "wiki/a/inbox.md": "# Another inbox\n",
    "wiki/a/todo.md": "# To do\n",
    "wiki/a/index.md": "# About a\n",
    "wiki/b/todo.md": "# To do\n",
    "wiki/b/deep/er/Release Notes.md": "---\ntitle: News\naliases: [changelog]\ntags: one, two\n---\nText",
    "wiki/b/chart.png": b"",
}
RELEASE = "b/deep/er/Release Notes"


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("[[b/todo]]", "b/todo"),
        ("[[inbox]]", "inbox"),
        ("[[Release Notes]]", RELEASE),
        ("[[er/release notes.md]]", RELEASE),
        ("[[changelog]]", RELEASE),
        ("[[./todo]]", "a/todo"),
        ("[[../b/todo.md]]", "b/todo"),
        ("[[/b/todo]]", "b/todo"),
        ("[[a]]", "a/index"),
        ("[[inbox#^block]]", "inbox"),
        ("[[jobs]]\n\n[jobs]: ../b/todo.md 'To do'", "b/todo"),
        ("[[todo]]", "a/todo"),
        ("[[todo]]\n\n[todo]: <../b/todo.md>", "b/todo"),
        ("![[chart.png]]", "b/chart.png"),
        ("[x](../b/deep/er/Release%20Notes.md)", RELEASE),
        ("[x](todo)", "a/todo"),
        ("[x](../a/)", "a/index"),
    ],
)
def test_links_resolve_as_in_foam(repo, read, link, target):
    reading = read(
        repo.write(VAULT | {"wiki/a/here.md": f"# Here\n\n{link}\n"}).root, format="notes", root="wiki"
    )
    assert (reading.links("a/here"), reading.problems) == ([target], [])


@pytest.mark.parametrize(
    ("link", "message", "hint"),
    [
        ("todo", "is ambiguous", "`[[a/todo]]` or `[[b/todo]]`"),
        ("chnagelog", "names no note", "Did you mean `changelog`?"),
        ("./changelog", "names no note", "Did you mean `changelog`?"),
    ],
)
def test_a_broken_link_is_a_warning(repo, read, link, message, hint):
    repo.write(VAULT | {"wiki/c/here.md": f"# Here\n\n[[{link}]]\n"})
    finding = read(format="notes", root="wiki").only("missing-note")
    assert (finding.path, finding.line, finding.severity) == ("c/here.md", 3, "warning")
    assert message in finding.message
    assert hint in finding.hint


def test_titles_tags_and_lists(repo, read):
    reading = read(repo.write(VAULT).root, format="notes", root="wiki")
    assert reading.groups == {
        "Notes": ["inbox"],
        "A": ["a/index", "a/inbox", "a/todo"],
        "B": ["b/todo"],
        "B / Deep / Er": [RELEASE],
    }
    assert reading.notes[RELEASE].title == "News"
    assert reading.notes[RELEASE].tags == ("one", "two")
    assert reading.base.notebook.index.title == "Start"


def test_many_folders_make_few_lists_and_lose_no_note(repo, read):
    repo.write(
        {f"{n % 3}/{n}/x/note.md": "# T" for n in range(60)} | {f"top{n}/note.md": "# T" for n in range(20)}
    )
    groups = read(format="notes").groups
    assert len(groups) == 12
    assert sum(map(len, groups.values())) == 80
    assert [len(groups[name]) for name in "012"] == [20] * 3


def test_packages_and_a_built_site_are_not_notes(repo, read):
    repo.write(dict.fromkeys(["a.md", "node_modules/x/README.md", "out/rebasely.json", "out/kb/a.md"], "# T"))
    assert list(read(format="notes").notes) == ["a"]


@pytest.mark.parametrize(
    ("format", "path"),
    [("notes", "a.md"), ("adr", "adr/1-a.md"), ("mage", "mage/notes/a.md"), ("based", ".wiki/pages/a.md")],
)
class TestEveryFormat:
    @pytest.mark.parametrize(
        "header",
        [
            "title: [a, b]\nstatus: {a: b}\ntags: {a: b}\naliases: [[a]]\ntype: [a]\nsources: {a: b}",
            "last_reviewed: soon\nid: Other\nowner: []\ncomponent: none\ndescribes: {a: b}",
            "date: {{date}}",
            "key:value",
        ],
    )
    def test_odd_frontmatter_is_no_error(self, repo, read, format, path, header):
        reading = read(repo.write({path: f"---\n{header}\n---\n# Kept\n"}).root, format=format)
        assert [note.title for note in reading.base.notes] == ["Kept"]
        assert {(each.severity, each.rule) for each in reading.findings} <= {
            ("warning", "frontmatter"),
            ("info", "stub"),
            ("info", "orphan"),
            ("info", "unknown-status"),
        }

    @pytest.mark.parametrize("content", [b"# Caf\xe9\n", b"---\ntags: [a\n---\n# A\n"])
    def test_an_unreadable_file_is_one_error_and_still_a_note(self, repo, read, format, path, content):
        reading = read(repo.write({path: content}).root, format=format)
        assert [(each.severity, each.rule) for each in reading.findings if each.severity != "info"] == [
            ("error", "unreadable")
        ]
        assert [note.path for note in reading.base.notes] == [path]

    def test_a_line_range_past_the_end_is_reported(self, repo, read, format, path):
        code = "../" * path.count("/") + "src/a.py"
        repo.write({path: f"# A\n\n[in]({code}#L1-L2)\n[out]({code}#L2-L3)\n", "src/a.py": "1\n2\n"})
        reading = read(format=format)
        assert reading.problems == [f"{path}:4: warning[missing-file]"]
        assert (
            reading.only("missing-file").message
            == "`#L2-L3` lies past the end of src/a.py, whose last line is 2"
        )


def test_a_line_range_past_the_end_is_reported_in_rebasely(repo, read):
    repo.note("a", "[out](/src/a.py#L3)").write({"src/a.py": "1\n2\n"})
    assert "`#L3` lies past the end" in read().only("missing-file").message


def test_docs_dir_itself_can_be_the_notes(repo):
    repo.write(
        VAULT | {"wiki/a.md": "# Beside its folder\n\n![chart](b/chart.png)", "wiki/b/bad.md": b"\xe9"}
    )
    repo.configure({"format": "notes", "root": "wiki", "fail_on_error": False}, docs_dir="wiki").build(
        "--clean"
    )
    titles = {"kb/": "Start", "kb/a/": "Beside its folder", "kb/a/overview/": "About a", "kb/b/bad/": "bad"}
    assert {url: text_of(repo.page(url).h1).rstrip("¶") for url in titles} == titles
    assert not (repo.site / "inbox").exists()


@pytest.mark.parametrize(
    ("options", "path"),
    [
        ({"format": "notes", "root": "wiki"}, "wiki/a.md"),
        ({"format": "adr", "root": "docs/adr"}, "docs/adr/1-a.md"),
        ({"format": "mage"}, "mage/notes/a.md"),
        ({"format": "based"}, ".wiki/pages/a.md"),
    ],
)
def test_a_reader_gives_the_same_notes_for_a_revision(repo, options, path):
    commit = repo.write({path: "# Before\n"}).commit()
    repo.write({path: "# After\n"})
    (located,) = locate_bases(parse_options(options, repo.root))
    work = WorkTree(located.root)
    with work.git.reader() as read_object:
        base = read_base(RevisionTree(work.git, read_object, commit, work), located, ".", BuildCache())
    assert [(located.root / note.path, note.title) for note in base.notes] == [(repo.root / path, "Before")]
