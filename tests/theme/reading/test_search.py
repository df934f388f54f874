"""The theme's own search: Material's under `search: theme`, and that of MkDocs' themes."""

import pytest

ODD = 'A <img src=x onerror=f()> & "b"'
FIRST, SECOND = "0001 Retry with pigeons (superseded)", "0002 Sweep the table (superseded)"
THIRD = "0003 Set an alarm"


@pytest.fixture(params=["material", "readthedocs"])
def search(request, page, serve, themed, build_base):
    """Gives the titles of the results. They come late, so it first waits for another query's to go."""
    is_material = request.param == "material"
    site = build_base(options={"search": "theme"}) if is_material else themed(request.param)
    page.goto(serve(site.site) + ("" if is_material else "search.html"))
    box = page.locator("[name=query]" if is_material else "#mkdocs-search-query")
    titles = page.locator(".md-search-result h1" if is_material else "#mkdocs-search-results h3")

    def enter(query):
        box.fill(query)
        box.press("End")

    def find(query):
        enter("qqqq")
        titles.first.wait_for(state="detached")
        enter(query)
        titles.first.wait_for()
        return titles.all_text_contents()

    if not is_material:
        # The box does nothing until the index is ready.
        with page.expect_console_message(lambda message: "search ready" in message.text):
            page.reload()
        page.wait_for_function("window.min_search_length > 0")
    find.is_material = is_material
    return find


def test_superseded_decisions_say_so_and_follow_the_one_in_force(search):
    found = [title for title in search("retry with pigeons") if title.startswith("000")]
    assert found[0] == THIRD
    assert sorted(found[1:]) == [FIRST, SECOND]
    if search.is_material:
        assert found == [THIRD, SECOND, FIRST]
    assert search("sweep the table")[0] == THIRD


def test_a_note_is_found_by_its_id_and_its_own_words_only(search):
    found = search("intake")
    assert "Accepting a réquest" in (found[:1] if search.is_material else found)
    assert THIRD in search("0003-alarm")[0]
    assert search("oddities") == [ODD]
    # One is in a diagram; a backlink on Storage quotes the other.
    assert search("zebra marmot") == ["Accepting a réquest"]
