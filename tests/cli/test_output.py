"""What every command prints, and what it does when nobody reads it."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import PROGRAMS
from mkdocs_rebasely._cli.output import echo_json
from mkdocs_rebasely._write.report import printable

COMMAND = re.compile(r"(?im)##\w*\[|^\s*::(?!(error|warning|notice) file=)")
TITLE = "`##[error]a ##vso[task.setvariable]b ###[group]c ##teamcity[d]`"
PIECES = st.lists(st.sampled_from(["#", "##", "[", "vso", "VSO", "\\", "::", "\n", " ", "u0023"])).map(
    "".join
)


@pytest.fixture
def hostile(repo):
    flow = {"title": TITLE, "steps": [{"from": TITLE, "to": "##[b]", "label": TITLE}]}
    components = {
        TITLE: {"kind": "library", "description": TITLE, "owns": ["src"]},
        "##[b]": {"kind": "external"},
    }
    repo.write({"src/a.py": ""}).commit()
    repo.note(
        "a", "[[a##[error]]] [x](##[error].md)", title=TITLE, owner=TITLE, describes=["src", "##[error]"]
    )
    return repo.write(
        {
            ".rebasely/architecture/system.yaml": json.dumps({"components": components}),
            ".rebasely/architecture/flows/f.yaml": json.dumps(flow),
            ".rebasely/kb/guides/##[error]x.md": "No frontmatter.",
        }
    )


@pytest.mark.parametrize(
    ("command", "formats"),
    [
        ("check", "text json github"),
        ("kb list", "text json github"),
        ("context src/a.py", "text json"),
        ("diff --base HEAD", "text json markdown"),
    ],
)
def test_no_format_lets_a_users_text_command_a_ci_runner(hostile, command, formats):
    for format_ in formats.split():
        result = hostile.cli(*command.split(), "--format", format_)
        assert "error]" in result.stdout and not COMMAND.search(result.output), result.output
        if format_ == "json":
            assert "##[error]" in json.dumps(json.loads(result.stdout))


@given(PIECES)
def test_any_text_is_printed_without_a_command(text):
    assert not COMMAND.search(printable(text))


def test_any_json_is_printed_without_a_command_and_reads_the_same(capsys):
    @given(PIECES)
    def check(text):
        echo_json({text: [text]})
        printed = capsys.readouterr().out
        assert json.loads(printed) == {text: [text]} and not COMMAND.search(printed)

    check()


def run_into(stream, repo, command, **streams):
    command = [PROGRAMS / "mkdocs-rebasely", *command.split()]
    return subprocess.run(command, cwd=repo.root, stdout=stream, **{"stderr": subprocess.PIPE} | streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    ("command", "code", "written"),
    [
        ("export out", 0, "out/kb/guides/setup.md"),
        ("init", 0, "mkdocs.yml"),
        ("check", 0, ""),
        ("check --check orphan=error --format json", 1, ""),
        ("kb list", 0, ""),
        ("context a.py", 0, ""),
        ("diff --base HEAD --format markdown", 0, ""),
    ],
)
def test_a_closed_pipe_changes_neither_the_work_nor_the_exit_code(repo, closed_pipe, command, code, written):
    repo.note("setup").commit()
    done = run_into(closed_pipe, repo, command)
    assert (done.returncode, done.stderr) == (code, b"")
    assert (repo.root / written).exists()


def test_wrong_usage_keeps_its_exit_code_in_a_closed_pipe(repo, closed_pipe):
    assert run_into(closed_pipe, repo, "check", stderr=closed_pipe).returncode == 2


def test_a_report_that_cannot_be_stored_is_an_error(repo, tmp_path):
    (tmp_path / "report").touch()
    with Path(tmp_path, "report").open() as read_only:
        done = run_into(read_only, repo.note("setup"), "check")
    assert done.returncode == 2 and done.stderr.startswith(b"Error: ") and done.stderr.count(b"\n") == 1
