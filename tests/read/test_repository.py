"""What is listed where git can't be asked, and where permissions close a folder or an image."""

import json
import os

import pytest

from helpers import Repo, places
from mkdocs_rebasely._project import Project
from mkdocs_rebasely._read.linked.files import read_image
from mkdocs_rebasely._read.site.options import parse_options

pytestmark = pytest.mark.slow

REFUSED = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
CHECK_AND_BUILD = pytest.mark.parametrize(
    "command", [("mkdocs-rebasely", "check"), ("mkdocs", "build", "--strict")], ids=["check", "build"]
)


def findings_of(result, rule):
    return [each for each in json.loads(result.stdout)["findings"] if each["rule"] == rule]


@pytest.fixture(params=["missing", "refusing", "broken"])
def no_git(request, tmp_path):
    """An environment in which git can't be asked."""
    environment = {"HOME": str(tmp_path / "home"), "XDG_CONFIG_HOME": ""}
    if request.param == "broken":
        Repo(tmp_path / "bin", git=False).write({"git": "#!/bin/sh\nexit 1\n"})
        (tmp_path / "bin/git").chmod(0o755)
    return environment | (REFUSED if request.param == "refusing" else {"PATH": str(tmp_path / "bin")})


@pytest.mark.parametrize("describes", [None, ["mkdocs.yml"]])
def test_excluded_notes_stay_out_with_one_notice(repo, tmp_path, no_git, describes):
    repo.note("public", type="concept", describes=describes).note("local").note("personal").note("kept")
    repo.write({".git/info/exclude": "local.md\nkept.md\n", ".rebasely/.gitignore": "!kept.md\n"}).configure()
    Repo(tmp_path / "home", git=False).write({".config/git/ignore": "personal.md\n"})
    result = repo.mkdocs("build", env=no_git)
    assert result.code == 0, result.output
    assert [
        note["id"] for note in json.loads(repo.cli("kb", "list", "--format=json", env=no_git).stdout)["notes"]
    ] == ["kept", "public"]
    assert [each.name for each in (repo.site / "kb/guides").iterdir() if each.is_dir()] == ["kept"]
    assert result.output.count("git could not be asked") == result.output.count("history-unavailable") == 1


@pytest.mark.parametrize("describes", [None, ["**"]])
def test_several_bases_share_the_notice(repo, no_git, describes):
    for name in ("one", "two"):
        repo.note(name, type="concept", folder=f"{name}/.rebasely/kb", describes=describes)
    result = repo.configure({"bases": ["one", "two"]}).cli("check", "--format=json", env=no_git)
    (notice,) = findings_of(result, "history-unavailable")
    assert "git could not be asked" in notice["message"]


@pytest.mark.parametrize("config", ["repo/.git/config", "home/.gitconfig"])
def test_a_worktree_has_the_excludes_of_its_repository_and_settings(repo, tmp_path, config):
    repo.note("public").commit()
    repo.git("worktree", "add", "../linked")
    linked = Repo(tmp_path / "linked", git=False).note("local").note("personal")
    Repo(tmp_path, git=False).write({"home/rules": "personal.md\n", "repo/.git/info/exclude": "local.md\n"})
    repo.git("config", "--file", tmp_path / config, "core.excludesFile", "~/rules")
    listing = linked.cli("kb", "list", "--format=json", env={"PATH": "", "HOME": str(tmp_path / "home")})
    assert [note["id"] for note in json.loads(listing.stdout)["notes"]] == ["public"]


@pytest.mark.parametrize("state", ["committed", "untracked", "refused"])
@pytest.mark.parametrize("mode", [0, 0o444, 0o111])
def test_a_closed_folder_is_one_error(repo, state, mode):
    repo.note("a").write({"data/x": "", ".rebasely/kb/.trash/b.md": ""})
    if state == "committed":
        repo.commit()
    for folder in ("data", ".rebasely/kb/.trash"):
        (repo.root / folder).chmod(0)
    env = REFUSED if state == "refused" else {}
    assert repo.limited("mkdocs-rebasely", "check", env=env).code == 0
    (repo.root / ".rebasely/kb").chmod(mode)
    result = repo.limited("mkdocs-rebasely", "check", "--format=json", env=env)
    found = findings_of(result, "unreadable")
    assert result.code == 1 and len(found) == 1
    assert found[0]["path"].startswith(".rebasely/kb") and "Permission denied" in found[0]["message"]


@CHECK_AND_BUILD
@pytest.mark.parametrize(
    ("options", "path"),
    [
        ({}, ".rebasely/architecture/flows/a.yaml"),
        ({}, ".duragit/kb/guides/a.md"),
        ({"format": "notes", "root": "wiki"}, "wiki/team/a.md"),
        ({"format": "adr"}, "doc/adr/0001-a.md"),
        ({"format": "adr", "root": "doc/adr"}, "doc/adr/0001-a.md"),
        ({"format": "mage"}, "mage/notes/a.md"),
        ({"format": "based"}, ".wiki/pages/team/a.md"),
    ],
)
def test_any_closed_folder_on_the_way_names_the_permission(repo, options, path, command):
    repo.write({path: "# A\n"}).configure(options).commit()
    for folder in (repo.root / path).parents[: path.count("/")]:
        folder.chmod(0)
        result = repo.limited(*command)
        folder.chmod(0o755)
        assert result.code != 0 and "unreadable" in result.output and "Permission denied" in result.output, (
            folder
        )


@CHECK_AND_BUILD
def test_closed_folders_that_no_base_reads_fail_nothing(repo, command):
    repo.note("a").write({"wiki/a.md": "# A\n"})
    repo.configure({"format": "notes", "root": "wiki"}).commit()
    (repo.root / ".rebasely").chmod(0)
    result = repo.limited(*command)
    assert result.code == 0, result.output


@pytest.mark.parametrize("state", ["committed", "untracked", "refused"])
def test_a_note_that_is_a_link_into_a_closed_folder_is_unreadable(repo, state):
    repo.note("a").note("b", folder="shared")
    (repo.root / ".rebasely/kb/guides/b.md").symlink_to("../../../shared/guides/b.md")
    if state == "committed":
        repo.commit()
    (repo.root / "shared").chmod(0)
    env = REFUSED if state == "refused" else {}
    result = repo.limited("mkdocs-rebasely", "check", "--format=json", env=env)
    (found,) = findings_of(result, "unreadable")
    assert result.code == 1
    assert found["path"] == ".rebasely/kb/guides/b.md" and "Permission denied" in found["message"]


def test_a_closed_folder_fails_a_build_and_shows_on_a_lenient_one(repo):
    repo.note("a").configure().commit()
    (repo.root / ".rebasely/kb").chmod(0)
    assert repo.limited("mkdocs", "build").code != 0
    assert repo.configure({"fail_on_error": False}).limited("mkdocs", "build").code == 0
    assert "Permission denied" in repo.page("kb/").get_text()


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_an_unreadable_image_is_one_warning(repo, name):
    repo.note("a", f"![Chart](/{name})").write({name: "x"}).configure()
    (repo.root / name).chmod(0)
    for command in (["mkdocs", "build"], ["mkdocs-rebasely", "export", "../out"]):
        result = repo.limited(*command)
        assert result.code == 0, result.output
        assert result.output.count("the image can't be opened: Permission denied") == 1
    assert not repo.page("kb/guides/a/").find("img", alt="Chart").get("src")
    assert (repo.root / "../out/kb/guides/a.md").exists()


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
@pytest.mark.parametrize("event", ["on_files", "on_env"])
def test_an_image_that_vanishes_during_a_build_is_no_crash(repo, name, event):
    hook = f"import os\ndef {event}(*_, **__):\n    os.remove({name!r})\n"
    repo.note("a", f"![Chart](/{name})").write({name: "x", "hook.py": hook}).configure(hooks=["hook.py"])
    result = repo.mkdocs("build")
    assert result.code == 0 and (repo.site / "kb/guides/a/index.html").exists()
    (image,) = repo.site.glob(f"kb/_images/*/{name}")
    assert image.read_bytes() or "warning[unreadable]: the image can't be opened" in result.output


def test_an_image_that_vanishes_after_the_checks_is_a_finding(repo):
    repo.note("a", "![Chart](/a.png)").write({"a.png": "x"})
    project, findings = Project(parse_options({}, repo.root)), []
    (image,) = project.site(project.load()).images
    repo.write({"a.png": None})
    assert read_image(image, findings.append) == b""
    assert places(findings) == [("unreadable", "a.png", 1)]


def test_a_name_in_another_encoding_is_not_read(repo):
    repo.note("a").write({os.fsdecode(b".rebasely/kb/guides/caf\xe9.md"): "# Old\n"}).commit()
    for env in ({}, REFUSED):
        assert repo.cli("check", env=env).code == 0
    assert "caf" not in repo.cli("diff", "--base=HEAD").output
