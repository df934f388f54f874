"""Fills the gaps in a note's HTML."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

from .._model.body import CodeBlock, Heading, Html, Link, LinkEnd
from .._model.knowledge import Backlink
from .._model.notes import Note
from .._model.resolver import FileTarget
from .vantage import Vantage, wiki_text


@dataclass(frozen=True, slots=True)
class BodyWriter:
    here: Vantage
    code: Callable[[CodeBlock, int], str]
    """Highlights or draws a block, given its number on the page."""
    permalink: str = ""
    """The mark beside a heading, as HTML."""

    def html(self, parts: Html, note: Note) -> Markup:
        pieces = []
        for position, part in enumerate(parts):
            if isinstance(part, str):
                pieces.append(part)
            elif isinstance(part, Link):
                pieces.append(self._link(part, note))
            elif isinstance(part, LinkEnd):
                pieces.append(self._link_end(part.link, note))
            elif isinstance(part, Heading):
                pieces.append(self.heading_mark(part.anchor))
            else:
                pieces.append(self.code(part, position))
        return Markup("".join(pieces))

    def heading_mark(self, anchor: str) -> Markup:
        mark = f'<a class="headerlink" href="#{escape(anchor)}" title="Permanent link">{self.permalink}</a>'
        return Markup(mark if self.permalink else "")

    def note_link(self, note: Note, text: str = "", fragment: str = "") -> Markup:
        attributes = note_link_attributes(self.here, note, fragment)
        return Markup(f"<a{_written(attributes)}>{escape(text or note.title)}</a>")

    def quotation(self, backlink: Backlink, note: Note) -> Markup:
        """The sentence of a backlink, in which the link to `note` stands out."""
        targets = self.here.site.knowledge.targets(backlink.source)
        pieces = []
        for part in backlink.sentence:
            target = None if isinstance(part, str) else targets.get(part)
            text = escape(part if isinstance(part, str) else wiki_text(part, target))
            pieces.append(f"<b>{text}</b>" if target is note else text)
        return Markup("".join(pieces).strip())

    def _link(self, link: Link, note: Note) -> str:
        target = self.here.site.knowledge.targets(note).get(link)
        href = self.here.link_href(link, note)
        attributes = {"title": link.tooltip} if link.tooltip else {}
        missing = {"class": "rb-missing", "title": f"Missing: {link.written_target}"}
        if link.kind == "image":
            return f"<img{_written({'alt': link.label} | attributes | ({'src': href} if href else missing))}>"
        if target is note and not link.target:
            heading = note.body.heading(link.fragment)
            attributes["href"] = f"#{heading.anchor if heading else link.fragment}"
        elif isinstance(target, Note):
            attributes = note_link_attributes(self.here, target, link.fragment) | attributes
        elif target:
            attributes |= {"href": href} if href else {"class": "rb-path"}
        elif link.kind == "wiki":
            return f"<span{_written(missing)}>{escape(wiki_text(link, None))}</span>"
        else:
            attributes |= missing
        opening = f"<a{_written(attributes)}>"
        return f"{opening}{escape(wiki_text(link, target))}</a>" if link.kind == "wiki" else opening

    def _link_end(self, link: Link, note: Note) -> str:
        target = self.here.site.knowledge.targets(note).get(link)
        if isinstance(target, FileTarget) and not self.here.link_href(link, note) and target.path != ".":
            path = f"{target.path}#{link.fragment}" if link.fragment else target.path
            return "</a>" if target.path in link.label else f"</a> (<code>{escape(path)}</code>)"
        return "</a>"


def note_link_attributes(here: Vantage, note: Note, fragment: str = "") -> dict[str, str]:
    classes = "rb-link rb-link--superseded" if note.is_superseded else "rb-link"
    attributes = {"class": classes, "href": here.note_href(note, fragment)}
    return attributes | {"title": "Superseded"} if note.is_superseded else attributes


def _written(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
