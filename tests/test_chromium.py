"""The browser that the tests use."""

import pytest
from playwright.sync_api import Error, sync_playwright

from chromium import launch_chromium


def test_no_outside_name_is_reached_even_through_a_proxy(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", serve(tmp_path))
    with sync_playwright() as playwright, pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
        launch_chromium(playwright).new_page().goto("http://outside.invalid/")
