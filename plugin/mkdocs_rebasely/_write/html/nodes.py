"""Fills the gaps in a note's HTML."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape

from markupsafe import Markup

from ..._model.body import CodeBlock, Heading, Html, Link, LinkEnd
from ..._model.knowledge import Backlink
from ..._model.notes import Note
from ..._model.resolver import FileTarget, wiki_text
from ..links import PageLinks


@dataclass(frozen=True, slots=True)
class BodyWriter:
    here: PageLinks
    code: Callable[[CodeBlock, int], str]
    """Highlights or draws a block, given its number on the page."""
    permalink: str = ""
    """The mark beside a heading, as HTML."""
    _previewed: set[Note] = field(default_factory=set)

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

    def note_link(self, note: Note, text: str = "", fragment: str = "", *, preview: bool = True) -> Markup:
        attributes = self._note_attributes(note, fragment, preview=preview)
        return Markup(f"<a{_written(attributes)}>{Markup.escape(text or note.title)}</a>")

    def backlink(self, backlink: Backlink, note: Note) -> Markup:
        """A link to its source, and its sentence, in which the link to `note` stands out."""
        source = backlink.source
        if isinstance(source, Note):
            attributes = self._note_attributes(source, "", preview=False)
        else:
            attributes = {"href": self.here.href(source)}
        targets = self.here.site.knowledge.targets(source)
        pieces = []
        for part in backlink.sentence:
            target = None if isinstance(part, str) else targets.get(part)
            text = escape(part if isinstance(part, str) else wiki_text(part, target))
            pieces.append(f"<b>{text}</b>" if target is note else text)
        return Markup(
            f"<a{_written(attributes)}>{escape(source.title)}</a>\n<p>{''.join(pieces).strip()}</p>"
        )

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
            attributes = self._note_attributes(target, link.fragment, preview=True) | attributes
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

    def _note_attributes(self, note: Note, fragment: str, *, preview: bool) -> dict[str, str]:
        attributes = {"class": "rb-link", "href": self.here.note_href(note, fragment)}
        if note.is_superseded:
            attributes["class"] += " rb-link--superseded"
        return attributes | self._preview(note) if preview else attributes

    def _preview(self, note: Note) -> dict[str, str]:
        """A page on disk can fetch nothing, so its first link to a note carries the preview."""
        if note in self._previewed:
            return {"data-title": ""}
        self._previewed.add(note)
        is_stale = self.here.site.knowledge.base_of[note].state(note) == "stale"
        facts = {
            "data-type": note.type,
            "data-status": note.effective_status,
            "data-freshness": "stale" if is_stale else "",
            "data-summary": self.here.summary(note),
        }
        return {"data-title": note.title} | {name: value for name, value in facts.items() if value}


def _written(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
