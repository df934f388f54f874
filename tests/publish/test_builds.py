"""What a build leaves out besides the private notes' own pages."""

import pytest

from helpers import FILLER, files_with, text_of

SECRET = "zqsecretzq"


def test_a_file_in_a_vault_is_copied_only_if_something_public_names_it(repo):
    private = "---\nprivate: true\ncover: cover.png\n---\n[a](linked.png) ![](both.png) ![](../outside.png)"
    pages = {
        "docs/index.md": "# Home\n\n![](v/on-page.png)",
        "docs/v/a.md": "![](both.png) %% ![](remark.png) %%",
    }
    images = ("cover", "linked", "remark", "unnamed", "../outside")
    repo.write(pages | {"docs/v/b.md": private, "docs/v/on-page.png": "kept", "docs/v/both.png": "kept"})
    repo.write({f"docs/v/{name}.png": SECRET for name in images} | {"docs/own.png": "kept"})
    repo.configure({"format": "notes", "root": "docs/v"}).build()
    repo.cli("export", "site/out")
    assert files_with(repo.site, SECRET) == []
    assert {"own.png", "v/on-page.png", "out/v/on-page.png"} <= set(files_with(repo.site, "kept"))
    assert repo.page("kb/a/").select(".rb-body img")


def test_an_embed_shows_only_what_git_has_and_the_site_does_not_exclude(repo):
    files = {".dev.vars": SECRET, "docs/pay.md": SECRET, "staged.txt": "Staged words"}
    repo.write(files | {"docs/index.md": "# Home"}).git("add", "docs", "staged.txt")
    repo.note("a", "\n\n".join(f'[x](/{name} "embed")' for name in files))
    output = repo.configure(exclude_docs="pay.md").build("--no-strict").output
    assert output.count("held-back") == 2 and "git add" in output and "exclude_docs" in output
    assert files_with(repo.site, "Staged words") and not files_with(repo.site, SECRET)
    assert repo.cli("check").stdout.count("warning[held-back]") == 2


@pytest.mark.parametrize("header", ["---\ndraft: true\n---\n", "---\npublish: true\n---\n"])
def test_a_dirty_build_removes_what_has_become_private(repo, header):
    text = f"# {SECRET}\n\n![]({SECRET}.png) [[open]]"
    repo.write({f"v/{SECRET}.md": text, f"v/{SECRET}.png": "image", "v/open.md": "Open"})
    repo.write({"docs/index.md": "# Home", "docs/old.md": f"![[{SECRET}]]"})
    repo.configure({"format": "notes", "root": "v"}).build()
    assert len(files_with(repo.site, SECRET)) > 5
    repo.write({f"v/{SECRET}.md": header + text} if "draft" in header else {"v/open.md": header})
    repo.write({"docs/old.md": None}).build("--dirty")
    assert files_with(repo.site, SECRET) == [] and repo.page("kb/open/")


def test_a_prefix_does_not_undo_an_exclusion(repo):
    repo.note("a").note("b", SECRET).configure({"prefix": "hb"}, exclude_docs="kb/guides/b.md").build()
    assert repo.page("hb/kb/guides/a/") and not files_with(repo.site, SECRET)


@pytest.mark.parametrize("text", [FILLER, "Quite other words."])
def test_a_note_that_is_moved_and_made_private_leaves_no_trace_among_the_changes(repo, text):
    repo.write({f"v/{SECRET}.md": f"# {SECRET}\n\n{FILLER}", "v/a.md": "A"})
    repo.configure({"format": "notes", "root": "v", "compare_to": "HEAD~1"}).commit()
    repo.write(
        {f"v/{SECRET}.md": None, "v/old/b.md": f"---\nprivate: true\n---\n# {SECRET}\n\n{text}"}
    ).commit()
    repo.build()
    assert files_with(repo.site, SECRET) == []
    assert SECRET not in repo.cli("diff", "--base", "HEAD~1", "--format", "markdown").output


def test_a_record_does_not_name_the_draft_that_supersedes_it(repo):
    old = f"# 1. Hire\n\n## Status\n\nSuperseded by [4. {SECRET}](0004-{SECRET}.md)\n\n## Context\n\n{FILLER}"
    new = f"---\ndraft: true\n---\n# 4. {SECRET}\n\n## Status\n\nAccepted\n"
    repo.write({"adr/0001-hire.md": old, f"adr/0004-{SECRET}.md": new}).configure({"format": "adr"}).build()
    page = text_of(repo.page("kb/decisions/0001-hire/"))
    assert "Superseded" in page and "does not exist" not in page and not files_with(repo.site, SECRET)


def test_a_decision_does_not_name_the_draft_that_supersedes_it(repo):
    repo.note("0001-hire", type="decision", status="superseded", superseded_by=f"0002-{SECRET}")
    repo.note(f"0002-{SECRET}", type="decision", draft=True).build()
    assert "names no successor on this site" in text_of(repo.page("kb/decisions/0001-hire/"))
    assert files_with(repo.site, SECRET) == []


def test_a_private_note_is_dropped_from_the_nav(repo):
    repo.write({"docs/index.md": "# Home", "docs/v/a.md": "A", "docs/v/b.md": "---\ndraft: true\n---\n"})
    nav = ["index.md", "v/a.md", {SECRET: "v/b.md"}]
    repo.configure({"format": "notes", "root": "docs/v"}, nav=nav).build()
    assert files_with(repo.site, SECRET) == []


def test_attachments_go_by_who_names_them_and_not_by_how(repo):
    kept = [
        "v/a(1).png",
        "v/Tom's hat.png",
        "v/one.png",
        "v/two.png",
        "v/c#.png",
        "v/late.png",
        "img/both.png",
    ]
    page = """
        ![](v/a(1).png) ![](<v/Tom's hat.png>) <img srcset="v/one.png 1x,v/two.png 2x"> ![](v/c%23.png)

        `<!--` ![](v/late.png)
    """
    private = f"---\ndraft: true\ncover: ../img/{SECRET}.png\n---\n![](../img/both.png) ![]({SECRET}/a.png)"
    repo.write({"docs/index.md": page, "docs/v/b.md": private, "overrides/part.html": "'img/both.png'"})
    repo.write({"docs/v/a.md": "%% ![](../img/remark.png) %%", f"docs/v/{SECRET}/a.png": "excluded"})
    repo.write({f"docs/img/{name}.png": SECRET for name in (SECRET, "remark")})
    repo.write({f"docs/{name}": "kept image" for name in kept})
    options = {"format": "notes", "root": "docs/v"}
    repo.configure(options, theme={"custom_dir": "overrides"}, exclude_docs=f"{SECRET}/").build()
    assert files_with(repo.site, SECRET) == [] and files_with(repo.site, "kept image") == sorted(kept)


def test_neither_a_record_nor_a_concept_gives_away_a_draft_of_another_base(repo):
    link = f"[2. {SECRET} plan](0002-{SECRET}.md)"
    draft = f"---\ndraft: true\n---\n# 2. {SECRET} plan\n\nStatus: Accepted\n"
    record = f"# 1. Hire\n\nStatus: Accepted\n\nAmended by {link}, [our plan](0002-{SECRET}.md)"
    repo.write({"docs/index.md": link.replace("(", "(../adr/")})
    repo.write({"adr/0001-hire.md": record, "adr/README.md": f"- {link}", f"adr/0003-{SECRET}.md": draft})
    bases = [{"name": "a", "format": "adr", "root": "adr"}, {"name": "r", "root": "."}]
    repo.note("all", type="concept", describes=["adr/**"]).configure({"bases": bases, "compare_to": "HEAD"})
    repo.commit()
    repo.write(
        {f"adr/0002-{SECRET}.md": draft, f"adr/0003-{SECRET}.md": None, "adr/chart.txt": "new"}
    ).build()
    assert files_with(repo.site, SECRET) == [] and files_with(repo.site / "r/changes", "adr/chart.txt")
    assert "Amended by a private note, our plan" in text_of(repo.page("a/kb/decisions/0001-hire/"))


def test_an_export_that_keeps_outdated_pages_does_not_keep_private_ones(repo):
    notes = {"v/a.md": f"{SECRET} ![]({SECRET}.png)", "v/edited.md": "B", "v/shut/c.md": "C", "v/d.md": "D"}
    repo.write(notes | {f"v/{SECRET}.png": "image"})
    repo.configure({"format": "notes", "root": "v", "fail_on_error": False}).cli("export", "site")
    assert files_with(repo.site, SECRET)
    repo.write({name: f"---\ndraft: true\n---\n{notes[name]}" for name in ("v/a.md", "v/edited.md")})
    repo.write({"site/kb/edited.md": "Mine"})
    (repo.root / "v/shut").chmod(0)
    output = repo.limited("mkdocs-rebasely", "export", "site").output
    (repo.root / "v/shut").chmod(0o755)
    assert files_with(repo.site, SECRET) == [] and (repo.site / "kb/shut/c.md").is_file()
    assert "edited.md is left" in output and (repo.site / "kb/edited.md").read_text() == "Mine"


def test_a_name_that_only_private_notes_share_is_no_broken_link(repo):
    repo.write({f"v/{folder}/{SECRET}.md": "---\ndraft: true\n---\n" for folder in "xy"})
    repo.write({"v/a.md": f"See [[{SECRET}|the plan]]."}).configure({"format": "notes", "root": "v"}).build()
    assert files_with(repo.site, SECRET) == [] and "See the plan." in text_of(repo.page("kb/a/"))


def test_the_subject_of_a_commit_does_not_tell_of_a_private_note(repo):
    repo.configure().note("a").commit("Public subject")
    repo.note("b").note(f"{SECRET}-plan", draft=True).commit(f"Add the {SECRET.upper()} plan")
    repo.note("c").note(f"{SECRET}-plan", "More.", draft=True).commit(f"Say more of {SECRET}")
    repo.build()
    assert files_with(repo.site, SECRET) == [] and files_with(repo.site, "Public subject")


def test_the_nav_and_the_sites_pages_may_name_what_is_private_by_its_address(repo):
    addresses = [f"kb/guides/{SECRET}.md", f"kb/guides/{SECRET}/", f"/kb/guides/{SECRET}.html", "kb/guides/"]
    links = " ".join(f"[label]({address})" for address in addresses)
    page = f"# Home\n\n{links} [label][a] [open](kb/concepts/a.md)\n\n[a]: kb/guides/{SECRET}.md"
    repo.write({"docs/index.md": page}).note(SECRET, draft=True).note(
        "a", type="concept", describes=["docs/**"]
    )
    nav = ["index.md", {SECRET: [{SECRET: [addresses[0]]}]}, {SECRET: "kb/guides/"}]
    repo.configure(nav=nav).build()
    repo.cli("export", "site/out")
    assert files_with(repo.site, SECRET) == []
    assert "label label label label label open" in text_of(repo.page("."))
    assert repo.page(".").select("article a[href='kb/concepts/a/']")
