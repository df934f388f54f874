"""Reads a built site as a link checker would."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit


class _Page(HTMLParser):
    """The anchors and the links of a page. Building its whole tree would take several times as long."""

    def __init__(self, content):
        super().__init__()
        self.ids, self.links = {""}, set()
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.ids.update(value for name, value in attributes if name == "id")
        self.links.update(value or "" for name, value in attributes if name in ("href", "src"))


def files_of(site):
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }


def dead_links(site):
    files = files_of(site)
    pages = {
        name: _Page(content)
        for name, content in files.items()
        if name.endswith(".html") and name != "404.html"
    }
    ids = {name: page.ids for name, page in pages.items()}
    links = [(name, link) for name, page in pages.items() for link in sorted(page.links)]
    if "search/search_index.json" in files:
        links += [("", doc["location"]) for doc in json.loads(files["search/search_index.json"])["docs"]]
    assert len(links) > 100
    dead = []
    for name, link in links:
        url = urlsplit(urljoin(f"http://site/{name}", link))
        target = unquote(re.sub("/$", "/index.html", url.path))[1:]
        if url.netloc == "site" and (
            target not in files or unquote(url.fragment) not in ids.get(target, [""])
        ):
            dead.append((name, link))
    return dead
