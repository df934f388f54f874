"""A review clears what its author saw and no more, however the branch is brought in."""

import random

import pytest

from helpers import Repo
from mkdocs_rebasely._edit.review import _review_text

WAYS = ["merge", "squash", "rebase"]
VERSION_1 = "version: 1\nreviewer: A\ndate: 2026-01-15\nnonce: {}\n"
# The review of a change to `f1`. Its commit is lost, so only its fingerprints tell what was seen.
VERSION_2 = """
version: 2
reviewer: Test
date: 2026-12-31
commit: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
nonce: fc02c14b540f32f407d359086f7b14f7d3352a34e6abf4aefb8519ae1084dafcd2e1a9c147eed1857c3518d6c1f3847db157eefd9e2252323862be6ba0d59f02fe18df7ccc36abd4d24b4b19a1de8aea4531618d67953a9312b9e897
files: |
  8f13a8109b67 055686984dfc 195af13be4f5 a2c94ae77da1 9d0997ad5cc1
  8f13a8109b67 57f530685272 74a22e3c7a69 fc071e725c9c d7d86ded6d05
"""


def function(name, value):
    return f"def {name}():\n    step()\n    return {value}\n\n\n"


@pytest.fixture
def repo(repo):
    code = "".join(function(f"f{number}", number) for number in range(40))
    repo.note("api", "See `f0`.", type="concept", describes=["src/**"])
    repo.write({"src/a.py": code, "src/b.py": code.replace("step", "walk")}).commit("Start")
    return repo


def change(repo, number, path="src/a.py"):
    text = (repo.root / path).read_text()
    start = f"def f{number}():\n    "
    return repo.write({path: text.replace(start, f"{start}check({number} + 1)\n    ")})


def review(repo, text=None):
    """Does what `review --ok` does, without a process of its own."""
    base = repo.knowledge().bases[0]
    text = text or _review_text(base, base.notes[0])
    earlier = {review.path: None for review in base.history.reviews.get(base.notes[0].path, ())}
    return repo.write(earlier | {f".rebasely-reviews/api/{abs(hash(text))}.yaml": text})


def against(repo, stale_on="any", **options):
    """The subjects of the commits against the note, or else its state."""
    (freshness,) = repo.knowledge(stale_on=stale_on, **options).bases[0].history.freshness.values()
    return sorted(change.commit.subject for change in freshness.changes) or freshness.state


def bring_in(repo, branch, way):
    if way == "rebase":
        repo.git("rebase", "main", branch)
    repo.git("checkout", "main")
    repo.git(
        "merge", "--no-edit", {"merge": "--no-ff", "squash": "--squash", "rebase": "--ff-only"}[way], branch
    )
    if way == "squash":
        repo.commit(branch)
    repo.git("branch", "-D", branch)


def as_cloned(repo):
    """A clone has none of the commits and files that a squash or a rebase left behind."""
    repo.git("clone", repo.root.as_uri(), "../clone")
    return Repo(repo.root.parent / "clone", git=False)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("path", ["src/a.py", "src/b.py"])
def test_code_that_reached_main_meanwhile_is_not_cleared(repo, way, path):
    repo.git("checkout", "-b", "side")
    change(repo, 1).commit("seen")
    review(repo).commit()
    repo.git("checkout", "main")
    change(repo, 9, path).commit("unseen")
    bring_in(repo, "side", way)
    assert against(as_cloned(repo)) == ["unseen"]


@pytest.mark.parametrize("seed", range(6))
def test_green_pull_requests_to_the_same_files_leave_main_green(repo, seed):
    chance = random.Random(seed)
    numbers = chance.sample(range(40), 40)
    review(change(repo, numbers.pop())).commit()
    waiting = []
    for branch in "abcd":
        repo.git("checkout", "-b", branch, "main")
        for _ in range(chance.randint(0, 2)):
            change(repo, numbers.pop(), chance.choice(["src/a.py", "src/b.py"])).commit()
        review(change(repo, numbers.pop())).commit()
        waiting.append(branch)
        while waiting and (branch == "d" or chance.random() < 0.3):
            bring_in(repo, waiting.pop(chance.randrange(len(waiting))), chance.choice(WAYS))
            assert against(repo) == "fresh"
    clone = as_cloned(repo)
    assert against(clone) == "fresh"
    change(clone, numbers.pop()).commit("later")
    assert against(clone) == ["later"]


@pytest.mark.parametrize(
    ("describes", "stale_on", "old", "new", "expected"),
    [
        ("src", "significant", "def f7", "# Why.\ndef f7", "fresh"),
        ("src", "significant", "f7():\n    step", "f7():\n    stride", "fresh"),
        ("src", "significant", "return 7", "return 70", ["side"]),
        ("src", "significant", "def f0()", "def f0(late)", ["side"]),
        ("src", "significant", "step()", "step(late)", ["side"]),
        ("src", "significant", "check(0 + 1)\n", "check(0+1)  # Why.\n", "fresh"),
        ("src", "significant", "f7():\n    step()", "f7():\n    step", ["side"]),
        ("src", "significant", "def f0():\n    check(0 + 1)", "def f0():\n    check(1 + 0)", ["side"]),
        ("src", "significant", "step()\n    return 0", "step()\n    raise 0", ["side"]),
        ("src", "code", "f7():\n    step", "f7():\n    stride", ["side"]),
        ("src", "any", "def f7", "# Why.\ndef f7", ["side"]),
        ("src/a.py#f0", "any", "return 7", "return 70", "fresh"),
        ("src/a.py#f0", "any", "return 0", "return 70", ["side"]),
    ],
)
def test_a_squash_keeps_the_verdict_on_a_change_after_the_review(
    repo, describes, stale_on, old, new, expected
):
    repo.note("api", "See `f0`.", type="concept", describes=[describes]).commit()
    repo.git("checkout", "-b", "side")
    change(repo, 0).commit()
    review(repo).commit()
    repo.write({"src/a.py": (repo.root / "src/a.py").read_text().replace(old, new)}).commit("side")
    assert against(repo, stale_on) == expected
    bring_in(repo, "side", "squash")
    assert against(as_cloned(repo), stale_on) == expected


@pytest.mark.parametrize(("new", "expected"), [("stride()", "fresh"), ("step", ["side"])])
def test_only_the_unseen_part_of_a_squash_is_weighed_among_other_changes(repo, new, expected):
    repo.git("checkout", "-b", "side")
    review(change(change(repo, 0), 30)).commit()
    text = (repo.root / "src/a.py").read_text()
    repo.write({"src/a.py": text.replace("f7():\n    step()", f"f7():\n    {new}")}).commit()
    repo.git("checkout", "main")
    review(change(repo, 20)).commit()
    bring_in(repo, "side", "squash")
    clone = as_cloned(repo)
    assert against(clone, "significant") == expected
    (freshness,) = clone.knowledge().bases[0].history.freshness.values()
    assert [line.after.strip() for file in freshness.files for line in file.lines] == [new]


def test_paragraphs_that_swap_places_after_a_review_are_not_cleared(repo):
    review(repo.write({"src/run.sh": "start\n\nauthorize\n\nwrite\n\nend\n"}))
    repo.write({"src/run.sh": "start\n\nwrite\n\nauthorize\n\nend\n"}).commit("swapped")
    assert against(repo, "significant") == ["swapped"]


@pytest.mark.parametrize("order", [["."], ["src", "."], [".rebasely-reviews", "."]])
def test_uncommitted_code_and_its_review_may_be_committed_in_any_order(repo, order):
    review(change(repo, 1).write({"src/new.py": "x = 1\n", "src/b.py": None, "src/c.bin": b"\0"}))
    for path in order:
        repo.git("add", "--all", path)
        repo.git("commit", "--message", path)
    assert against(repo) == "fresh"
    repo.git("checkout", f"HEAD~{len(order)}", "src/a.py")
    repo.commit("back")
    assert against(repo) == ["back"]


def test_a_change_after_the_review_is_not_cleared_by_sharing_its_commit(repo):
    change(review(change(repo, 1)), 0)
    assert repo.cli("check", "--uncommitted").code == 1
    repo.commit("both")
    assert against(repo, "significant") == ["both"]


def test_a_review_holds_where_another_branch_moved_the_file(repo):
    repo.git("checkout", "-b", "side")
    review(change(repo, 1)).commit()
    repo.git("checkout", "main")
    repo.git("mv", "src/a.py", "src/moved.py")
    review(repo).commit()
    bring_in(repo, "side", "squash")
    assert against(as_cloned(repo)) == "fresh"


@pytest.mark.parametrize("texts", [[None, None], [VERSION_1.format("a" * 99), VERSION_1.format("b" * 99)]])
def test_a_reverted_review_clears_nothing(repo, texts):
    for number, text in enumerate(texts):
        change(repo, number).commit(f"change {number}")
        review(repo, text).commit()
    assert against(repo) == "fresh"
    repo.git("revert", "--no-commit", "HEAD")
    assert against(repo) == ["change 1"]
    repo.commit()
    assert against(repo) == ["change 1"]


@pytest.mark.parametrize("clear", [review, lambda repo: repo.note("api", type="concept", describes=["src"])])
def test_a_branch_answers_for_taking_back_a_review_or_an_edit(repo, clear):
    change(repo, 1).commit()
    clear(repo).commit()
    repo.git("checkout", "-b", "side")
    repo.git("revert", "--no-commit", "HEAD")
    for _ in range(2):
        assert [finding.severity for finding in repo.findings("stale", stale_since="main")] == ["warning"]
        repo.commit()


def test_a_shallow_clone_is_fresh_only_if_it_has_what_the_reviewer_saw(repo):
    change(repo, 1).commit()
    change(repo, 2).commit()
    review(repo).commit()
    for depth, state in ((1, "unknown"), (2, "fresh")):
        repo.git("clone", f"--depth={depth}", repo.root.as_uri(), f"../{depth}")
        assert against(Repo(repo.root.parent / str(depth), git=False)) == state


def test_a_review_with_damaged_files_is_a_finding_and_clears_nothing(repo):
    change(repo, 1).commit()
    (path,) = review(repo).root.glob(".rebasely-reviews/api/*")
    path.write_text(path.read_text() + "  nonsense\n")
    assert [finding.rule for finding in repo.findings("stale", "unreadable")] == ["unreadable", "stale"]


def test_a_stored_review_of_version_2_is_still_understood(repo):
    change(repo, 9).commit("unseen")
    review(change(repo, 1), VERSION_2).commit()
    assert against(repo) == ["unseen"]
