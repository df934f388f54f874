"""The browser that the tests use."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import Error, sync_playwright

from chromium import find_chromium, launch_chromium
from helpers import PROJECT


def test_no_outside_name_is_reached_even_through_a_proxy(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", serve(tmp_path))
    with sync_playwright() as playwright, pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
        launch_chromium(playwright).new_page().goto("http://outside.invalid/")


def test_chromium_may_be_named_without_its_folder(monkeypatch):
    monkeypatch.setenv("CHROMIUM", "git")
    assert Path(find_chromium()).is_file()


@pytest.mark.parametrize(("named", "code"), [("git", 0), ("no-such-browser", 1)])
def test_the_set_up_finds_chromium_as_the_tests_do(named, code):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", PROJECT / "scripts/ensure.sh", "chromium"],
        env=os.environ | {"CHROMIUM": named, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (code, "")
    assert ("Correct it or unset it" in done.stderr) == bool(code)
