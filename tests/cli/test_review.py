"""The `review` command and `check --base`, through branches as teams use them."""

import json
from datetime import date

import pytest

from helpers import text_of

CODE = "export const retryLimit = 5;\n"


@pytest.fixture
def repo(repo):
    repo.note("api", "It stops at `retryLimit`. See [[web]].", type="concept", describes=["src/**"])
    repo.note("web", "See [[api]].", type="concept", describes=["web/**"])
    repo.configure({"stale_on": "significant"}, repo_url="https://github.com/example/shop")
    repo.write({"src/a.ts": CODE, "src/b.ts": "export const b = 1;\n", "web/a.ts": "go(1);\n"}).commit(
        "Start"
    )
    return repo


def change(repo, path="src/a.ts"):
    return repo.write({path: (repo.root / path).read_text() + "more(retryLimit);\n"})


def approve(repo, name="api"):
    result = repo.cli("review", name, "--ok")
    assert result.code == 0, result.output
    return repo


def reviews(repo):
    return sorted((repo.root / ".rebasely-reviews/api").glob("*"))


def stale(repo, **options):
    return {each.subject: each.severity for each in repo.findings("stale", stale_on="significant", **options)}


def test_the_list_has_the_most_changed_first(repo):
    assert repo.cli("review").stdout == "No note is stale.\n"
    change(repo).write({"web/a.ts": "stop(2, 3, 4, 5, 6);\n"}).commit()
    assert [line.split()[0] for line in repo.cli("review").stdout.splitlines()] == ["web", "api", "See"]


def test_the_list_gives_no_all_clear_in_a_shallow_clone(repo):
    change(repo).commit()
    repo.git("clone", "--depth=1", repo.root.as_uri(), "../shallow")
    result = repo.cli("review", cwd="../shallow")
    assert result.stdout.startswith("Whether these are stale is unknown: api, web.")
    assert "shallow clone" in result.stderr


def test_it_shows_the_net_diff_of_the_described_code(repo):
    repo.write({"src/a.ts": CODE.replace("5", "6"), "web/a.ts": "elsewhere();\n"}).commit("Six")
    repo.write({"src/a.ts": CODE.replace("5", "7"), "src/a.test.ts": "test();\n"}).commit("Seven")
    shown = repo.cli("review", "api").stdout
    assert "-export const retryLimit = 5;\n+export const retryLimit = 7;\n" in shown
    assert "Six" in shown and "Seven" in shown and "elsewhere" not in shown
    assert "names from the note: retryLimit" in shown and "Minor (tests): src/a.test.ts" in shown
    (note,) = json.loads(repo.cli("review", "api", "--format", "json").stdout)["notes"]
    assert (note["state"], note["touched_names"]) == ("stale", ["retryLimit"])
    assert [(each["path"], each["minor_because"]) for each in note["files"]] == [
        ("src/a.ts", None),
        ("src/a.test.ts", "tests"),
    ]
    assert note["files"][0]["diff"] in shown


def test_code_in_a_diff_is_no_command_to_a_terminal_or_a_runner(repo):
    repo.write({"src/a.ts": "a('\x1b[2J');\nb('##[error]x');\n"}).commit()
    shown = repo.cli("review", "api").stdout
    assert "b('" in shown and "\x1b" not in shown and "##[" not in shown


def test_a_review_holds_twice_in_a_day_and_replaces_the_last(repo):
    for _ in range(2):
        change(repo).commit(day=date.today())
        assert repo.cli("check").code == 1
        assert approve(repo).cli("check").code == 0
        repo.commit(day=date.today())
        assert stale(repo) == {} and len(reviews(repo)) == 1


@pytest.mark.parametrize("way", ["merge", "squash", "rebase"])
def test_two_reviewed_branches_leave_main_fresh_and_never_conflict(repo, way):
    approve(repo).commit("An earlier review")
    for branch, path in (("one", "src/a.ts"), ("two", "src/b.ts")):
        repo.git("checkout", "-b", branch, "main")
        change(repo, path).commit()
        approve(repo).commit()
    for branch in ("one", "two"):
        if way == "rebase":
            repo.git("rebase", "main", branch)
        repo.git("checkout", "main")
        repo.git("merge", {"merge": "--no-ff", "squash": "--squash", "rebase": "--ff-only"}[way], branch)
        repo.commit()
        assert stale(repo) == {}
    assert len(reviews(repo)) == 2
    change(repo).commit()
    assert stale(repo) == {"api": "warning"}
    assert len(reviews(approve(repo))) == 1


def test_a_review_does_not_cover_code_from_another_branch(repo):
    repo.git("checkout", "-b", "side")
    approve(repo).commit()
    repo.git("checkout", "main")
    change(repo).commit()
    repo.git("merge", "--no-edit", "side")
    assert stale(repo) == {"api": "warning"}


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[",
        "- a",
        "version: 2\nreviewer: A\ndate: 2026-01-01",
        "version: 1\ndate: 2026-01-01",
        "version: 1\nreviewer: A\ndate: soon",
    ],
)
def test_a_malformed_review_is_a_finding_and_clears_nothing(repo, content):
    change(repo).commit()
    repo.write({".rebasely-reviews/api/x.yaml": content}).commit()
    assert [(each.rule, each.subject) for each in repo.findings()] == [
        ("unreadable", "api"),
        ("stale", "api"),
    ]


def test_what_can_not_be_reviewed(repo):
    repo.note("setup").write({".gitignore": ".rebasely-reviews/web\n"})
    for arguments, words in (
        (["--ok"], "Name the notes"),
        (["apis", "--ok"], "Did you mean `api`?"),
        (["api", "setup", "--ok"], "describes no code"),
        (["web", "--ok"], "Git ignores"),
    ):
        result = repo.cli("review", *arguments)
        assert result.code == 2 and words in result.stderr
    assert not (repo.root / ".rebasely-reviews").exists()


def test_a_branch_answers_for_its_own_changes(repo):
    repo.write({"src/a.ts": "export const tries = 5;\n"}).commit("Left stale on main")
    repo.git("checkout", "-b", "side")
    repo.write({"src/a.test.ts": "test();\n"}).commit()
    strict = ("--check", "stale=error", "--check", "vanished-name=error")
    assert repo.cli("check").code == 1
    assert repo.cli("check", "--base", "main", *strict).code == 0
    assert repo.cli("kb", "check", "--base", "main").code == 0
    repo.configure({"stale_on": "significant", "stale_since": "main"}).build()
    change(repo, "web/a.ts").commit()
    assert stale(repo, stale_since="main") == {"api": "info", "web": "warning"}
    change(repo, "src/b.ts").commit()
    assert stale(repo, stale_since="main") == {"api": "warning", "web": "warning"}
    wrong = repo.cli("check", "--base", "nowhere")
    assert wrong.code == 2 and "Can't compare with `nowhere`" in wrong.stderr


def test_every_output_tells_the_same_story(repo):
    since = approve(repo).commit()
    repo.git("checkout", "-b", "side")
    latest = change(repo).commit("Use the limit")
    repo.write({"src/a.test.ts": "test();\n", "web/a.ts": "go( 1 );\n"}).commit("Tidy")
    reviewed = f"{date.today()} by Test"

    rows = {line.split()[0]: " ".join(line.split()) for line in repo.cli("kb", "list").stdout.splitlines()}
    assert f"stale 1 file {reviewed}" in rows["api"] and "fresh 1 file -" in rows["web"]
    told = repo.cli("diff", "--base", "main").stdout
    assert f"(stale; minor: src/a.test.ts, tests; reviewed on {reviewed})" in told
    assert "web: web/a.ts (minor: web/a.ts, layout or comments)" in told
    listed = json.loads(repo.cli("kb", "list", "--format", "json").stdout)["notes"][0]
    compared = json.loads(repo.cli("diff", "--base", "main", "--format", "json").stdout)
    story = {
        "state": "stale",
        "reviewed": str(date.today()),
        "reviewed_by": "Test",
        "minor_changes": [{"path": "src/a.test.ts", "reason": "tests"}],
    }
    assert (
        story.items() <= listed.items()
        and story.items() <= compared["bases"][0]["untouched_concepts"][0].items()
    )

    repo.build("--quiet")
    page, health = repo.page("kb/concepts/api/"), repo.page("kb/health/")
    assert page.find("a", string="See the diff")["href"].endswith(f"/compare/{since}...{latest}")
    for words in (text_of(page), text_of(health)):
        assert "mkdocs-rebasely review api" in words and "Use the limit" in words and "Tidy" not in words
        assert "src/a.test.ts (tests)" in words and "by Test" in words
    assert "web/a.ts (layout or comments)" in text_of(health)


def test_diff_passes_over_a_file_whose_described_symbol_is_unchanged(repo):
    repo.note("api", type="concept", describes=["src/a.ts#retryLimit"]).commit()
    assert "api:" not in change(repo).cli("diff", "--base", "main").stdout
    assert "api: src/a.ts" in repo.write({"src/a.ts": "export {};\n"}).cli("diff", "--base", "main").stdout


def test_housekeeping_notices_are_counted_and_not_listed(repo):
    repo.note("lonely")
    counted = repo.cli("check").stdout
    assert "lonely" not in counted and "1 orphan. To list them: mkdocs-rebasely check --check" in counted
    assert "lonely.md:1: info[orphan]" in repo.cli("check", "--check", "orphan=info").stdout
    assert [each["rule"] for each in json.loads(repo.cli("check", "--format=json").stdout)["findings"]] == [
        "orphan"
    ]


@pytest.mark.parametrize("describes", ["src/a.py#limti", "src/broken.py#limit"])
def test_the_summary_is_no_all_clear_while_a_state_is_unknown(repo, describes):
    repo.note("api", type="concept", describes=[describes]).configure()
    repo.write({"src/a.py": "limit = 1\n", "src/broken.py": "def (:\n"}).commit()
    result = repo.cli("check")
    assert result.code == 0
    assert result.stdout.endswith("The staleness of 1 note could not be checked.\n")
