"""What the tests' browser counts against a page."""


def test_a_missing_file_is_a_complaint_unless_it_is_the_default_icon(page, serve, complaints, tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><title>No icon</title>")
    page.goto(serve(tmp_path))
    for path in ("/favicon.ico", "/missing.png"):
        with page.expect_console_message(lambda message, path=path: message.location["url"].endswith(path)):
            page.evaluate("path => fetch(path)", path)
    [complaint] = complaints
    assert "404" in complaint and "/missing.png" in complaint
    complaints.clear()
