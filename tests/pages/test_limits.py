"""What is too large to show in full."""


def test_the_contents_and_the_search_take_the_first_thousand_headings(repo):
    repo.note("long", "".join(f"## Part {number}\n\nWord{number}.\n\n" for number in range(1200))).build()
    page, index = repo.page("kb/guides/long/"), (repo.site / "search/search_index.json").read_text()
    assert len(page.select(".rb-body h2")) == 1200
    assert len(page.select(".rb-column .md-nav--secondary a")) == 999
    assert "#part-998" in index and "#part-999" not in index and "Word1199" in index


def test_an_image_past_the_limit_is_a_finding_and_is_not_published(repo):
    repo.write({"big.svg": b" " * (25 * 2**20 + 1)}).note("a", "![Big](/big.svg)").configure()
    assert "big.svg:1: warning[limit]" in repo.build("--clean").output
    assert not list(repo.site.rglob("big*"))
