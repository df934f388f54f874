"""A stale note's banner, the marks that it leads to, and what of the code is published."""

import re

import pytest
from playwright.sync_api import expect

from browser import DESKTOP, PHONE, axe_violations
from crawl import dead_links
from helpers import PROJECT, Repo, files_with, text_of

PALETTE = [
    {"media": "(prefers-color-scheme: light)", "scheme": "default"},
    {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
]
CODE = """
export const MAX_TRIES = {tries};
export const unrelated = "{bystander}";
export const GREETING = "{greeting}";
export const DELAY = {delay};
export function pause() {{
  return {delay};
}}
"""
ATTACK = "</del><img src=x onerror=f()>"
RETRIES = """
Nothing here. It stops after `MAX_TRIES`, **which is 5**, as [[0001-retry]] says. Nor here.

| Name | Value |
|---|---|
| `DELAY` | 300 |

- It opens with `GREETING`. <!-- hush-comment -->

[The pause](/src/retry.ts#pause "embed")
"""
WITHHELD = ("docs/internal/excluded.ts", "src/untracked.ts", "src/deleted.ts", "docs/internal/moved.ts")


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    repo = Repo(tmp_path_factory.mktemp("stale"))
    repo.write({"src/retry.ts": CODE.format(tries=5, bystander="hush-a", greeting="hi", delay=300)})
    repo.write({"src/other.ts": "export const a = 1;\n", "src/b.test.ts": "1", "src/c.test.ts": "1"})
    repo.write({path: f'export const NAME{n} = "hush-old";\n' for n, path in enumerate(WITHHELD)})
    repo.note("retries", "Words.\n\n" * 40 + RETRIES, type="concept", describes=["src/retry.ts"])
    repo.note("vague", "It does things.", type="concept", describes=["src/other.ts", "src/*.test.ts"])
    keys = "It has `NAME0`. And `NAME1`. And `NAME2`. And `NAME3`. And `NAME4`."
    repo.note("keys", keys, type="concept", describes=[*WITHHELD, "src/moved.ts", ".rebasely/kb/guides/*"])
    repo.note("draft", "`NAME4` is hush-old.", draft=True).note("0001-retry", type="decision")
    repo.write({".rebasely/kb/index.md": "# Start\n", "docs/index.md": "# Home\n"}).commit("Start")
    repo.write({"src/retry.ts": CODE.format(tries=8, bystander="hush-b", greeting=ATTACK, delay=900)})
    repo.write({"src/other.ts": "export const a = 2;\n", "src/b.test.ts": "2", "src/c.test.ts": "2"})
    repo.write({path: f'export const NAME{n} = "hush-new";\n' for n, path in enumerate(WITHHELD)})
    repo.note("draft", "`NAME4` is hush-new.", draft=True).commit("Try harder", day="2026-02-01")
    repo.git("mv", "docs/internal/moved.ts", "src/moved.ts")
    repo.write({"src/deleted.ts": None, "src/moved.ts": 'export const NAME3 = "public";\n'})
    repo.commit("Tidy", day="2026-02-02")
    repo.git("rm", "--cached", "src/untracked.ts")
    repo.configure(
        {"fail_on_error": False, "stale_on": "code"},
        exclude_docs="internal/",
        repo_url="https://example.com/team/app",
        site_url=serve(repo.site),
        theme={"palette": PALETTE, "features": ["navigation.instant"]},
    ).build("--clean")
    repo.address = serve(repo.site)
    return repo


def test_each_sentence_is_quoted_with_its_change_and_marked_in_the_text(site):
    page = site.page("kb/concepts/retries/")
    found = {
        text_of(evidence.p): (
            [text_of(line) for line in evidence.select("del, ins")],
            text_of(page.select_one(f".rb-body {evidence.a['href']}"))[:60],
        )
        for evidence in page.select(".rb-banner--stale .rb-evidence")
    }
    sentence = "It stops after MAX_TRIES, which is 5, as 0001 retry says."
    assert found[sentence] == (["export const MAX_TRIES = 5;", "export const MAX_TRIES = 8;"], sentence)
    assert found["DELAY · 300"][1] == "DELAY"
    assert found["The pause"][0] == ["return 300;", "return 900;"]
    assert found["It opens with GREETING."][0][1] == f'export const GREETING = "{ATTACK}";'
    assert not page.select(".rb-page img")
    assert page.select_one(".rb-body mark strong") and page.select_one(".rb-body mark a.rb-link")
    assert page.select_one(".rb-banner--stale a[href$='src/retry.ts#L1']")
    assert "Check these too: 0001 retry." in text_of(page.select_one(".rb-banner--stale"))
    assert dead_links(site.site) == []


def test_with_no_sentence_it_says_so_and_shows_no_code(site):
    page = site.page("kb/concepts/vague/")
    assert "No sentence of the note matches" in text_of(page.select_one(".rb-banner--stale"))
    assert not page.select("mark, .rb-change")


def test_no_other_line_is_published(site):
    banner = site.page("kb/concepts/keys/").select_one(".rb-banner--stale")
    assert len(banner.select(".rb-evidence")) == 4
    assert not banner.select("del, ins")
    for word in ("hush-a", "hush-b", "hush-old", "hush-new"):
        assert files_with(site.site, word) == []
    assert files_with(site.site, "onerror=f()") == ["kb/concepts/retries/index.html"]
    assert "“DELAY · 300”" in (site.site / "kb/concepts/retries.md").read_text("utf-8").replace("`", "")


def test_a_line_that_may_hold_a_credential_is_named_and_not_shown(repo):
    lines = {
        "a.py": 'API_TOKEN: str = "hush-{}"',
        "b.yml": "DB_PASSWORD: hush-{}",
        "c.ts": 'const DSN = "postgres://app:hush-{}@db/app";',
        "d.go": 'package d\nvar Stripe = "hush-4eC39HqLyjWDarjtT1zdp7{}"',
        "e.ts": "const MAX_TOKENS = 300; // {}\nconst keyOf = makeKey('{}');",
    }
    text = "`API_TOKEN` is set. `DB_PASSWORD` too. So is `DSN`. And `Stripe`. And `keyOf`."
    repo.write({name: line.replace("{}", "old") for name, line in lines.items()})
    repo.note("keys", text, type="concept", describes=list(lines)).commit()
    repo.write({name: line.replace("{}", "new") for name, line in lines.items()}).commit("Rotate")
    repo.configure({"checks": {"stale": "info"}}).build()
    banner = repo.page("kb/concepts/keys/").select_one(".rb-banner--stale")
    assert len(banner.select(".rb-evidence")) == 5
    assert [text_of(line) for line in banner.select("ins")] == ["const keyOf = makeKey('new');"]
    assert files_with(repo.site, "hush-") == []


def test_the_manuals_template_leaves_all_code_out(repo):
    manual = (PROJECT / "docs/theming.md").read_text("utf-8")
    template = re.search(r"\{# overrides/rebasely/banner-stale.html #\}[^`]*", manual)[0]
    repo.write({"overrides/rebasely/banner-stale.html": template, "a.ts": 'const NAME = "hush-old";'})
    repo.note("keys", "It has `NAME`.", type="concept", describes=["a.ts"]).commit()
    repo.write({"a.ts": 'const NAME = "hush-new";'}).commit("Rotate")
    repo.configure({"checks": {"stale": "ignore"}}, theme={"custom_dir": "overrides"}).build()
    page = repo.page("kb/concepts/keys/")
    assert "Rotate" in text_of(page.select_one(".rb-banner--stale"))
    assert text_of(page.select_one("mark")) == "It has NAME."
    assert files_with(repo.site, "hush-") == []


@pytest.mark.parametrize(("scheme", "device"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "phone"])
def test_the_banner_leads_to_the_sentence_and_its_change(new_page, site, scheme, device):
    page = new_page(color_scheme=scheme, **device)
    page.goto(site.address + "kb/concepts/retries/", wait_until="networkidle")
    page.get_by_text("2 more sentences").press("Enter")
    assert axe_violations(page, ".rb-banner, mark") == []
    mark, card = page.locator(".rb-body mark", has_text="It stops"), page.get_by_role("tooltip")
    expect(mark).not_to_be_in_viewport()
    link = page.locator(".rb-evidence").get_by_role("link", name="It stops")
    link.tap() if device is PHONE else link.press("Enter")
    expect(mark).to_be_in_viewport(ratio=1)
    expect(card.locator("ins")).to_have_text("export const MAX_TRIES = 8;")
    expect(card).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.press("Escape")
    expect(card).to_have_count(0)
    page.locator(".rb-body mark", has_text="300").first.click()
    expect(card.locator("ins").first).to_have_text("export const DELAY = 900;")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_all_on_a_health_card_can_be_reached(new_page, site, device):
    page = new_page(**device)
    page.goto(site.address + "kb/health/")
    is_on_top = """target => {
        target.scrollIntoView({block: "center"});
        const { x, y, width, height } = target.getClientRects()[0];
        return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    card = page.locator(".rb-notes > li", has_text="review vague")
    card.locator("summary").click()
    targets = card.locator("a, code").all()
    assert len(targets) > 6 and all(target.evaluate(is_on_top) for target in targets)
    card.get_by_text("mkdocs-rebasely review").click(click_count=3)
    assert page.evaluate("getSelection().toString().trim()") == "mkdocs-rebasely review vague"
    expect(page.locator(".rb-notes > li", has_text="review retries").locator("em")).to_be_visible()
    card.click(position={"x": 8, "y": 8})
    expect(page.locator("h1")).to_have_text("Vague")
    fold = page.locator(".rb-facts details")
    assert fold.bounding_box()["height"] < 30
    expect(fold).to_have_css("border-top-width", "0px")
    fold.locator("summary").press("Enter")
    expect(fold.get_by_text("src/b.test.ts")).to_be_visible()
