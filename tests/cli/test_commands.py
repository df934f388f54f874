import json

import pytest
import yaml
from click.testing import CliRunner

from helpers import PROJECT, Repo
from mkdocs_rebasely._cli import main

SYSTEM = ".rebasely/architecture/system.yaml"
MAP = "components:\n  api: { kind: library, description: The API., owns: [src/**] }\n  mail: { kind: external }\n"


@pytest.fixture
def repo(repo):
    repo.write({"src/a.txt": "a", "src/deep/b.txt": "b", SYSTEM: MAP})
    repo.note("storage", type="concept", describes=["src/a.txt"]).commit()
    return repo


@pytest.fixture
def run(repo, monkeypatch):
    def run(*arguments, cwd=""):
        monkeypatch.chdir(repo.root / cwd)
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def rules(result):
    return [each["rule"] for each in json.loads(result.stdout)["findings"] if each["severity"] != "info"]


def test_each_check_covers_its_own_part_from_any_folder(repo, run):
    assert repo.cli("check", cwd="src/deep").code == 0
    repo.note("setup", "[[gone]]")
    assert [
        run(*each, cwd="src/deep").exit_code for each in (["check"], ["kb", "check"], ["arch", "check"])
    ] == [1, 1, 0]
    repo.write({SYSTEM: MAP.replace("src/**", "lib/**")})
    assert rules(run("kb", "check", "--format", "json")) == ["missing-note"]
    assert rules(run("arch", "check", "--format", "json")) == ["unmatched-pattern"]
    assert rules(run("check", "--format", "json")) == ["unmatched-pattern", "missing-note"]


def test_a_finding_as_text_and_as_json(repo, run):
    repo.note("setup", "[[Storage]]")
    path, message, hint = (
        ".rebasely/kb/guides/setup.md",
        "`[[Storage]]` names no note",
        "Did you mean `storage`?",
    )
    assert run("check").stdout.startswith(f"{path}:8: error[missing-note]: {message}\n    hint: {hint}\n")
    assert json.loads(run("check", "--format", "json").stdout)["findings"][0] == {
        "rule": "missing-note",
        "severity": "error",
        "path": path,
        "line": 8,
        "subject": "Storage",
        "message": message,
        "hint": hint,
    }


def test_annotations_name_files_from_the_top_and_hold_no_command(repo, run):
    service = Repo(repo.root / "a,b", git=False).note(
        "x", component="1%\n::stop-commands::x \x1b[2J ##[error]y"
    )
    lines = run("check", "--format", "github", "--root", str(service.root)).stdout.splitlines()
    assert lines[0].startswith(
        "::error file=a%2Cb/.rebasely/kb/guides/x.md,line=5,title=unknown-component::`1%25%0A::stop"
    )
    assert [line.split()[0] for line in lines] == ["::error", "Notices", "Checked:"]
    text = run("check", "--root", str(service.root)).stdout
    assert not any(each in text for each in ("\n::", "\x1b", "##["))


def test_a_stale_note_fails_unless_stale_is_below_warning_and_other_warnings_do_not(repo, run):
    repo.note("setup", "[x](gone.md)")
    assert run("check").exit_code == 0
    repo.write({"src/a.txt": "changed"}).commit(day="2026-02-01")
    assert run("kb", "check").exit_code == 1
    assert run("kb", "check", "--check", "stale=info").exit_code == 0


def test_kb_list(repo, run):
    repo.note("0001-a", type="decision").write({"src/a.txt": "changed"}).commit(day="2026-02-01")
    notes = {
        each.pop("id"): each for each in json.loads(run("kb", "list", "--format", "json").stdout)["notes"]
    }
    unreviewed = {"reviewed": None, "reviewed_by": None, "minor_changes": []}
    assert notes == {
        "storage": unreviewed
        | {
            "type": "concept",
            "title": "Storage",
            "owner": "platform",
            "path": ".rebasely/kb/concepts/storage.md",
            "status": None,
            "state": "stale",
        },
        "0001-a": unreviewed
        | {
            "type": "decision",
            "title": "0001 a",
            "owner": "platform",
            "path": ".rebasely/kb/decisions/0001-a.md",
            "status": "accepted",
            "state": None,
        },
    }
    result = run("kb", "list")
    assert result.exit_code == 0 and result.stdout.splitlines()[2].split() == [
        "storage",
        "concept",
        "-",
        "stale",
        "-",
        "-",
        "platform",
        "Storage",
    ]


def test_only_the_checks_need_the_revision_to_compare_with(repo, run):
    repo.configure({"compare_to": "origin/nowhere"})
    commands = (["kb", "check"], ["kb", "list"], ["context", "src"])
    assert [run(*each).exit_code for each in commands] == [2, 0, 0]


def test_the_nearest_config_is_obeyed_with_its_parents_and_environment(repo, run, monkeypatch):
    parent = "plugins:\n  rebasely:\n    checks:\n      missing-note: !ENV [LEVEL, info]\n"
    child = "INHERIT: base.yml\nx: !!python/name:os.system\ny: !relative $config_dir\nplugins:\n  rebasely:\n    checks: {stub: error}\n"
    repo.note("setup", "[[gone]]").write({"base.yml": parent, "mkdocs.yml": child})
    assert run("check", cwd="src").exit_code == 0
    assert run("check", "--root", "..", cwd="src").exit_code == 0
    assert run("check", "--check", "missing-note=error").exit_code == 1
    monkeypatch.setenv("LEVEL", "error")
    assert run("check").exit_code == 1


def test_a_config_for_another_root_applies_only_when_named(repo, run):
    Repo(repo.root / "sample", git=False).note("sample")
    repo.note("setup", "[[gone]]").configure({"root": "sample", "checks": {"missing-note": "ignore"}})
    assert "sample" in run("kb", "list").stdout
    assert run("check", "--root", ".").exit_code == 1
    assert run("check", "--root", ".", "-f", "mkdocs.yml").exit_code == 0


def test_the_sites_pages_count_as_they_do_in_a_build(repo, run):
    assert "orphan" in run("check").stdout
    repo.write({"docs/index.md": "[[storage]]"}).configure()
    assert "orphan" not in run("check").stdout


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, ["--root", "src"], "no .rebasely"),
        ({}, ["--check", "stale"], "RULE=LEVEL"),
        ({}, ["--check", "stail=error"], "Did you mean `stale`?"),
        ({}, ["--format", "xml"], "xml"),
        ({"mkdocs.yml": "plugins: ["}, [], "mkdocs.yml can't be read"),
        ({"mkdocs.yml": "INHERIT: mkdocs.yml"}, [], "inherits from itself"),
        ({"mkdocs.yml": "plugins: [{rebasely: {prefx: a}}]"}, [], "Did you mean `prefix`?"),
        ({"mkdocs.yml": "plugins: [rebasely]\nexclude_docs: '!'"}, [], "`exclude_docs` in mkdocs.yml"),
        ({"mkdocs.yml": "plugins: [rebasely]\ndraft_docs: '!'"}, [], "`draft_docs` in mkdocs.yml"),
    ],
)
def test_wrong_usage_exits_with_2(repo, run, files, arguments, words):
    repo.write(files)
    result = run("check", *arguments)
    assert result.exit_code == 2 and words in result.stderr


def test_context_gives_the_component_notes_decisions_in_force_and_flows(repo, run):
    repo.note("storage", "[[0001-old]] [[0003-idea]]", type="concept", describes=["src/a.txt"]).note("other")
    repo.note("0001-old", type="decision", status="superseded", superseded_by="0002-new").note(
        "0002-new", type="decision"
    )
    repo.note("0003-idea", type="decision", status="proposed").note(
        "0004-api", type="decision", component="api"
    )
    repo.write(
        {".rebasely/architecture/flows/f.yaml": "title: Notify\nsteps: [{from: api, to: mail, label: send}]"}
    )
    old, new, none = json.loads(
        run("context", "a.txt", "new.ts", "../x", "--format", "json", cwd="src").stdout
    )["context"]
    assert (old["path"], old["components"][0]["name"], old["flows"][0]["title"]) == (
        "src/a.txt",
        "api",
        "Notify",
    )
    assert [each["id"] for each in old["notes"] + old["decisions"]] == ["storage", "0004-api", "0002-new"]
    assert [note["why"] for note in old["notes"] + old["decisions"]] == [
        ["describes src/a.txt"],
        ["is about the component api"],
        ["supersedes 0001-old, which is linked from storage"],
    ]
    assert (new["components"][0]["name"], new["notes"], none["components"]) == ("api", [], [])
    text = run("context", "src", "x").stdout
    assert all(
        each in text
        for each in ("api (library)  The API.", "concepts/storage.md", "0002 new", "No component owns it")
    )


def test_context_says_why_a_note_is_listed_and_what_it_is_about(repo, run):
    text = "Keeps [the **files**](../../../src/a.txt).\n\nMore."
    repo.note("storage", text, type="concept", describes=["src/**", "lib", "!src/b"], component="api")
    why = "Why: it describes src/**; it links to src/a.txt; it is about the component api."
    assert f"storage.md\n      {why}\n      Keeps the files.\n" in run("context", "src/a.txt").stdout


def test_the_pre_commit_hook_runs_the_checks(repo):
    (hook,) = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    program, *arguments = hook["entry"].split()
    assert (program, hook["pass_filenames"], hook["stages"]) == ("mkdocs-rebasely", False, ["pre-commit"])
    as_in_a_hook = {"GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index"}
    assert repo.cli(*arguments, env=as_in_a_hook).code == 0
    assert repo.note("setup", "[[gone]]").cli(*arguments, env=as_in_a_hook).code == 1


def test_options_are_found_within_a_group_of_plugins(repo, run):
    grouped = {"group": {"plugins": ["search", {"rebasely": {"checks": {"missing-note": "ignore"}}}]}}
    repo.note("setup", "[[gone]]").configure(plugins=[grouped])
    assert run("check").exit_code == 0
