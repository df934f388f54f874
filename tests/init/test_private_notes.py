"""Nothing private is built from what `init` writes or advises."""

import pytest

from helpers import files_with

SECRET = "zqsecretzq"


def vault_in(folder):
    return {
        "src/a.ts": "export {};",
        "docs/index.md": "# Home",
        f"{folder}/.obsidian/app.json": "{}",
        f"{folder}/Open.md": f"Open words. %% {SECRET} %%",
        f"{folder}/docs/Diary.md": f"---\nprivate: true\n---\n{SECRET}",
        f"{folder}/docs/{SECRET}.png": SECRET,
    }


def with_advice(repo, printed):
    config = (repo.root / "mkdocs.yml").read_text().partition("  - rebasely:")[0]
    return repo.write(
        {"mkdocs.yml": config + printed[printed.index("  - rebasely:") : printed.index("\nNext:")]}
    )


@pytest.mark.parametrize(("folder", "ignored"), [("docs/notes", ""), ("docs/notes", ".obsidian/"), (".", "")])
def test_a_vault_is_published_only_as_notes(repo, folder, ignored):
    printed = repo.write(vault_in(folder) | {".gitignore": f"site/\n{ignored}"}).cli("init").stdout
    repo.build()
    assert files_with(repo.site, SECRET) == files_with(repo.site, "Open words") == []
    with_advice(repo, printed).build("--quiet")
    assert files_with(repo.site, "Open words") and not files_with(repo.site, SECRET)


def test_the_lines_for_an_existing_site_name_the_vault_in_its_docs(repo):
    printed = repo.write(vault_in("docs/notes")).configure(plugins=["search"]).cli("init").stdout
    assert "MkDocs publishes all of docs/, private notes too" in printed and printed.count("rebasely:") == 1
    config = "site_name: A\ntheme: {name: material, font: false}\nplugins:\n  - search\n"
    with_advice(repo.write({"mkdocs.yml": config}), printed).build()
    assert repo.page("notes/kb/Open/") and not files_with(repo.site, SECRET)


def test_a_private_page_is_excluded_from_a_new_site(repo):
    page = f"\ufeff---\r\ndraft: true\r\n---\r\n{SECRET}".encode()
    repo.write({"src/a.ts": "export {};", "docs/index.md": "# Home", "docs/plan [a].md": page}).cli("init")
    repo.build()
    assert "Home" in repo.page("").get_text() and not files_with(repo.site, SECRET)
