"""Puts our search behind Material's search box."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from html import unescape
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, Environment
from mkdocs.config.defaults import MkDocsConfig

from .._write.search.documents import Document, DocumentSection
from .._write.search.files import search_files
from .._write.search.index import Index
from .pages import GeneratedPage

_PARTIAL = "partials/search.html"
_OUR_MARK = """aria-label="{{ lang.t('search') }}" data-rb-search"""
_OWN_SETTINGS = ("lang", "separator", "pipeline", "fields", "jieba_dict", "jieba_dict_user")
# These bring a search of their own, or build one site for each language.
_OWN_PLUGINS = ("techdocs-core", "i18n")
_BLOCK_TAG = re.compile(r"</?(?:p|pre|li|ol|ul)>")
# Material's index has only bare tags. Its segmenter for Chinese puts a zero-width space between words.
_MARKUP = re.compile(r"</?\w+>|\u200b")


def uses_our_search(config: MkDocsConfig, wanted: str) -> bool:
    """Whether our search replaces the theme's.

    Ask before the theme's plugin fills in its defaults, which hides what the user has set.
    """
    plugin = config.plugins.get("material/search")
    if wanted == "theme" or not plugin or not plugin.config["enabled"]:
        return False
    partials = [folder for folder in config.theme.dirs if Path(folder, _PARTIAL).is_file()]
    if len(partials) != 1 or any(name in config.plugins for name in _OWN_PLUGINS):
        return False
    return wanted == "builtin" or not any(plugin.config.get(name) for name in _OWN_SETTINGS)


def take_over_box(env: Environment) -> None:
    """Removes the attributes by which Material finds its search box, so that only our search runs."""
    assert env.loader
    source = env.loader.get_source(env, _PARTIAL)[0].replace(' name="search"', "")
    source = source.replace('data-md-component="search"', _OUR_MARK)
    env.loader = ChoiceLoader([DictLoader({_PARTIAL: source}), env.loader])


def index_files(ours: Iterable[GeneratedPage], entries: Iterable[Mapping[str, Any]]) -> dict[str, bytes]:
    """`entries` are those of the theme's plugin, which has obeyed each page's `search.exclude`."""
    pages = {page.url: page for page in ours}
    urls = {page.entry.address: url for url, page in pages.items()}
    others = (entry for entry in entries if entry["location"].partition("#")[0] not in pages)
    index = Index([*(page.document for page in pages.values() if page.is_searched), *_documents(others)])
    return search_files(index, lambda document: urls.get(document.key, document.key))


def _documents(entries: Iterable[Mapping[str, Any]]) -> Iterator[Document]:
    by_page = defaultdict(list)
    for entry in entries:
        by_page[entry["location"].partition("#")[0]].append(entry)
    for url, own in by_page.items():
        boost = own[0].get("boost", 1)
        yield Document(
            key=url,
            title=_plain(own[0]["title"]),
            sections=tuple(map(_section, own)),
            labels=tuple(own[0].get("tags", ())),
            boost=boost if isinstance(boost, int | float) else 1,
        )


def _section(entry: Mapping[str, Any]) -> DocumentSection:
    anchor = entry["location"].partition("#")[2]
    blocks = filter(None, map(_plain, _BLOCK_TAG.split(entry["text"])))
    return DocumentSection(anchor, _plain(entry["title"]) if anchor else "", tuple(blocks))


def _plain(html: str) -> str:
    return unescape(_MARKUP.sub("", html)).strip()
