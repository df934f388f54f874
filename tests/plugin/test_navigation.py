from helpers import Repo, text_of

SYSTEM = {".rebasely/architecture/system.yaml": "components:\n  mail: { kind: external }\n"}


def top_level(page):
    items = page.select(".md-nav--primary > ul > li")
    return [text_of(item.select_one(".md-nav__link")) for item in items]


def entries(page):
    return [
        text_of(each)
        for each in page.select(".md-nav--primary a.md-nav__link")
        if not each["href"].startswith("#")
    ]


def test_our_sections_come_last_with_decisions_in_number_order(repo):
    for id, title in (("0010-a", "A"), ("0003-queue", "Queue"), ("0009-z", "Z")):
        repo.note(id, type="decision", title=title)
    repo.write(SYSTEM | {"docs/index.md": "# Home", "docs/zoo.md": "# Zoo"}).configure(
        nav=["index.md", "zoo.md"]
    ).build()
    page = repo.page("")
    assert top_level(page) == ["Home", "Zoo", "Knowledge", "Architecture"]
    assert [each for each in entries(page) if each in ("A", "Queue", "Z")] == ["Queue", "Z", "A"]
    assert repo.page("zoo/").select_one("link[rel=next]")["href"] == "../kb/"


def test_an_explicit_nav_places_and_names_our_sections_and_pages(repo):
    repo.note("a").note("b").note("0001-c", type="decision").write(SYSTEM)
    nav = [
        "index.md",
        {"System": ["architecture/"]},
        {"Why": "kb/decisions/"},
        {"Start": "handbook/kb/guides/b.md"},
        {"Notes": "handbook/kb/"},
    ]
    repo.configure({"prefix": "handbook"}, nav=nav).build()
    page = repo.page("")
    assert top_level(page) == ["Home", "System", "Why", "Start", "Notes"]
    assert [entries(page).count(title) for title in ("A", "B", "Start", "0001 c", "mail")] == [1, 0, 1, 1, 1]


def test_a_page_may_be_named_by_its_url_with_or_without_the_prefix(repo):
    nav = [{"Start": "kb/index.md"}, {"State": "kb/health/"}, {"Mail": "hb/architecture/components/mail/"}]
    repo.note("a").write(SYSTEM).configure({"prefix": "hb"}, nav=nav, not_in_nav="index.md").build()
    found = {text_of(each): each["href"] for each in repo.page("").select(".md-nav--primary > ul > li > a")}
    assert found == {"Start": "hb/kb/", "State": "hb/kb/health/", "Mail": "hb/architecture/components/mail/"}


def test_a_notes_page_does_not_grow_with_the_base(tmp_path):
    sizes = []
    for count in (60, 240):
        repo = Repo(tmp_path / str(count)).note("hub")
        for n in range(count):
            repo.note(f"n{n:03}", "See [[hub]].")
        repo.build()
        sizes.append([(repo.site / f"kb/guides/{id}/index.html").stat().st_size for id in ("n030", "hub")])
    assert all(abs(large - small) < 200 and large < 40_000 for small, large in zip(*sizes, strict=True))
    assert {"N029", "N030", "N031"} <= set(entries(repo.page("kb/guides/n030/")))
    assert len(repo.page("kb/guides/").select(".rb-table tbody tr")) == 241
    assert len(repo.page("kb/guides/hub/backlinks/").select(".rb-backlinks li")) == 240
    assert repo.page("kb/guides/hub/").select_one('.rb-backlinks a[href="backlinks/"]')
