"""Wherever mkdocs.yml, the root and the repository are, the site is the same."""

import pytest
import yaml

from helpers import Repo, text_of
from mkdocs_rebasely._pages.addresses import Addresses

SYSTEM = {".rebasely/architecture/system.yaml": "components:\n  mail: { kind: external }\n"}


def published(repo):
    return {path.relative_to(repo.site).as_posix() for path in repo.site.rglob("*") if path.is_file()}


def hrefs(repo, url):
    return [each.get("href") for each in repo.page(url).select(".rb-body a")]


def test_a_config_in_a_subfolder_of_a_root_in_a_subfolder_of_a_worktree(repo, tmp_path):
    service = Repo(repo.root / "services/api", git=False).write(
        {"src/a.txt": "a", "website/docs/index.md": "# Home"}
    )
    service.note(
        "a",
        "[x](/src/a.txt) [y](../../../../../LICENSE)",
        type="concept",
        describes=["src/**"],
        folder=".duragit/kb",
    )
    service.write(
        {
            "website/mkdocs.yml": yaml.safe_dump(
                {"site_name": "T", "theme": "material", "plugins": ["rebasely"]}
            )
        }
    )
    repo.write({"LICENSE": ""}).commit()
    repo.git("remote", "add", "origin", "https://user:hunter2@github.com/acme/app.git")
    repo.git("worktree", "add", "--quiet", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked", git=False)
    result = linked.mkdocs("build", "--strict", "-f", "services/api/website/mkdocs.yml", "-d", linked.site)
    assert result.code == 0, result.output
    forge = "https://github.com/acme/app"
    assert hrefs(linked, "kb/concepts/a/") == [
        f"{forge}/blob/main/services/api/src/a.txt",
        f"{forge}/blob/main/LICENSE",
    ]
    edit = linked.page("kb/concepts/a/").select_one("a[rel=edit]")["href"]
    assert edit == f"{forge}/edit/main/services/api/.duragit/kb/concepts/a.md"
    assert not any(b"hunter2" in (linked.site / path).read_bytes() for path in published(linked))


def test_with_no_forge_a_link_to_code_is_a_plain_path(tmp_path):
    repo = Repo(tmp_path, git=False).write({"src/a.txt": "a"}).note("a", "[the code](/src/a.txt#L1)")
    repo.build()
    assert hrefs(repo, "kb/guides/a/") == [None]
    assert "the code (src/a.txt#L1)" in text_of(repo.page("kb/guides/a/").article)


def test_the_folder_itself_as_docs_dir(repo):
    repo.note("a").write(
        SYSTEM | {".rebasely/kb/index.md": "# Start\n\n[[a]]", ".rebasely/workflows/ci.yml": "jobs: {a: }"}
    )
    repo.write({".rebasely/extra.css": "a {}", ".rebasely/stray.html": "<script></script>"})
    repo.configure(docs_dir=".rebasely", extra_css=["extra.css"]).build()
    files = published(repo)
    assert "extra.css" in files and not any(path.endswith((".yaml", ".yml", "stray.html")) for path in files)
    assert [path for path in files if path.endswith("/a/index.html")] == ["kb/guides/a/index.html"]
    assert (text_of(repo.page("").h1), hrefs(repo, "")) == ("Start", ["kb/guides/a/"])
    assert len(repo.page("kb/").select('.md-nav--primary a[href="guides/a/"]')) == 1


@pytest.mark.parametrize(
    ("files", "url", "heading"),
    [
        ({".rebasely/kb/index.md": "Just this."}, "kb/", "Knowledge base"),
        (SYSTEM, "architecture/", "Architecture"),
        ({".rebasely/workflows/ci.yml": "jobs: {a: }"}, "workflows/", "Workflows"),
    ],
)
def test_any_one_part_makes_a_site_and_its_home(repo, files, url, heading):
    repo.write(files | {"docs/other.md": "# Other"}).build()
    assert text_of(repo.page(url).h1) == text_of(repo.page("").h1) == heading
    assert not any(part.startswith(".") for path in published(repo) for part in path.split("/"))


def test_awkward_names_get_pages_of_their_own(repo):
    names = ["index", "README", "a/b", "../../up", "API", "api", "a b?#%", "nul", "x.md", "概要", "x" * 300]
    system = yaml.safe_dump({"components": {name: {"kind": "external"} for name in names}}, sort_keys=False)
    repo.write({".rebasely/architecture/system.yaml": system}).note("index").note("readme").build()
    found = {
        text_of(each): each["href"]
        for each in repo.page("architecture/components/").select(".rb-table td:first-child a")
    }
    assert list(found) == names and found["api"] == "api/"
    assert len({href.lower() for href in found.values()}) == len(names)
    titles = [
        text_of(repo.page(path).h1) for path in published(repo) if path.startswith("architecture/components/")
    ]
    assert sorted(titles) == sorted([*names, "Components"])
    assert (
        len([path for path in published(repo) if path.startswith("kb/guides/") and path.endswith(".html")])
        == 3
    )


def test_a_slug_depends_on_the_name_alone():
    assert Addresses().allot("key", "architecture", "a/b") == "architecture/a-b-c14cdd.md"


def test_the_users_own_llms_txt_stands(repo):
    assert "info[url-clash]" in repo.note("a").write({"docs/llms.txt": "Mine"}).build().output
    assert (repo.site / "llms.txt").read_text() == "Mine"
