"""Asks the search, through a site's box or as an agent does."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from mcp import Client
from playwright.sync_api import expect

from mkdocs_rebasely._cli.settings import Settings
from mkdocs_rebasely._mcp import make_server
from mkdocs_rebasely._read.site.options import parse_options

PALETTE = [
    {"media": "(prefers-color-scheme: light)"},
    {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
]


def said(page):
    return page.locator(".md-search-result__meta")


def find(page, query):
    """The titles that are drawn. Nothing is drawn for an empty box, so none are those of another query."""
    box = page.locator("[name=query]")
    box.fill("")
    expect(said(page)).to_have_text("Type to start searching")
    box.fill(query)
    expect(said(page)).to_contain_text("matching")
    return page.locator(".rb-result h1").all_text_contents()


def agents_results(repo, queries):
    """The results of `kb.search` for each query."""
    settings = Settings(parse_options({}, repo.root))

    async def ask():
        async with Client(make_server(settings.project, settings.load, underscores=False)) as client:
            answers = {query: await client.call_tool("kb.search", {"query": query}) for query in queries}
            return {query: answer.structured_content["results"] for query, answer in answers.items()}

    # Playwright has this thread's event loop.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, ask()).result()
