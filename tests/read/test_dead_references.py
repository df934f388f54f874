"""Which links and paths are dead, and what `--fix` writes for them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import Repo
from mkdocs_rebasely._read.references.records import is_record
from mkdocs_rebasely._read.references.written import find_references

FORGE = "https://github.com/acme/shop"
MOVES = {
    "src/queue.py": "src/jobs/tasks.py",
    "lib/core/a.py": "packages/core/a.py",
    "lib/core/b.py": "packages/core/b.py",
    "docs/set up.md": "docs/start/first (steps).md",
    "docs/install.md": "docs/start/installing.md",
    "docs/img/map.png": "assets/map.png",
    "app/(shop)/[id]/page.tsx": "app/(shop)/[item]/view.tsx",
    "src/same.py": "src/deep/same.py",
}
DELETED = (
    "scripts/seed.py",
    "dist/app.js",
    "a/conf.yml",
    "b/conf.yml",
    "tool.toml",
    "examples/x/user.ts",
    "api/x.py",
)
# Each line, and what it is after `--fix`. None stands for a finding that has no fix.
DEAD = {
    "See `src/queue.py`.": "See `src/jobs/tasks.py`.",
    "See `src/queue.py:12` and `src/queue.py#run`.": "See `src/jobs/tasks.py:12` and `src/jobs/tasks.py#run`.",
    "Jobs are created in `src/queue.py`.": "Jobs are created in `src/jobs/tasks.py`.",
    "In prose, src/queue.py.": "In prose, src/jobs/tasks.py.",
    "Run `python ./src/queue.py --all`.": "Run `python ./src/jobs/tasks.py --all`.",
    "See `queue.py`.": "See `jobs/tasks.py`.",
    "See `lib/core/` and `lib/core/*.py`.": "See `packages/core/` and `packages/core/*.py`.",
    "See `app/(shop)/[id]/page.tsx`.": "See `app/(shop)/[item]/view.tsx`.",
    '[`src/queue.py`](../src/queue.py#L3 "Title")': '[`src/jobs/tasks.py`](../src/jobs/tasks.py#L3 "Title")',
    "It was formerly [here](/src/queue.py).": "It was formerly [here](/src/jobs/tasks.py).",
    "[a](set%20up.md) [b](<set up.md>)": "[a](start/first%20%28steps%29.md) [b](<start/first%20%28steps%29.md>)",
    "[a](./install#top)": "[a](./start/installing#top)",
    "[name]: install.md 'Title'": "[name]: start/installing.md 'Title'",
    '<img alt="é" src="img/map.png">': '<img alt="é" src="../assets/map.png">',
    "| a \\| b | ![x](img/map.png?raw=1) |": "| a \\| b | ![x](../assets/map.png?raw=1) |",
    "!!! note\n\n    See `src/queue.py`.": "!!! note\n\n    See `src/jobs/tasks.py`.",
    f"[q]({FORGE}/blob/main/src/queue.py#L1)": f"[q]({FORGE}/blob/main/src/jobs/tasks.py#L1)",
    f"At {FORGE}/tree/master/lib/core.": f"At {FORGE}/tree/master/packages/core.",
    "<https://raw.githubusercontent.com/Acme/shop/main/src/queue.py>": (
        "<https://raw.githubusercontent.com/Acme/shop/main/src/jobs/tasks.py>"
    ),
    "Run `scripts/seed.py`.": None,
    "[seed](../scripts/seed.py)": None,
}
FINE = (
    "See `src/kept.py`, `src/never.py` and [this](never.md).",
    "```sh\npython src/queue.py\n```",
    "    python src/queue.py",
    "<!-- `src/queue.py` -->",
    "<pre>\nsrc/queue.py\n</pre>",
    "Write a link as `[x](install.md)`.",
    "The build leaves `dist/app.js`.",
    "In your own project, open `src/queue.py`.",
    "Create a file named `src/queue.py`.",
    "`src/queue.py` was removed in 2.0.",
    "These were removed:\n\n- `src/queue.py`",
    "## Changelog\n\n### Spring\n\n[q](../src/queue.py)",
    "Several files were called `conf.yml`, and this is `conf.yml`.",
    "Settings go in `tool.toml`.",
    "Open `user.ts`.",
    "See `same.py`.",
    "Call `/api`, or see [the API](/api).",
    "See `$HOME/src/queue.py`, ~/src/queue.py and other/src/queue.py.",
    f"[`src/queue.py`]({FORGE}/blob/v1.0/src/queue.py) {FORGE}/blob/0123abc/src/queue.py",
    f"{FORGE}-two/blob/main/src/queue.py https://github.com/other/shop/blob/main/src/queue.py",
)


def content(path):
    return "".join(f"{path[::-1]} has line {number}\n" for number in range(5))


def move(repo, moves):
    repo.write({new: (repo.root / old).read_bytes() for old, new in moves.items()} | dict.fromkeys(moves))


def dead(repo, *patterns):
    return repo.findings("dead-reference", also_check=list(patterns or ["**"]))


@pytest.fixture(scope="module")
def rotten(tmp_path_factory):
    """A page for each line, its findings, and its text once it is fixed."""
    repo = Repo(tmp_path_factory.mktemp("rotten"))
    repo.git("remote", "add", "origin", "git@github.com:acme/shop.git")
    pages = {line: f"docs/page-{number}.md" for number, line in enumerate((*DEAD, *FINE))}
    repo.write({path: content(path) for path in (*MOVES, *DELETED, "src/kept.py")})
    repo.write({path: f"# Page\n\n{line}\n".encode() for line, path in pages.items()})
    repo.write({"src/settings.py": "open('tool.toml')\n"}).configure({"also_check": ["docs/**"]}).commit()
    move(repo, MOVES)
    repo.write(dict.fromkeys(DELETED) | {".gitignore": "dist/\n"}).commit()
    found = dead(repo)
    repo.cli("check", "--fix")
    return {
        line: ([f for f in found if f.path == path], (repo.root / path).read_text("utf-8"))
        for line, path in pages.items()
    }


@pytest.mark.parametrize("line", DEAD)
def test_a_dead_reference_is_reported_once_and_followed(rotten, line):
    (finding,), text = rotten[line]
    assert (finding.severity, finding.line) == ("warning", 3 + line.count("\n"))
    assert text == f"# Page\n\n{DEAD[line] or line}\n"


@pytest.mark.parametrize("line", FINE)
def test_what_is_no_claim_about_today_is_left_alone(rotten, line):
    assert rotten[line] == ([], f"# Page\n\n{line}\n")


@pytest.fixture
def shop(repo):
    return repo.write(
        {"src/queue.py": content("queue"), "README.md": "# Shop\n\nSee `src/queue.py` for jobs.\n"}
    )


def test_the_finding_names_the_commit_and_the_end_of_a_chain_of_moves(shop):
    shop.commit()
    move(shop, {"src/queue.py": "src/a.py"})
    commit = shop.commit(day="2026-02-01")
    move(shop, {"src/a.py": "src/b.py"})
    shop.commit()
    (finding,) = dead(shop)
    assert finding.message == f"`src/queue.py` is gone since {commit[:7]} (2026-02-01), and is now src/b.py"


def test_a_line_that_was_written_after_the_file_went_is_not_reported_but_an_edited_one_is(shop):
    start = "This line is long enough to be edited far from its path. See `src/queue.py` for jobs.\n"
    shop.write({"README.md": start}).commit()
    shop.write({"src/queue.py": None}).commit()
    shop.write(
        {"README.md": start.replace("This", "That") + "\nOthers have a `src/queue.py` too.\n"}
    ).commit()
    assert [finding.line for finding in dead(shop)] == [1]


def test_a_move_is_followed_though_a_later_merge_brings_an_edit_under_the_old_name(shop):
    shop.commit()
    shop.git("switch", "--quiet", "--create", "side")
    shop.write({"src/queue.py": content("queue") + "more\n"}).commit(day="2026-03-01")
    shop.git("switch", "--quiet", "main")
    move(shop, {"src/queue.py": "src/jobs.py"})
    shop.commit(day="2026-02-01")
    shop.git("merge", "--quiet", "--no-edit", "side")
    (finding,) = dead(shop)
    assert finding.message.endswith("(2026-02-01), and is now src/jobs.py")


def test_a_folder_does_not_follow_its_last_file(shop):
    files = {f"old/{name}.py": content(name) for name in "abc"}
    shop.write(files | {"README.md": "See `old/`.\n"}).commit()
    shop.write({"old/a.py": None, "old/b.py": None}).commit()
    move(shop, {"old/c.py": "src/c.py"})
    shop.commit()
    (finding,) = dead(shop)
    assert finding.hint.startswith("Correct or remove it.")


def test_a_bare_name_that_no_code_has(shop):
    shop.write({"README.md": "See `queue.py`.\n"}).commit()
    shop.write({"src/queue.py": None}).commit()
    assert [finding.subject for finding in dead(shop)] == ["queue.py"]


def test_a_page_that_moved_away_from_its_links(shop):
    shop.write({"guide.md": content("guide") + "\n[queue](src/queue.py)\n"}).commit()
    move(shop, {"guide.md": "docs/guíde.md"})
    commit = shop.commit()
    (finding,) = dead(shop)
    assert f"since the page moved in {commit[:7]}" in finding.message
    assert "`../src/queue.py`" in finding.hint


def test_an_uncommitted_move_counts_and_a_sparse_checkout_does_not(shop):
    shop.commit()
    shop.git("sparse-checkout", "set", "nothing")
    assert not (shop.root / "src").exists()
    assert dead(shop) == []
    shop.git("sparse-checkout", "disable")
    shop.git("mv", "src/queue.py", "src/jobs.py")
    (finding,) = dead(shop)
    assert "not committed yet, and is now src/jobs.py" in finding.message


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_fix_changes_no_other_byte(shop, encoding, end):
    text = f"---{end}title: a: b{end}---{end}<Tip>{end}    Käse 🧀 `src/queue.py`  {end}</Tip>{end}{{/* src/queue.py */}}"
    shop.write({"docs/a.mdx": text.encode(encoding)}).configure({"also_check": ["docs/*.mdx"]}).commit()
    move(shop, {"src/queue.py": "src/jobs.py"})
    shop.commit()
    assert "Checked: no findings" in shop.cli("check", "--fix").output
    assert (shop.root / "docs/a.mdx").read_bytes() == text.replace("queue", "jobs", 1).encode(encoding)


def test_in_a_note_it_is_info_and_a_link_is_left_to_missing_file(shop):
    text = "See `src/queue.py`.\n\n[It](../../../src/queue.py)"
    shop.note("jobs", text).note("0001-queue", "It goes in `src/queue.py`.", type="decision").commit()
    move(shop, {"src/queue.py": "src/jobs.py"})
    shop.commit()
    found = shop.findings("dead-reference", "missing-file", also_check=[".rebasely/**", "nothing.md"])
    assert [(finding.rule, finding.severity, finding.line) for finding in found] == [
        ("missing-file", "warning", 10),
        ("dead-reference", "info", 8),
    ]
    shop.cli("check", "--fix")
    assert text.replace("queue", "jobs") in (shop.root / ".rebasely/kb/guides/jobs.md").read_text()


def test_the_site_learns_nothing_of_a_comment_or_of_a_private_note(shop):
    note = "# A\n\nSee `wiki/plans.md`. %% And `src/queue.py`. %%\n"
    shop.write({"wiki/a.md": note, "wiki/plans.md": "---\nprivate: true\n---\n" + content("plans")}).commit()
    move(shop, {"src/queue.py": "src/jobs.py", "wiki/plans.md": "wiki/zebra.md"})
    shop.commit()
    (finding,) = shop.findings("dead-reference", format="notes", root="wiki")
    assert finding.subject == "wiki/plans.md"
    assert "zebra" not in finding.message + finding.hint


def test_an_ignored_finding_is_not_fixed(shop):
    shop.configure({"also_check": ["README.md"], "ignore": [{"subject": "src/queue.py"}]}).commit()
    move(shop, {"src/queue.py": "src/jobs.py"})
    assert "nothing that --fix can mend" in shop.cli("check", "--fix").output


@pytest.mark.parametrize("flag", ["--depth=1", "--filter=blob:none"])
def test_a_clone_without_the_history_says_what_it_could_not_check(shop, tmp_path, flag):
    shop.commit()
    shop.write({"src/queue.py": None, "README.md": "# Our shop\n\nSee `src/queue.py` for jobs.\n"}).commit()
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.git("clone", "--quiet", flag, shop.root.as_uri(), str(tmp_path / "clone"))
    (finding,) = Repo(tmp_path / "clone", git=False).findings(
        "history-unavailable", "dead-reference", also_check=["README.md"]
    )
    assert "the links and paths in README.md are dead is not fully known" in finding.message


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        *((path, True) for path in ("CHANGELOG.md", "a/changelog_3x.md", "docs/blog/a.md", "UPGRADING.md")),
        *(
            (path, True)
            for path in ("docs/v1.2/a.md", "2026-01-02-a.md", "vendor/a/README.md", "docs/adr/a.md")
        ),
        *((path, False) for path in ("README.md", "RELEASING.md", "db/migrations/README.md", "docs/v2/a.md")),
        *((path, False) for path in ("migration-tool/README.md", "examples/a/README.md", "docs/planets.md")),
    ],
)
def test_records(path, expected):
    assert is_record(path) is expected


@given(
    st.lists(
        st.sampled_from([*"`[]()<>/\\\n #%\"'", "a.md", "](", "]: ", " src=", "https://a/"]), max_size=30
    )
)
def test_references_never_overlap(pieces):
    text = "".join(pieces)
    ends = [end for found in find_references(text, None) for end in (found.start, found.end)]
    assert ends == sorted(ends)
    assert all(0 <= end <= len(text) for end in ends)
