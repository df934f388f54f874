"""Which files `init` writes, and that they pass at once."""

import pytest
import yaml

from helpers import Repo, text_of

INDEX, SYSTEM = ".rebasely/kb/index.md", ".rebasely/architecture/system.yaml"
DECISION = ".rebasely/kb/decisions/0001-keep-knowledge-with-the-code.md"
GUIDE = ".rebasely/kb/guides/adding-a-note.md"
OPTIONS = {
    "stale_on": "significant",
    "checks": {
        "missing-symbol": "error",
        "vanished-name": "error",
        "unmapped-binding": "error",
        "moved-code": "warning",
        "unowned-code": "warning",
        "unmapped-service": "warning",
        "vanished-service": "warning",
    },
}
CODE = {"src/index.ts": "export default {};\n"}
MAP = "components:\n  api: { kind: worker, owns: [src/**] }\n"


def contents(root):
    paths = (path for path in root.rglob("*") if ".git" not in path.parts and path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def written(output):
    return {line.removeprefix("Wrote ") for line in output.splitlines() if line.startswith("Wrote ")}


def config_of(repo):
    return yaml.safe_load((repo.root / "mkdocs.yml").read_text("utf-8"))


def test_the_commands_pass_before_any_commit_and_a_second_run_changes_nothing(repo):
    repo.write(CODE | {"package.json": '{"name": "@acme/shop", "description": "Sells <b>things</b>."}'})
    before = contents(repo.root)
    output = repo.cli("init").stdout
    after = contents(repo.root)
    assert written(output) == after.keys() - before.keys() == {INDEX, DECISION, GUIDE, SYSTEM, "mkdocs.yml"}
    assert ".gitignore" not in output
    assert repo.cli("init").stdout == "Nothing was written.\n"
    assert contents(repo.root) == after
    assert (repo.git("rev-list", "--all"), repo.git("ls-files")) == ("", "")
    assert repo.cli("check").stdout == "Checked: no findings.\n"
    repo.build()
    page = repo.page("architecture/components/shop/")
    assert "Sells <b>things</b>." in text_of(page)
    assert len(page.select("[data-md-component=palette] input")) == 2
    assert (repo.site / "search/search_index.json").exists()


@pytest.mark.parametrize(
    ("readme", "description"),
    [
        (
            "# <img src=a.png>\n\n[![CI](a.svg)](b) [![Chat](c.svg)](d)\n\n<!-- Hush. -->\n\nIt *keeps* links.\n",
            "It keeps links.",
        ),
        ("# Shop\n\n## Install\n\nRun it.\n", None),
        ("---\ndraft: true\n---\nIt keeps links.\n", None),
    ],
)
def test_the_description_comes_from_the_readme_if_no_manifest_has_one(repo, init, readme, description):
    init(repo.write({"README.md": readme}))
    assert config_of(repo).get("site_description") == description


def test_an_empty_folder_gets_notes_and_later_a_map(tmp_path, init, build_strictly):
    repo = Repo(tmp_path / "no", git=False)
    output = init(repo)
    assert written(output) == {INDEX, DECISION, GUIDE, "mkdocs.yml"}
    assert "no code" in output
    assert "Add `/site/` to .gitignore" in output
    assert (config_of(repo)["site_name"], config_of(repo)["docs_dir"]) == ("no", ".rebasely")
    build_strictly(repo)
    assert written(init(repo.write(CODE))) == {SYSTEM}
    assert repo.findings() == []


def test_the_root_is_the_top_of_the_repository_unless_given(repo, init):
    repo.write({"services/api/src/index.ts": "export default {};\n"})
    assert str(repo.root / "mkdocs.yml") in written(init(repo, cwd="services"))
    output = init(repo, "--root", "services/api")
    assert str(repo.root / "services/api" / SYSTEM) in written(output)
    assert f"-f {repo.root}/services/api/mkdocs.yml" in output
    assert repo.findings(root="services/api") == []


@pytest.mark.parametrize(
    ("present", "expected"),
    [
        ({".duragit/kb/index.md": "# Ours\n"}, {SYSTEM}),
        ({".duragit/architecture/system.yaml": MAP}, {INDEX, DECISION, GUIDE}),
        ({".duragit/kb/index.md": "# Ours\n", ".duragit/architecture/system.yml": MAP}, set()),
        ({".rebasely/architecture/System.YML": MAP, INDEX: "# Ours\n"}, set()),
        ({".rebasely/kb/.gitkeep": ""}, {INDEX, DECISION, GUIDE, SYSTEM}),
        (
            {".duragit/architecture/views/all.yaml": "components: [repo]\n"},
            {INDEX, DECISION, GUIDE, ".duragit/architecture/system.yaml"},
        ),
    ],
)
def test_what_is_there_is_neither_changed_nor_shadowed(repo, init, present, expected):
    before = contents(repo.write(CODE | present).root)
    assert written(init(repo)) == {*expected, "mkdocs.yml"}
    assert before.items() <= contents(repo.root).items()
    assert repo.findings() == repo.findings("shadowed-folder") == []
    assert (repo.root / config_of(repo)["docs_dir"]).is_dir()


@pytest.mark.parametrize(
    ("link", "target", "code"),
    [
        (".rebasely", "", 0),
        (".rebasely", "absent", 2),
        (".rebasely/kb", "", 0),
        (".rebasely/kb/decisions", "", 0),
        (".rebasely/architecture", "", 0),
        (SYSTEM, "absent", 0),
        ("mkdocs.yml", "absent", 2),
    ],
)
def test_nothing_is_written_through_a_link(repo, tmp_path, init, link, target, code):
    (outside := tmp_path / "outside").mkdir()
    (repo.write(CODE).root / link).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / link).symlink_to(outside / target)
    output = init(repo, code=code)
    assert list(outside.iterdir()) == []
    assert not any(path.startswith(link) for path in written(output))


def test_a_mage_base_is_published_and_not_hidden(repo, init, build_strictly):
    notes = {"mage/notes/setup.md": "# Setup\n", "mage/archive/old.md": "# Old\n"}
    output = init(repo.write(CODE | notes | {"mage/metadata.json": '{"schema": "mage.v2"}'}))
    assert written(output) == {"mkdocs.yml", "docs/.gitkeep"}
    assert "would hide the mage knowledge base" in output
    build_strictly(repo)
    assert "Setup" in text_of(repo.page("kb/"))
    assert list(repo.site.rglob("old*")) == []


@pytest.mark.parametrize(
    "options", ["{format: adr}", "{root: services/api}", "{bases: [{root: a, name: a}]}"]
)
def test_a_base_that_the_site_names_gets_no_rival(repo, init, options):
    repo.write({"services/api/a.ts": "", "a/a.ts": "", "mkdocs.yml": f"plugins:\n  - rebasely: {options}\n"})
    output = init(repo)
    assert written(output) == set()
    assert "already names a knowledge base" in output


WITH_DOCS = OPTIONS | {"also_check": ["docs/**"]}


@pytest.mark.parametrize(
    ("file", "text", "page", "expected"),
    [
        ("mkdocs.yml", "site_name: A\n", "index", ["search", {"rebasely": WITH_DOCS}]),
        ("mkdocs.yaml", "site_name: A\nplugins:\n  - tags\n", "index", ["tags", {"rebasely": WITH_DOCS}]),
        ("mkdocs.yml", "site_name: A\nplugins:\n  tags: {}\n", "index", {"tags": {}, "rebasely": WITH_DOCS}),
        (
            "mkdocs.yml",
            "site_name: A\n",
            "Architecture",
            ["search", {"rebasely": {"prefix": "handbook"} | WITH_DOCS}],
        ),
        ("website/mkdocs.yml", "site_name: A\n", "index", ["search", {"rebasely": WITH_DOCS}]),
    ],
)
def test_an_existing_site_is_told_what_to_add(repo, init, file, text, page, expected):
    output = init(repo.write({file: text, f"docs/{page}.md": "# Page\n"}))
    assert written(output) == {INDEX, DECISION, GUIDE}
    assert (repo.root / file).read_text() == text
    addition = output.partition(f"Add this to {file}")[2].split("\n\n")[1]
    repo.write({file: f"{text}{addition}\n"})
    assert yaml.safe_load((repo.root / file).read_text())["plugins"] == expected
    assert init(repo) == "Nothing was written.\n" + output.split("\n")[4] + "\n"


def test_docs_written_for_a_forge_are_published(repo, init, build_strictly):
    docs = {
        "docs/index.md": "# Home\n\n[code](../src/index.ts) ![gone](gone.png) [there](#nowhere) [[nothing]]\n",
        "docs/README.md": "# Read me\n",
        "docs/a [b]/index.md": "# A\n",
        "docs/a [b]/README.md": "# Read me\n",
        "docs/architecture.md": "# Our own\n",
        "docs/handbook/index.md": "# Also ours\n",
        "site/page.html": "Not MkDocs' own.",
    }
    assert "Add `/site-docs/` to .gitignore" in init(repo.write(CODE | docs))
    build_strictly(repo)
    assert list(contents(repo.site)) == ["page.html"]
    repo.site = repo.root / "site-docs"
    assert "Our own" in text_of(repo.page("architecture/").h1)
    assert "Start here" in text_of(repo.page("handbook-2/kb/").h1)


@pytest.mark.parametrize(
    ("docs", "reason"),
    [
        ({"docs/old.md": b"caf\xe9"}, "docs/old.md can't be read as UTF-8"),
        ({"docs/a.md": "[x](https://[your-host]/a)"}, "docs/a.md has a link with brackets in its host"),
        ({"docs/a.md": "# A", "docs/conf.py": ""}, "its conf.py suggests that another tool builds it"),
    ],
)
def test_docs_that_would_not_build_are_left_out(repo, init, docs, reason):
    assert reason in init(repo.write(docs))
    assert config_of(repo)["docs_dir"] == ".rebasely"


@pytest.mark.parametrize(
    ("files", "owner"),
    [
        ({}, "maintainers"),
        ({"CODEOWNERS": "* @someone @acme/core # all\n/src/ @acme/web\n"}, "acme/core"),
        ({".github/CODEOWNERS": b"\xef\xbb\xbf* @acme/core\r\n/.rebasely/ @no\r\n"}, "no"),
        ({"docs/CODEOWNERS": "* someone@example.com\n!\n"}, "someone@example.com"),
        ({"CODEOWNERS": "/src/ @acme/web\n"}, "maintainers"),
    ],
)
def test_the_owner_comes_from_codeowners(repo, init, files, owner):
    init(repo.write(files))
    assert yaml.safe_load((repo.root / DECISION).read_text().split("---")[1])["owner"] == owner


@pytest.mark.parametrize(
    ("records", "site_file", "files", "prefix"),
    [
        ("doc/adr", "mkdocs.yml", {}, ""),
        (
            "docs/adr",
            "mkdocs.yml",
            {"docs/index.md": "# Home\n", "docs/architecture.md": "# A\n"},
            "handbook/",
        ),
        (
            "docs/decisions",
            "web/mkdocs.yml",
            {"web/docs/index.md": "# Home\n", "web/mkdocs.yml": "site_name: A\nplugins:\n  - rebasely\n"},
            "",
        ),
    ],
)
def test_pasting_its_advice_publishes_the_records_and_the_new_notes(
    repo, init, build_strictly, records, site_file, files, prefix
):
    record = "# 1. Use SQL\n\n## Status\n\nAccepted\n"
    output = init(repo.write(CODE | files | {f"{records}/0001-use-sql.md": record}))
    entry = output.partition(f"decision records in {records}/")[2].split("\n\n")[1]
    before = (repo.root / site_file).read_text().partition("  - rebasely")[0]
    build_strictly(repo.write({site_file: f"{before}{entry}\n"}), site_file)
    repo.site = (repo.root / site_file).parent / "site"
    assert "Use SQL" in text_of(repo.page(f"{prefix}records/kb/decisions/0001-use-sql/").h1)
    assert "Start here" in text_of(repo.page(f"{prefix}project/kb/").h1)
    assert repo.page(f"{prefix}project/architecture/").select(".rb-diagram")


def test_it_says_when_git_ignores_what_it_wrote(repo, init):
    assert f"Git ignores {INDEX}" in init(repo.write({".gitignore": ".*\n"}))


def test_a_config_that_cannot_be_read_is_reported(repo, init):
    assert "wrangler.toml:1: error[unreadable]" in init(repo.write(CODE | {"wrangler.toml": "name = \n"}))
    assert repo.findings() == []


def test_a_repository_that_is_a_vault_gets_a_site_of_its_notes(repo):
    repo.write(
        {".obsidian/app.json": "{}", "Queues.md": "On queues.", "secret.md": "---\ndraft: true\n---\nHush"}
    )
    assert "no .rebasely/ was started" in repo.cli("init").stdout
    repo.build()
    assert "On queues." in repo.page("kb/Queues/").get_text() and not list(repo.site.rglob("secret*"))


def test_the_printed_options_publish_a_vault_and_records_beside_the_code(repo):
    repo.write(
        {
            "src/a.ts": "export {};",
            "docs/.obsidian/app.json": "{}",
            "docs/A.md": "Words.",
            "adr/0001-b.md": "# B",
        }
    )
    printed = repo.cli("init").stdout
    config = (repo.root / "mkdocs.yml").read_text()
    entry = printed[printed.index("  - rebasely:") : printed.index("\nNext:")]
    repo.write({"mkdocs.yml": config[: config.index("  - rebasely:")] + entry}).build()
    assert (repo.site / "notes/kb/A").is_dir() and (repo.site / "records/kb/decisions/0001-b").is_dir()
