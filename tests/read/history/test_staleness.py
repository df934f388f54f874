import shutil
from datetime import date

import pytest

from helpers import Repo
from mkdocs_rebasely._check import staleness
from mkdocs_rebasely._model.base import Base
from mkdocs_rebasely._model.body import Body
from mkdocs_rebasely._model.files import FileSet
from mkdocs_rebasely._model.format import FormatRules
from mkdocs_rebasely._model.knowledge import Knowledge
from mkdocs_rebasely._model.notes import Note, Notebook
from mkdocs_rebasely._repo.cache import BuildCache

NOTE = ".rebasely/kb/concepts/api.md"
OLD_NOTE = ".duragit/kb/concepts/api.md"


def lines(**changed):
    return "".join(f"{changed.get(name, name)}\n" for name in "abcdefghij")


@pytest.fixture
def repo(repo):
    repo.write({NOTE: lines(), "src/a.ts": lines()}).commit("start")
    return repo


@pytest.fixture
def verdict(repo, history_of):
    """The subjects of the commits against the note, or else its state."""

    def read(root=repo.root, path=NOTE, **keywords):
        history = history_of(root, path, **keywords)
        freshness = history.freshness[path]
        assert len(history.findings) == (freshness.state == "unknown")
        return sorted(each.commit.subject for each in freshness.changes) or freshness.state

    return read


def fork(repo, ours, theirs):
    """Leaves main ready to merge `side`."""
    repo.git("checkout", "-b", "side")
    repo.write(theirs).commit("theirs")
    repo.git("checkout", "main")
    repo.write(ours).commit("ours")


def clone(repo, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", *options, repo.root.as_uri(), "../clone")
    return Repo(repo.root.parent / "clone", git=False)


def test_stale_until_edited(repo, verdict, history_of):
    repo.write({"other.ts": "x"}).commit("elsewhere")
    assert verdict() == "fresh"
    repo.write({"src/a.ts": "x"})
    assert verdict() == "fresh"
    repo.commit("code")
    assert verdict() == ["code"]
    repo.write({NOTE: "edited"})
    assert verdict() == "fresh"
    assert history_of(repo.root, NOTE).last_edits == {}
    sha = repo.write({"src/a.ts": "y"}).commit("both")
    assert verdict() == "fresh"
    assert history_of(repo.root, NOTE, describes=()).last_edits[NOTE].sha == sha


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_counts_though_git_is_told_to_overlook_it(repo, verdict, mark):
    repo.write({"src/a.ts": "x"}).commit("code")
    repo.git("update-index", mark, NOTE)
    assert verdict() == ["code"]
    repo.write({NOTE: "edited"})
    assert verdict() == "fresh"


def test_a_new_note_is_fresh_even_as_a_copy(repo, verdict):
    repo.write({"src/a.ts": "x"}).commit("code")
    repo.write({"copy.md": lines()})
    assert verdict(path="copy.md") == "fresh"
    repo.commit()
    assert verdict(path="copy.md") == "fresh"


def test_reviewed_and_skewed_clocks(repo, verdict):
    repo.write({"src/a.ts": "x"}).commit("ahead", day="2026-03-01")
    repo.write({"src/a.ts": "y"}).commit("behind", day="2020-01-01")
    assert verdict() == ["ahead", "behind"]
    assert verdict(reviewed=date(2026, 3, 1)) == ["ahead"]
    assert verdict(reviewed=date(2026, 3, 2)) == "fresh"


def test_deleted_moved_and_excluded_code(repo, history_of):
    repo.write({"src/größe 概要.ts": "x", "src/gen/out.ts": "y"}).commit()
    repo.write({"src/größe 概要.ts": None}).commit()
    repo.write({"src/gen/out.ts": "z"}).commit()
    repo.git("mv", "src/a.ts", "a.ts")
    repo.commit()
    changes = history_of(repo.root, NOTE, describes=["src", "!src/gen"]).freshness[NOTE].changes
    assert [each.paths for each in changes] == [("src/a.ts",), *[("src/größe 概要.ts",)] * 2]


@pytest.mark.parametrize("edit", [False, True])
def test_moving_is_no_edit(repo, verdict, edit):
    repo.git("mv", ".rebasely", ".duragit")
    repo.commit()
    repo.write({"src/a.ts": "x"}).commit("code")
    (repo.root / ".duragit").rename(repo.root / ".rebasely")
    if edit:
        repo.write({NOTE: lines(a="edited")})
    expected = "fresh" if edit else ["code"]
    assert verdict() == expected
    repo.git("add", "--all")
    assert verdict() == expected
    repo.commit()
    assert verdict() == expected


def test_line_ends_modes_and_checkout_encodings_are_no_edit(repo, verdict):
    repo.write({"src/a.ts": "x"}).commit("code")
    (repo.root / NOTE).chmod(0o755)
    assert verdict() == ["code"]
    repo.commit("mode")
    repo.write({NOTE: lines().replace("\n", "\r\n").encode()})
    assert verdict() == ["code"]
    repo.write({".gitattributes": "*.md working-tree-encoding=UTF-16\n", NOTE: lines().encode("utf-16")})
    assert verdict() == ["code"]


@pytest.mark.parametrize("setting", ["true", "input", "false"])
def test_resaving_a_note_without_its_windows_line_ends_is_no_edit(repo, verdict, setting):
    repo.write({NOTE: b"one\r\ntwo\r\n"}).commit()
    repo.write({"src/a.ts": "x"}).commit("code")
    repo.git("config", "core.autocrlf", setting)
    for content in (b"one\r\ntwo\r\n", b"one\ntwo\n"):
        repo.write({NOTE: content})
        assert verdict() == ["code"]
    repo.write({NOTE: b"one\nthree\n"})
    assert verdict() == "fresh"


@pytest.mark.parametrize("setting", ["true", "input", "false"])
def test_moving_a_note_with_windows_line_ends_is_no_edit(repo, verdict, setting):
    repo.write({NOTE: b"one\r\ntwo\r\n"}).commit()
    repo.write({"src/a.ts": "x"}).commit("code")
    repo.git("config", "core.autocrlf", setting)
    (repo.root / NOTE).rename(repo.root / "moved.md")
    assert verdict(path="moved.md") == ["code"]


@pytest.mark.parametrize(
    ("ours", "theirs", "in_merge", "expected"),
    [
        ({NOTE: "new"}, {"src/b.ts": "x"}, {}, ["theirs"]),
        ({"x": "x"}, {NOTE: "new", "src/b.ts": "x"}, {}, "fresh"),
        ({"x": "x"}, {"y": "y"}, {"src/a.ts": "x"}, ["merge"]),
        ({"x": "x"}, {"y": "y"}, {"src/a.ts": None}, ["merge"]),
        ({"src/a.ts": lines(a=1)}, {"src/a.ts": lines(c=2)}, {}, ["ours", "theirs"]),
        (
            {"src/a.ts": lines(a=1)},
            {"src/a.ts": lines(c=2)},
            {"src/a.ts": lines(a=1, c=2).replace("h\n", "")},
            ["merge", "ours", "theirs"],
        ),
        ({NOTE: lines(a=1), "src/b.ts": "x"}, {NOTE: lines(j=2), "src/c.ts": "x"}, {}, "fresh"),
        ({"src/b.ts": "x"}, {"src/c.ts": "x"}, {NOTE: "new"}, "fresh"),
        ({"x": "x"}, {NOTE: "thrown away", "src/b.ts": "x"}, {NOTE: lines()}, ["theirs"]),
    ],
)
def test_a_merge_counts_only_for_its_own_work(repo, verdict, ours, theirs, in_merge, expected):
    fork(repo, ours, theirs)
    repo.git("merge", "--no-commit", "side")
    repo.write(in_merge).commit("merge")
    assert verdict() == expected


@pytest.mark.parametrize("attributes", ["", "* -diff", "* binary merge=text", "* diff=drop"])
@pytest.mark.parametrize("text", [lines(a=1, j=2), lines(a=1, j=2, d="e", e="d")], ids=["clean", "reordered"])
def test_no_attribute_changes_what_a_merge_did(repo, verdict, attributes, text):
    fork(repo, {"src/a.ts": lines(a=1)}, {"src/a.ts": lines(j=2)})
    repo.git("merge", "--no-commit", "side")
    repo.write({"src/a.ts": text}).commit("merge")
    repo.git("config", "diff.drop.textconv", "true")
    repo.write({".git/info/attributes": attributes})
    assert ("merge" in verdict()) == (text != lines(a=1, j=2))


@pytest.mark.parametrize("is_code_on_main", [False, True])
def test_a_commit_is_dated_by_the_merge_that_brought_it_to_the_note(repo, verdict, is_code_on_main):
    code, edit = {"src/a.ts": "x"}, {NOTE: "new"}
    fork(repo, *((code, edit) if is_code_on_main else (edit, code)))
    repo.git("merge", "--no-commit", "side")
    repo.commit("merge", day="2026-03-01")
    assert verdict(reviewed=date(2026, 2, 1)) == ["ours" if is_code_on_main else "theirs"]
    assert verdict(reviewed=date(2026, 3, 2)) == "fresh"


def test_a_reverted_edit_clears_nothing(repo, verdict):
    repo.write({"src/a.ts": "x"}).commit("code")
    repo.write({NOTE: "new"}).commit()
    repo.git("revert", "--no-commit", "HEAD")
    assert verdict() == ["code"]
    repo.commit()
    assert verdict() == ["code"]
    assert verdict(clone(repo, "--depth=3").root) == "unknown"


@pytest.mark.parametrize("was_stale", [False, True])
def test_reverting_a_change_with_its_edit_puts_the_verdict_back(repo, verdict, was_stale):
    repo.write({"src/a.ts" if was_stale else "other": "x"}).commit("code")
    before = verdict()
    repo.write({"src/a.ts": "y", "src/b.ts": "y"}).commit()
    repo.write({NOTE: "new"}).commit()
    repo.git("revert", "--no-commit", "HEAD~2..")
    repo.commit()
    assert verdict() == before == (["code"] if was_stale else "fresh")


@pytest.mark.parametrize("was_stale", [False, True])
def test_renormalizing_changes_no_verdict(repo, verdict, was_stale):
    repo.write({NOTE: b"one\r\n", "src/b.ts": b"two\r\n"}).commit()
    repo.write({"src/a.ts" if was_stale else "other": "x"}).commit("code")
    repo.write({".gitattributes": "* text=auto\n"}).git("add", "--renormalize", ".")
    repo.commit()
    assert {NOTE, "src/b.ts"} < set(repo.git("show", "--name-only").split())
    assert verdict() == (["code"] if was_stale else "fresh")


def test_the_diff_spans_both_of_two_merged_branches(repo, history_of):
    start = repo.git("rev-parse", "HEAD")
    fork(repo, {"src/a.ts": "x"}, {"src/b.ts": "x"})
    repo.git("merge", "--no-commit", "side")
    merge = repo.commit()
    repo.commit("later")
    freshness = history_of(repo.root, NOTE).freshness[NOTE]
    assert (freshness.since, freshness.until) == (start, merge)


def test_only_the_commits_to_a_described_symbol_count(repo, verdict):
    code = "def named():\n    return {}\n\n\ndef other():\n    return {}\n"
    repo.write({"a.py": code.format(0, 0), NOTE: "new"}).commit()
    for number in range(1, 8):
        repo.write({"a.py": code.format(int(number > 1), number)}).commit(f"change {number}")
    assert verdict(describes=["a.py#named"]) == ["change 2"]


def test_a_lost_commit_is_named(repo, history_of):
    lost = repo.write({"src/a.ts": "x"}).commit()
    repo.commit()
    (repo.root / ".git/objects" / lost[:2] / lost[2:]).unlink()
    history = history_of(repo.root, NOTE)
    (notice,) = history.findings
    assert history.freshness[NOTE].state == "unknown" and lost in notice.message and "is lost" in notice.hint


def test_merging_two_edits_of_a_note_is_no_third(repo, verdict):
    fork(repo, {NOTE: lines(a=1)}, {NOTE: lines(j=2)})
    repo.write({"src/a.ts": "x"}).commit("code")
    repo.git("merge", "side")
    assert verdict() == ["code"]


def test_merging_an_edit_into_a_moved_note(repo, verdict):
    fork(repo, {NOTE: None, OLD_NOTE: lines()}, {NOTE: lines(j=2), "src/b.ts": "x"})
    repo.write({"src/a.ts": "x"}).commit("code")
    repo.git("merge", "side")
    assert verdict(path=OLD_NOTE) == ["code"]


def test_a_squash_and_a_rebase_put_the_edit_last(repo, verdict):
    fork(repo, {"src/a.ts": "x"}, {NOTE: "new"})
    repo.git("checkout", "-b", "squashed")
    repo.git("merge", "--squash", "side")
    repo.commit()
    assert verdict() == "fresh"
    repo.git("rebase", "main", "side")
    assert verdict() == "fresh"


def test_a_worktree_and_a_root_below_the_top(repo, verdict):
    repo.write({"app/note.md": "x", "app/src/a.ts": "x"}).commit("app")
    repo.write({"src/a.ts": "x"}).commit("outside")
    repo.write({"app/src/a.ts": "y"}).commit("inside")
    repo.git("worktree", "add", "../linked")
    for top in (repo.root, repo.root.parent / "linked"):
        assert verdict(top / "app", "note.md", describes=["**/*.ts"]) == ["inside"]
        assert verdict(top / "app", f"../{NOTE}") == ["app", "inside"]


def test_a_linked_note_has_the_history_of_its_target(repo, verdict):
    (repo.root / "link.md").symlink_to(NOTE)
    repo.write({"src/a.ts": "x"}).commit("code")
    assert verdict(path="link.md") == ["code"]


def test_a_submodules_move_counts_and_a_note_within_it_is_unknown(repo, verdict):
    inner = Repo(repo.root / "lib").write({"a.ts": "x", "note.md": "x"})
    inner.commit()
    repo.write({NOTE: "new"}).commit()
    inner.write({"a.ts": "y"}).commit()
    repo.commit("bump")
    assert verdict(describes=["lib/*.ts"]) == ["bump"]
    assert verdict(path="lib/note.md") == "unknown"


def test_settings_change_nothing(repo, verdict, monkeypatch):
    repo.write({"src/é.ts": "x", "HEAD": "x"}).commit("é")
    settings = """
        [log]
        showSignature = true
        showRoot = false
        follow = true
        [diff]
        renames = copies
        relative = true
        noprefix = true
        [color]
        ui = always
        [core]
        quotepath = true
        abbrev = 4
        [i18n]
        logOutputEncoding = UTF-16
        [format]
        pretty = oneline
    """
    with (repo.root / ".git/config").open("a") as config:
        config.write(settings)
    repo.git("replace", "--graft", "HEAD")
    repo.write({".git/info/grafts": repo.git("rev-parse", "HEAD")})
    monkeypatch.setenv("GIT_ICASE_PATHSPECS", "1")
    assert verdict() == ["é"]


def test_a_repository_may_use_sha256(tmp_path, verdict):
    repo = Repo(tmp_path / "other", git=False)
    repo.git("init", "--object-format=sha256")
    repo.write({NOTE: "x"}).commit()
    repo.write({"src/a.ts": "x"}).commit("code")
    assert verdict(repo.root) == ["code"]


@pytest.mark.parametrize(
    ("depth", "describes", "expected"),
    [(1, "src", "unknown"), (2, "src", ["code"]), (2, "lib", "unknown"), (3, "lib", "fresh")],
)
def test_shallow_clone(repo, verdict, depth, describes, expected):
    repo.commit()
    repo.write({"src/a.ts": "x"}).commit("code")
    assert verdict(clone(repo, f"--depth={depth}").root, describes=[describes]) == expected


def test_one_notice_until_the_clone_is_deepened(repo, history_of):
    repo.write({"b.md": "b"}).commit()
    shallow, cache = clone(repo, "--depth=1"), BuildCache()
    history = history_of(shallow.root, NOTE, "b.md", cache=cache)
    (notice,) = history.findings
    assert (notice.rule, history.last_edits) == ("history-unavailable", {})
    assert "2 notes" in notice.message and "fetch-depth: 0" in notice.hint
    assert history_of(shallow.root, NOTE, describes=()).findings == ()
    shallow.git("fetch", "--unshallow")
    assert history_of(shallow.root, NOTE, cache=cache).freshness[NOTE].state == "fresh"


def test_a_blobless_clone_fetches_nothing(repo, verdict):
    fork(repo, {"src/a.ts": lines(a=1)}, {"src/a.ts": lines(j=2)})
    repo.git("merge", "--no-commit", "side")
    repo.commit("merge", day="2026-02-01")
    repo.commit("clock behind")
    partial = clone(repo, "--filter=blob:none")
    objects = partial.git("count-objects", "-v")
    assert verdict(partial.root) == ["ours", "theirs"]
    assert verdict(partial.root, reviewed=date(2026, 2, 1)) == "unknown"
    assert partial.git("count-objects", "-v") == objects


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda repo, patch: patch.setenv("PATH", ""), "could not be run"),
        (lambda repo, patch: patch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"), "dubious ownership"),
        (lambda repo, patch: repo.git("checkout", "--orphan", "new"), "no commits"),
        (lambda repo, patch: shutil.rmtree(repo.root / ".git"), "not in a git repository"),
    ],
)
def test_without_history(repo, history_of, monkeypatch, fault, reason):
    fault(repo, monkeypatch)
    history = history_of(repo.root, NOTE)
    (notice,) = history.findings
    assert history.freshness[NOTE].state == "unknown"
    assert reason in notice.message


def test_git_calls_do_not_grow_and_history_is_reused(repo, history_of, git_calls):
    paths = [f"notes/{number}.md" for number in range(50)]
    repo.write({path: path for path in paths}).commit()
    cache = BuildCache()

    def calls(*paths, cache=None):
        git_calls.clear()
        history_of(repo.root, *paths, cache=cache)
        return [each for each in git_calls if each != "ls-files"]

    assert calls(NOTE) == calls(*paths, cache=cache)
    cache.start_round()
    repo.write({paths[0]: "saved", paths[1]: "saved"})
    assert calls(*paths, cache=cache) == ["rev-parse", "diff-index", "hash-object", "cat-file"]
    cache.start_round()
    repo.write({"src/a.ts": "x"}).commit()
    assert history_of(repo.root, *paths, cache=cache).freshness[paths[2]].state == "stale"


def test_the_finding_names_commits_and_files(repo, history_of):
    for number in range(12):
        sha = repo.write({f"src/{name}.ts": str(number) for name in "abcde"}).commit()
    history = history_of(repo.root, NOTE)
    assert (len(history.freshness[NOTE].changes), history.freshness[NOTE].change_count) == (10, 12)
    note = Note("api", NOTE, "concept", "", Body(), lines={"describes": 5})
    notebook = Notebook(".rebasely/kb", None, (note,), ())
    base = Base("", FormatRules("rebasely"), repo.root, FileSet([]), notebook=notebook, history=history)
    (finding,) = staleness.stale_notes(base, Knowledge(repo.root, (base,)))
    assert (finding.rule, finding.subject, finding.line) == ("stale", "api", 5)
    assert f"{sha[:7]} (2026-01-15) changed src/a.ts, src/b.ts, src/c.ts and 2 more" in finding.message
    assert "12 commits" in finding.message and finding.message.endswith("and 9 more")
    assert "`mkdocs-rebasely review api --ok`" in finding.hint
