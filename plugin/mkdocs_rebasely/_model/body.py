"""The text of a note below its frontmatter, as a tree, and what is looked up in it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate, islice, takewhile
from typing import TypeGuard

from msgspec import Struct

from .nodes import (
    Blocks,
    Code,
    CodeBlock,
    Footnote,
    Footnotes,
    Heading,
    HtmlBlock,
    Inlines,
    Leaf,
    Link,
    Paragraph,
    Styled,
    inlines_of,
    leaves,
)
from .plain_text import Passage, Phrase
from .span import Span

MIN_WORDS = 20
MAX_LISTED_HEADINGS = 1000
"""In a page's contents and in the search. Material takes quadratic time over the contents."""
_UNSPACED = re.compile("[\u3040-\u9fff]")
_RECORD_FIELD = re.compile(r"(date|status):|\W*$", re.IGNORECASE)


class Body(Struct, frozen=True, eq=False, dict=True):
    source: str = ""
    """The Markdown as it is written."""
    first_line: int = 1
    """The line of the file on which the source starts."""
    blocks: Blocks = ()
    anchors: Mapping[str, Heading] = {}
    """Every heading by its anchor, in order."""
    links: tuple[Link, ...] = ()
    """The links and images that stay within the repository."""
    web_links: tuple[Link, ...] = ()
    embeds: Mapping[Link, Paragraph] = {}
    """The links that ask for their targets to be shown, each with the paragraph that it fills."""
    hidden: tuple[Span, ...] = ()
    """What a reader doesn't see: comments, link definitions, and footnotes that nothing refers to."""
    doubtful_comments: tuple[Span, ...] = ()
    """What is hidden because it may be a comment, though its marks do not pair off."""
    definitions: Mapping[str, str] = {}
    """The path that each line like `[name]: path.md` gives, by its name."""
    open_fence: str = ""
    """The backticks or tildes of a code block that the text ends in without closing it."""
    places: Mapping[str, Blocks] = {}
    """The block that each `Anchor` names."""
    properties: tuple[tuple[str, Inlines], ...] = ()
    """The frontmatter that a vault shows, by label. Its links are among `links`."""
    may_have_title: bool = True
    """False where its first `# Heading` only opens a section."""

    @cached_property
    def title(self) -> Heading | None:
        """A page shows it at the top, wherever it stands."""
        headings = (block for block in self.blocks if isinstance(block, Heading) and self.may_have_title)
        return next((heading for heading in headings if heading.level == 1 and heading.text), None)

    @property
    def below_title(self) -> Blocks:
        title = self.title
        return tuple(block for block in self.blocks if block is not title)

    @cached_property
    def contents(self) -> tuple[Heading, ...]:
        """The first headings that divide the note itself, which those in a quote or a list do not."""

        def within(blocks: Blocks) -> Iterator[Heading]:
            for block in blocks:
                if isinstance(block, HtmlBlock):
                    yield from within(block.children)
                elif isinstance(block, Heading):
                    yield block

        return tuple(islice(within(self.blocks), MAX_LISTED_HEADINGS))

    def whole_span(self, link: Link) -> Span:
        """Where a link stands, with the `!` that makes it an embed."""
        has_bang = link in self.embeds and _is_wiki_embed(self.embeds[link]) and not link.is_transclusion
        return link.span._replace(column=link.span.column - has_bang)

    def anchor(self, fragment: str) -> str:
        """The anchor of the heading or the named place that a link leads to, or nothing."""
        if heading := self.heading(fragment):
            return heading.anchor
        return next((name for name in (fragment, anchor_for(fragment)) if name in self.places), "")

    def heading(self, fragment: str) -> Heading | None:
        """The heading that a link names, by its anchor or by its text."""
        if not fragment or fragment in self.places:
            return None
        if found := self.anchors.get(fragment) or self.anchors.get(anchor_for(fragment)):
            return found
        # Obsidian names a subheading as `Heading#Subheading`.
        for name in filter(None, fragment.split("#")):
            named = self._by_words.get(_words(name)) or filter(None, [self.anchors.get(anchor_for(name))])
            if not (found := next((heading for heading in named if _is_below(heading, found)), None)):
                break
        return found

    @cached_property
    def _by_words(self) -> Mapping[str, list[Heading]]:
        headings: dict[str, list[Heading]] = {}
        for heading in self.anchors.values():
            headings.setdefault(_words(heading.text), []).append(heading)
        return headings

    def section(self, heading: Heading | None) -> Blocks:
        """What stands under a heading, up to the next one of its level. The title stands for everything."""
        blocks = [block for block in self.below_title if not isinstance(block, Footnote | Footnotes)]
        if heading is None or heading is self.title:
            return tuple(blocks)
        below = (block for block in blocks if block.span.end_line > heading.span.end_line)
        return tuple(
            takewhile(lambda block: not isinstance(block, Heading) or block.level > heading.level, below)
        )

    @cached_property
    def summary(self) -> Phrase:
        """The start of the first paragraph. That of a decision record comes after its date and status."""
        is_in_status = False
        for block in self.blocks:
            if isinstance(block, Heading):
                is_in_status = block.text.lower() == "status"
            elif isinstance(block, Paragraph) and not (is_in_status or block.embed) and _has_words(block):
                passage = Passage(block.children)
                if not _RECORD_FIELD.match(passage.text):
                    return passage.opening()
        return ()

    @cached_property
    def sentences(self) -> Mapping[Link, Phrase]:
        """The sentence around the first link to each target."""
        found: dict[str, tuple[Link, Phrase]] = {}
        texts = (*map(inlines_of, leaves(self.blocks)), *self._property_lines())
        for passage in (Passage(inlines) for inlines in texts if not _is_one_string(inlines)):
            for link in passage.positions:
                if link.kind != "image" and link.target not in found:
                    found[link.target] = link, passage.sentence(link)
        return dict(found.values())

    def _property_lines(self) -> Iterator[Inlines]:
        return ((f"{label}: ", *value) for label, value in self.properties)

    @cached_property
    def code_spans(self) -> tuple[Code, ...]:
        """All that stands in backticks within its running text."""

        def within(inlines: Inlines) -> Iterator[Code]:
            for node in inlines:
                if isinstance(node, Code):
                    yield node
                elif isinstance(node, Styled | Link):
                    yield from within(node.children)

        return tuple(code for leaf in leaves(self.blocks) for code in within(inlines_of(leaf)))

    def prose(self) -> Iterator[Heading | Phrase]:
        """The whole text block by block, less its diagrams, for searching."""
        yield from (Passage(line).whole() for line in self._property_lines())
        listed = set(self.contents)
        for leaf in leaves(self.blocks):
            if isinstance(leaf, Heading) and leaf in listed:
                yield leaf
            elif not isinstance(leaf, CodeBlock):
                inlines = inlines_of(leaf)[_is_wiki_embed(leaf) :]
                yield (
                    (inlines[0].replace("\n", " "),) if _is_one_string(inlines) else Passage(inlines).whole()
                )
            elif not leaf.is_diagram:
                yield (leaf.code,)

    @cached_property
    def is_stub(self) -> bool:
        """Whether it has fewer than `MIN_WORDS` words outside its headings."""
        counts = (_word_count(leaf) for leaf in leaves(self.blocks) if not isinstance(leaf, Heading))
        return all(total < MIN_WORDS for total in accumulate(counts))


def _words(heading: str) -> str:
    """Obsidian writes a space in a link for a sign in the heading, so `A B` names "A:B"."""
    return " ".join(re.findall(r"[\w-]+", unicodedata.normalize("NFC", heading).casefold())) or heading


def _is_below(heading: Heading, parent: Heading | None) -> bool:
    return not parent or (heading.span.line > parent.span.line and heading.level > parent.level)


def _word_count(leaf: Leaf) -> float:
    text = leaf.code if isinstance(leaf, CodeBlock) else Passage(inlines_of(leaf)).text
    # Chinese and Japanese have no spaces; a word there is about two characters.
    return len(text.split()) + len(_UNSPACED.findall(text)) / 2


def _has_words(node: Paragraph | Styled | Link) -> bool:
    """Whether it holds any text besides code, images and `[[links]]`."""
    return any(
        child.strip() if isinstance(child, str) else isinstance(child, Styled | Link) and _has_words(child)
        for child in node.children
    )


@lru_cache(maxsize=4096)
def anchor_for(heading: str) -> str:
    """GitHub's anchor for a heading as it is typed, before repeats are numbered."""
    categories = ("L", "M", "Nd", "Nl", "Pc")
    kept = (c for c in heading.lower() if c in " -_" or unicodedata.category(c).startswith(categories))
    anchor = "".join(kept).replace(" ", "-") or "section"
    # Material looks up its own elements by such ids.
    return f"user-content-{anchor}" if re.fullmatch(r"__[a-z]+(_\d+)*(_label)?", anchor) else anchor


def _is_one_string(inlines: Inlines) -> TypeGuard[tuple[str]]:
    """True of most headings and cells, which then need no `Passage`."""
    return len(inlines) == 1 and isinstance(inlines[0], str)


def _is_wiki_embed(leaf: Leaf) -> bool:
    """Whether it is `![[name]]`, whose `!` is no text."""
    return isinstance(leaf, Paragraph) and leaf.embed is not None and leaf.children[0] == "!"
