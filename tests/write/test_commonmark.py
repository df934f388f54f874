"""The examples of the CommonMark specification, each read as a note and written as HTML."""

import re
import sys
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from helpers import Repo
from mkdocs_rebasely._project import Project
from mkdocs_rebasely._read.site.options import parse_options
from mkdocs_rebasely._write.html.nodes import NodeWriter
from mkdocs_rebasely._write.links import PageLinks

SPECIFICATION = Path(sys.prefix, "share", "commonmark-spec.txt")
EXAMPLE = re.compile(r"(?ms)^`{32} example\n(.*?)^\.\n(.*?)^`{32}$")
EXAMPLE_COUNT = 652
NOTE_FOLDERS = {"rebasely": ".rebasely/kb/guides", "notes": "."}

# A comment is private, so it is left out of the page.
COMMENTS = {177, 179, 183, 308, 309, 625, 626}
# The format has no raw HTML: a tag shows as it was typed.
HTML_IS_TEXT = {
    *(21, 31, *range(148, 192), 201, 344, 475, 476, 477, 491, 494, 524, 536),
    *(*range(613, 618), 623, *range(627, 632), 642, 643),
} - COMMENTS
OTHER_DEPARTURES = {
    "A link with no destination leads to the top of its page, as `#`.": {200, 485, 486, 487, 567},
    "A backslash in a path is read as a slash, as on Windows.": {202, 502},
    "`[[name]]` is a link to a note.": {548, 559, 590},
    "A bare web or mail address is a link, as on GitHub.": {608, 611, 612},
}


class LinksAsWritten(PageLinks, frozen=True):
    """The examples link to files that don't exist, which would have no address."""

    def link_href(self, link, target):
        return link.url or link.written_target


def plain_code(block, number):
    """A code block as the specification writes it. A site has the theme's highlighter do this."""
    language = f' class="language-{escape(block.language)}"' if block.language else ""
    return f"<pre><code{language}>{escape(block.code)}</code></pre>\n"


class Markup(HTMLParser):
    """The tags and text of some HTML, without what makes no difference to a reader."""

    def __init__(self, html):
        super().__init__()
        self.parts = []
        self.feed(html.strip())
        self.close()

    def handle_starttag(self, tag, attributes):
        values = {
            name: unquote(value or "") if name in ("href", "src") else value for name, value in attributes
        }
        if re.fullmatch("h[1-6]", tag):
            values.pop("id", None)
        self.parts.append((tag, values))

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag):
        self.parts.append((f"/{tag}", {}))

    def handle_comment(self, text):
        self.parts.append(("!--", {}))

    def handle_data(self, text):
        if self.parts and isinstance(self.parts[-1], str):
            text = self.parts.pop() + text
        self.parts.append(text)


@pytest.fixture(scope="module")
def examples():
    """The Markdown and the HTML of each example, by its number."""
    assert SPECIFICATION.is_file(), "commonmark-spec is missing: run `python hatch_build.py --tests`"
    found = EXAMPLE.findall(SPECIFICATION.read_text("utf-8").replace("→", "\t"))
    assert len(found) == EXAMPLE_COUNT
    return dict(enumerate(found, 1))


def written_html(examples, folder, format):
    """Our HTML for each example, by its number."""
    repo = Repo(folder, git=False)
    for number, (markdown, _) in examples.items():
        note = f"---\nid: e{number}\ntype: guide\nowner: a\n---\n{markdown}"
        # As bytes, which the helper does not dedent.
        repo.write({f"{NOTE_FOLDERS[format]}/e{number}.md": note.encode()})
    project = Project(parse_options({"format": format, "root": "."}, repo.root))
    site = project.site(project.load())
    written = {}
    for note in site.knowledge.bases[0].notes:
        writer = NodeWriter(LinksAsWritten(site, site.outline.addresses[note]), plain_code)
        written[int(note.id.removeprefix("e"))] = writer.blocks(note.body.blocks, note)
    assert written.keys() == examples.keys()
    return written


def differing(written, expected):
    return {
        number for number, html in expected.items() if Markup(written[number]).parts != Markup(html).parts
    }


@pytest.fixture(scope="module")
def written(examples, tmp_path_factory):
    return written_html(examples, tmp_path_factory.mktemp("commonmark"), "rebasely")


def test_only_the_named_examples_depart_from_the_specification(examples, written):
    expected = {number: html for number, (_, html) in examples.items()}
    assert differing(written, expected) == HTML_IS_TEXT.union(COMMENTS, *OTHER_DEPARTURES.values())


def test_html_reads_as_in_a_parser_that_has_it_switched_off(examples, written):
    without_html = MarkdownIt("commonmark", {"html": False})
    expected = {number: without_html.render(examples[number][0]) for number in HTML_IS_TEXT}
    assert differing(written, expected) == set()


def test_a_comment_is_dropped(written):
    outside_code = {number: re.sub("(?s)<code>.*?</code>", "", written[number]) for number in COMMENTS}
    assert [number for number, html in outside_code.items() if "!--" in html] == []


def test_a_vault_departs_no_further_where_there_is_no_html(examples, tmp_path):
    without_html = {number: examples[number] for number in examples.keys() - HTML_IS_TEXT - COMMENTS}
    expected = {number: html for number, (_, html) in without_html.items()}
    written = written_html(without_html, tmp_path, "notes")
    assert differing(written, expected) == set().union(*OTHER_DEPARTURES.values())
