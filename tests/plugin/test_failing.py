import pytest

from helpers import Repo, text_of


@pytest.mark.parametrize("flags", [[], ["-q"], ["-v"], ["--strict"], ["--dirty"]])
def test_errors_fail_the_build_in_one_report_and_leave_the_last_site(repo, flags):
    repo.note("a", "See [[no-such-note]].").note("b", owner=None).configure()
    repo.write({".rebasely/architecture/system.yaml": "components: [", "site/index.html": "last good"})
    result = repo.mkdocs("build", *flags)
    assert result.code == 1
    for line in (
        "kb/guides/a.md:8: error[missing-note]",
        "kb/guides/b.md:1: error[frontmatter]",
        "system.yaml:1: error[unreadable]",
    ):
        assert line in result.output
    assert (repo.site / "index.html").read_text() == "last good"


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--strict"], 1), (["--strict", "-q"], 1)])
def test_a_warning_fails_only_a_strict_build(repo, flags, code):
    result = repo.note("a", "[x](gone.md)").configure().mkdocs("build", *flags)
    assert result.code == code and "warning[missing-file]" in result.output


def test_without_fail_on_error_each_problem_shows_on_its_page(repo):
    repo.note("a", "See [[no-such-note]] and ![x](gone.png).", component="nope").note("a", type="concept")
    repo.note("0001-a", type="decision", status="superseded", superseded_by="0002-b")
    repo.note("0002-b", type="decision", status="superseded", superseded_by="0001-a")
    repo.note("0003-c", type="decision", status="superseded", superseded_by="gone")
    system = "components:\n  api: {kind: wroker, owns: [gone/**], talks_to: [x]}\n  '': \n"
    repo.write(
        {
            ".rebasely/kb/guides/binary.md": b"\xff\xfe\x00",
            ".rebasely/architecture/system.yaml": system,
            ".rebasely/architecture/views/v.yaml": "components: [api, ghost]",
            ".rebasely/architecture/flows/f.yaml": "steps: [",
        }
    )
    repo.configure({"fail_on_error": False}).build("-q")
    expected = {
        "kb/guides/a/": "names no note",
        "kb/guides/binary/": "not valid UTF-16",
        "kb/decisions/0001-a/": "loop",
        "kb/decisions/0003-c/": "does not exist",
        "architecture/": "not a kind",
        "architecture/components/api/": "not a kind",
        "architecture/views/v/": "ghost",
        "architecture/flows/f/": "not valid YAML",
    }
    for url, words in expected.items():
        assert words in text_of(repo.page(url).select_one(".rb-banner--problems")), url
    missing = repo.page("kb/guides/a/").select_one(".rb-body .rb-missing")
    assert (text_of(missing), missing.get("href")) == ("no-such-note", None)
    assert "may be out of date" in text_of(repo.page("architecture/").article)


def test_a_note_that_is_excluded_as_if_it_were_a_page_is_not_published(repo):
    repo.note("a").configure(exclude_docs="kb/guides/a.md").build()
    assert (repo.site / "kb/index.html").is_file() and not list(repo.site.glob("kb/guides/a*"))


def test_no_folder_is_a_clear_error(repo):
    result = repo.configure().mkdocs("build")
    assert result.code == 1 and "no .rebasely" in result.output and "root" in result.output


def test_a_wrong_option_is_a_clear_error(repo):
    result = repo.note("a").configure({"checks": {"stail": "error"}}).mkdocs("build")
    assert result.code == 1 and "Did you mean `stale`?" in result.output


def test_a_clash_with_the_users_page_names_both_and_a_prefix_ends_it(tmp_path):
    repo = Repo(tmp_path, git=False).note("a")
    repo.write({"docs/Architecture.md": "# Mine", ".rebasely/architecture/system.yaml": "components: {}"})
    result = repo.configure().mkdocs("build")
    assert result.code == 1
    assert all(
        each in result.output for each in ("url-clash", "docs/Architecture.md", "system.yaml", "prefix")
    )
    repo.configure({"prefix": "team/handbook"}).build()
    assert text_of(repo.page("Architecture/").h1) == "Mine"
    assert text_of(repo.page("team/handbook/kb/guides/a/").h1) == "A"
    assert not (repo.site / "kb").exists()


def test_a_fault_in_the_users_template_is_a_clear_error(repo):
    repo.note("a").write({"overrides/rebasely/sidebar.html": "\n{{ nothing.here }}"})
    result = repo.configure(theme={"custom_dir": "overrides"}).mkdocs("build")
    assert result.code == 1 and "sidebar.html" in result.output and "nothing" in result.output
