"""Puts the checked pages among the notes, for a report that tells what a change does to both."""

from msgspec.structs import replace

from .knowledge import Knowledge
from .notes import Notebook


def with_pages_as_notes(knowledge: Knowledge) -> Knowledge:
    """The knowledge with the checked pages that describe code among its notes.

    They join the base if there is one, unnamed and with the same root. Otherwise they form another.
    """
    pages, bases = knowledge.checked, knowledge.bases
    if not (pages and pages.changes):
        return knowledge
    if not bases or bases[0].name or bases[0].root != pages.root:
        is_needed = not bases or any(page.describes for page in pages.notes)
        return replace(knowledge, bases=(*bases, pages) if is_needed else bases, checked=None)
    base = bases[0]
    assert base.changes
    notebook = base.notebook or Notebook(".", None, (), ())
    concepts = (*base.changes.untouched_concepts, *pages.changes.untouched_concepts)
    joined = replace(
        base,
        notebook=replace(
            notebook, notes=(*notebook.notes, *(page for page in pages.notes if page.describes))
        ),
        history=replace(
            base.history,
            freshness={**base.history.freshness, **pages.history.freshness},
            reviews={**base.history.reviews, **pages.history.reviews},
        ),
        changes=replace(base.changes, untouched_concepts=concepts),
    )
    return replace(knowledge, bases=(joined,), checked=None)
