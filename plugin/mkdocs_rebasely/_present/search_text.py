"""What the site's search sees of a page: its headings and prose, with no diagram, header or backlink."""

from html import escape

from .._model.architecture import Component, Flow, View
from .._model.body import Heading
from .._model.notes import Note
from .outline import Page
from .vantage import Vantage


def searchable_html(page: Page, here: Vantage) -> str:
    subject = page.subject
    is_superseded = isinstance(subject, Note) and subject.is_superseded
    pieces = [f'<h1 id="top">{escape(page.title)}{" (superseded)" * is_superseded}</h1><p>']
    if isinstance(subject, Note):
        for block in subject.body.prose:
            if not isinstance(block, Heading):
                pieces.append(escape(here.plain(block, subject)))
            elif block is not subject.body.title:
                tag = f"h{max(block.level, 2)}"
                pieces.append(f'</p><{tag} id="{escape(block.anchor)}">{escape(block.text)}</{tag}><p>')
    elif isinstance(subject, Component):
        pieces += map(escape, (subject.description, subject.kind, subject.binding))
    elif isinstance(subject, Flow):
        pieces += map(escape, (subject.description, " · ".join(step.label for step in subject.steps)))
    elif isinstance(subject, View):
        pieces.append(escape(subject.description))
    return f"{' '.join(pieces)}</p>"
