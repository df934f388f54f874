"""The writer of users' files."""

import resource
import stat
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from helpers import PROGRAMS
from mkdocs_rebasely._cli.files import write_files
from mkdocs_rebasely._edit.plan import Change
from mkdocs_rebasely._model.findings import UsageError

NAMES = st.sampled_from(["a", "b", "a/x", "c/d/e", "c/f", "c"])


def snapshot(folder):
    """Every file with its content, and every folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else "folder"
        for path in folder.rglob("*")
    }


@given(st.dictionaries(NAMES, st.none() | st.binary(max_size=3), max_size=5), st.sets(NAMES))
@example({"a": b"new", "c": None}, {"a", "c"})
@example({"a": None, "a/x": b"", "c/f": None, "b": None}, {"a", "c/f"})
def test_any_changes_are_made_wholly_or_not_at_all(contents, names_read):
    with tempfile.TemporaryDirectory() as temporary:
        folder, old = Path(temporary), {"a": b"old a", "c/f": b"old f"}
        write_files(folder, [Change(folder / name, None, content) for name, content in old.items()])
        before = snapshot(folder)
        read = {name: old.get(name) for name in names_read}
        try:
            write_files(
                folder, [Change(folder / name, read.get(name), new) for name, new in contents.items()]
            )
        except UsageError:
            assert snapshot(folder) == before
        else:
            after = {name: content for name, content in snapshot(folder).items() if content != "folder"}
            assert after == {name: new for name, new in (old | contents).items() if new is not None}
            assert all(after.get(name) == old[name] for name in old.keys() - names_read)


def test_a_file_or_a_dead_link_in_the_way_is_named_and_kept(tmp_path):
    (tmp_path / "mine").write_text("mine")
    (tmp_path / "link").symlink_to("nowhere")
    for name in ("mine", "link"):
        with pytest.raises(UsageError, match=f"{name} can't be written: A file is already there"):
            write_files(
                tmp_path, [Change(tmp_path / "new/one", None, b"1"), Change(tmp_path / name, None, b"2")]
            )
    assert {path.name for path in tmp_path.iterdir()} == {"link", "mine"} and (
        tmp_path / "mine"
    ).read_text() == "mine"


def test_a_replaced_file_keeps_its_mode_and_a_new_one_gets_the_usual(tmp_path):
    for name in ("script", "usual"):
        (tmp_path / name).write_text("old")
    (tmp_path / "script").chmod(0o750)
    write_files(
        tmp_path, [Change(tmp_path / "script", b"old", b"new"), Change(tmp_path / "new", None, b"new")]
    )
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    assert (modes["script"], modes["new"]) == (0o750, modes["usual"])


def test_init_on_a_full_disk_writes_nothing_and_a_rerun_writes_all(repo):
    before = snapshot(repo.write({"src/main.py": "import json\n"}).root)
    # A limit on file sizes fails a write just as a full disk does, and needs no privileges.
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (400, 400))
    command = [PROGRAMS / "mkdocs-rebasely", "init"]
    done = subprocess.run(command, cwd=repo.root, preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 2 and "No file was changed" in done.stderr
    assert snapshot(repo.root) == before
    assert repo.cli("init").code == repo.cli("check").code == 0
