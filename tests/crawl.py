"""Reads a built site as a link checker would."""

import json
import re
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup


def files_of(site):
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }


def dead_links(site):
    files = files_of(site)
    pages = {
        name: BeautifulSoup(content, "html.parser")
        for name, content in files.items()
        if name.endswith(".html") and name != "404.html"
    }
    ids = {name: {"", *(tag["id"] for tag in page.select("[id]"))} for name, page in pages.items()}
    links = [
        (name, tag.get("href") or tag.get("src"))
        for name, page in pages.items()
        for tag in page.select("[href], [src]")
    ]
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
