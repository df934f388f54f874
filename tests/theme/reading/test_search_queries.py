"""Typos, inflections, names with signs and quoted phrases, in the browser and for agents alike."""

import random
import re

import pytest
from playwright.sync_api import expect

from browser import DESKTOP, PHONE, axe_violations
from helpers import Repo
from searching import PALETTE, agents_results, find, said

NOTES = {
    "signing": "Each signature goes to a mailbox on Kubernetes, for the deliveries of the server.",
    "several": "Several words, and one that is a typo away from another: cachet.",
    "caching": "The cache is warm.",
    "russian": "Сообщения ждут в очереди. Ошибок нет, запросами управляет новый сервер.",
    "ukrainian": "Повідомлення чекають у черзі на серверів.",
    "letters": "Đường phố, Łódź, Søren, Ærø, cœur, Işık.",
    "hyphen": "It uses SHA-256, e-mail and `max-poll-records`.",
    "joined": "It uses sha512, email and `DEFAULT_MAX_RETRY_DELAY`.",
    "phrase": "Nothing yet.\n\nStart with a cold drink.\n\n## Later\n\nAfter (a *cold* start), wait a bit.",
    "scattered": "It was cold. Start again, cold, then start. A cold\n\nstart. Cold starts. A bit of a wait.",
    "version": "Upgrade to v2.14.3.",
    "numbers": "## 2 14 3\n\nNot 2.14.30, 1.2.14.3, 14.3, 2.14 or 3.2. Take 2, 14, 3.",
    "plus": "The client is in C++17.",
    "sharp": "The client (C#/F#) runs on .NET with `--force`.",
    "c": "C, plain C: a C client. No net, no force, nor a++ or # F.",
    "japanese": "ウェブフックの署名を検証する。",
    "markup": "`<img src=x onerror=alert(1)>` is no picture.",
}
ONLY = {
    "signing": "signiture mailbx kuberntes ignature xsignature zignature isgnature signatuer signitures "
    "delivry kubernt",
    "russian": "очередь очередей ошибка запрос сообщение управлять новая очиредь",
    "ukrainian": "повідомлень",
    "letters": "duong lodz soren aero coeur isik ŁÓDŹ",
    "hyphen": 'maxpollrecords "sha-256"',
    "joined": "maxretrydelay defaultmaxretrydelay retrydelay defaultmaxretyrdelay",
    "sharp": '"C#" ".NET"',
    "plus": '"C++"',
    "version": '"2.14.3"',
    "japanese": '"署名を検証"',
}
RESULTS = {query: [id] for id, queries in ONLY.items() for query in queries.split()} | {
    '"cold start"': ["phrase"],
    "“COLD  start”": ["phrase"],
    '"a cold start, wait a bit."': ["phrase"],
    '"cold. Start"': ["scattered"],
    '"cold start" "cold drink" kubernetes': ["phrase"],
    '"the client is"': ["plus"],
    "«в очереди»": ["russian"],
    '"start cold"': [],
    '"cold start" "is warm"': [],
    '"signiture"': [],
    '"検証を署名"': [],
    '"old wording"': ["0001-old"],
    '"shared wording"': ["0002-new", "0001-old"],
    "sha257": [],
    "sgnitur": [],
    "cache": ["caching", "several"],
    "cahce": ["caching", "several"],
    "sever": ["several", "signing"],
    "email": ["hyphen", "joined"],
}
FIRST = {
    "2.14.3": "version",
    "C++": "plus",
    "C++ plain": "plus",
    "c#": "sharp",
    "F#": "sharp",
    "C# client": "sharp",
    ".NET": "sharp",
    "--force": "sharp",
    "C": "c",
    "sha256": "hyphen",
    "SHA-512": "joined",
    "maxRetryDelay": "joined",
    '"cold drink': "phrase",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("queries"))
    for id, text in NOTES.items():
        repo.note(id, text, title=id)
    old = {"status": "superseded", "superseded_by": "0002-new"}
    repo.note("0001-old", "Old wording. Shared wording.", title="0001-old", type="decision", **old)
    repo.note("0002-new", "Shared wording.", title="0002-new", type="decision", status="accepted")
    for number in range(40):
        repo.note(f"many-{number}", "Green tea." if number < 32 else "Tea, green.", title=f"many-{number}")
    theme = {"palette": PALETTE, "features": ["search.highlight"]}
    repo.configure(theme=theme, docs_dir=".rebasely", use_directory_urls=False).build()
    return repo


@pytest.fixture
def home(page, site):
    page.goto((site.site / "kb/guides/c.html").as_uri())
    return page


def test_the_site_finds_each_from_disk(home):
    assert {query: find(home, query) for query in RESULTS} == RESULTS
    assert {query: find(home, query)[0] for query in FIRST} == FIRST


def test_agents_find_the_same(site):
    results = agents_results(site, [*RESULTS, *FIRST])
    ids = {query: [hit["id"] for hit in hits] for query, hits in results.items()}
    assert {query: ids[query] for query in RESULTS} == RESULTS
    assert {query: ids[query][0] for query in FIRST} == FIRST
    assert results['"cold start"'][0]["heading"] == "Later"
    assert "Each signature" in results["signiture"][0]["snippet"]


def test_what_matched_is_marked(home):
    wanted = {
        "signiture": ["signature"],
        "очередь": ["очереди"],
        "lodz": ["Łódź"],
        "sha256": ["SHA-256"],
        "maxretrydelay": ["MAX_RETRY_DELAY"],
        '"cold start"': ["cold start"],
        '"C#"': ["C#"],
        '"<img src=x onerror"': ["img src=x onerror"],
    }
    marks = home.locator(".rb-result").first.locator("mark")
    assert {query: find(home, query) and marks.all_text_contents() for query in wanted} == wanted
    assert home.locator(".rb-result img").count() == 0


@pytest.mark.parametrize(("scheme", "device"), [("light", DESKTOP), ("dark", PHONE)])
def test_the_keyboard_leads_to_the_marked_words(new_page, serve, site, scheme, device):
    page = new_page(**device, color_scheme=scheme)
    for query, address, mark in [
        ("kuberntes", r"signing\.html", "Kubernetes"),
        ('"cold start"', r"phrase\.html.*#later", "cold start"),
    ]:
        page.goto(serve(site.site) + "kb/guides/c.html")
        page.keyboard.press("/")
        page.keyboard.type(query)
        expect(said(page)).to_have_text("1 matching document")
        expect(page.locator(".rb-result mark")).to_have_text(mark)
        expect(page.locator(".rb-result mark")).to_be_in_viewport()
        page.wait_for_function("document.getAnimations().length === 0")
        assert axe_violations(page, "[data-rb-search]") == []
        page.keyboard.press("Enter")
        page.wait_for_url(re.compile(address))
        marks = page.locator("article mark[data-md-highlight]")
        expect(marks.first).to_be_in_viewport()
        assert "".join(marks.all_text_contents()) == mark


def test_the_count_of_a_common_phrase_is_an_estimate_until_all_are_read(home):
    find(home, '"green tea"')
    expect(said(home)).to_have_text("≈32 matching documents")
    home.add_style_tag(content=".rb-result.rb-result { height: 1px; overflow: hidden }")
    expect(said(home)).to_have_text("32 matching documents")
    expect(home.locator(".rb-result")).to_have_count(32)


def test_a_phrase_that_stands_nowhere_fetches_no_document(home):
    """One note has its first, middle and last two words, but not in a row."""
    asked = []
    home.on("request", lambda request: asked.append(request.url))
    home.locator("[name=query]").fill('"a cold drink a cold"')
    expect(said(home)).to_have_text("No matching documents")
    assert [url for url in asked if "phrases-" in url] and not [url for url in asked if "pages-" in url]


def test_enter_tries_again_after_the_index_did_not_load(page, serve, site):
    """A host that wants the reader to sign in answers with something, but not with the index."""
    page.route("**/rebasely/search/*", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(serve(site.site) + "kb/guides/c.html")
    page.keyboard.press("/")
    page.keyboard.type("mailbox")
    expect(said(page)).to_contain_text("did not load")
    page.unroute("**/rebasely/search/*")
    page.keyboard.press("Enter")
    expect(page.locator(".rb-result h1")).to_have_text("signing")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"signing\.html"))


def test_any_text_gets_an_answer_and_the_same_one_as_agents_get(home, site):
    chance = random.Random(2)
    signs = [*'"""“”«»\'()[*+?\\$.-:~=#_   İßł概\u0301🙂𐐀', "<b>", "__proto__", "constructor", "2.14"]
    words = " ".join(NOTES.values()).split()
    queries = [
        "\u0301",
        '""',
        '"',
        '"."',
        "?ca",
        "~",
        "x" * 5000,
        '"a" ' * 300,
        '"' + "cold start " * 200 + '"',
    ]
    for _ in range(40):
        pieces = chance.choices(signs, k=chance.randint(1, 3)) + chance.choices(words, k=chance.randint(0, 2))
        queries.append("".join(chance.sample(pieces, len(pieces))).strip() or "?")
    for query, hits in agents_results(site, queries).items():
        titles = [title for title in find(home, query) if title in NOTES or title[0] in "0m"]
        assert titles == [hit["id"] for hit in hits][: len(titles)] and bool(titles) == bool(hits), query
