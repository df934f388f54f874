"""`mkdocs serve` as a process of its own, and where the system sends no file events."""

import pytest

from serving import serving, serving_as_installed

A = "kb/guides/a/"
# As in a folder that WSL or Docker mounts, a watch starts without an error and then reports nothing.
NO_FILE_EVENTS = """
    from watchdog.observers import Observer

    Observer.dispatch_events = lambda observer, queue: queue.get()
"""


def test_a_save_reaches_a_browser_through_the_installed_command(repo, page, serve):
    repo.note("a", "The first words.").configure().commit()
    with serving_as_installed(repo) as server:
        serve.addresses["live"] = server.address
        page.goto(server.address + A)
        page.get_by_text("The first words.").wait_for()
        repo.note("a", "The second words.")
        page.get_by_text("The second words.").wait_for(timeout=60_000)
        repo.note("b", "A sentence on [[a]].")
        page.locator(".rb-backlinks").get_by_text("A sentence on").wait_for(timeout=60_000)
        assert server.builds == 1
        page.close()


def serving_without_file_events(repo, options=None, **config):
    repo.write({"silence.py": NO_FILE_EVENTS})
    return serving(repo.configure(options, hooks=["silence.py"], **config))


@pytest.mark.parametrize("watch", [[], ["docs/notes"], ["docs"]], ids=str)
def test_without_file_events_notes_and_pages_in_docs_dir_reload(repo, watch):
    repo.write({"docs/notes/a.md": "# A\n\nOld.", "docs/index.md": "# Home"})
    with serving_without_file_events(repo, {"root": "docs/notes", "format": "notes"}, watch=watch) as server:
        repo.write({"docs/notes/a.md": "# A\n\nEdited note."})
        server.wait("llms-full.txt", "Edited note.")
        repo.write({"docs/notes/b.md": "# B\n\nAdded note."})
        server.wait("llms-full.txt", "Added note.")
        repo.write({"docs/index.md": "# Home\n\nEdited page."})
        server.wait("", "Edited page.")


@pytest.mark.parametrize("config", [{"watch": [".rebasely"]}, {"docs_dir": ".rebasely"}], ids=str)
def test_without_file_events_a_polled_rebasely_folder_reloads(repo, config):
    with serving_without_file_events(repo.note("a"), **config) as server:
        repo.note("a", "Edited.")
        server.wait(A, "Edited.")
