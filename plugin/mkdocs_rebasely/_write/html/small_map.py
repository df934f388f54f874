"""Draws a note among its neighbours. Every note has one, and a template would take several times as long."""

from collections.abc import Callable
from html import escape
from itertools import combinations

from markupsafe import Markup

from ..._model.notes import Note
from ..._pages.note_graph import NoteGraph

# Places round the note, clockwise from the top, spread so that two lines of label fit at each.
# Across is a percentage of the width; down is in pixels.
_PLACES = ((50, -78), (81, -48), (83, 6), (81, 48), (50, 78), (19, 48), (17, 6), (19, -48))
_PLACES_BY_COUNT = ("", "2", "62", "035", "7135", "02356", "013457", "0123567", "01234567")
_LABEL_ROOM, _MARGIN = 40, 16
_MAX_LABEL_LENGTH = 80
NEIGHBOURS_SHOWN = len(_PLACES)


def small_map(graph: NoteGraph, href: Callable[[Note], str], note: Note) -> Markup:
    """Draws a note that has neighbours. SVG links would break instant navigation, so these are HTML."""
    shown = graph.neighbours(note, NEIGHBOURS_SHOWN)
    offsets = [_PLACES[int(digit)] for digit in _PLACES_BY_COUNT[len(shown)]]
    if len(shown) <= 4:
        offsets = [(x, y * 2 // 3) for x, y in offsets]
    highest, lowest = min(y for _, y in offsets), max(y for _, y in offsets)
    centre = _LABEL_ROOM - highest
    height = centre + lowest + (_LABEL_ROOM if lowest > _MARGIN else _MARGIN)
    places = {neighbour: (x, centre + y) for neighbour, (x, y) in zip(shown, offsets, strict=True)}

    spokes = "".join(f"M50 {centre} {x} {y}" for x, y in places.values())
    chords = "".join(
        "M{} {} {} {}".format(*places[one], *places[other])
        for one, other in combinations(shown, 2)
        if graph.are_linked(one, other)
    )
    links = "".join(
        f'<a href="{href(neighbour)}" data-hue="{graph.hues[neighbour.type]}" style="left:{x}%;top:{y}px"'
        + " data-below" * (y - centre > _MARGIN)
        + ' data-hollow title="Superseded"' * neighbour.is_superseded
        + f"><span>{escape(neighbour.title[:_MAX_LABEL_LENGTH])}</span></a>\n"
        for neighbour, (x, y) in places.items()
    )
    return Markup(
        f'<div style="height:{height}px">'
        f'<svg viewBox="0 0 100 {height}" preserveAspectRatio="none" aria-hidden="true">'
        f'<path d="{chords}"/><path d="{spokes}"/></svg>'
        f'<i data-hue="{graph.hues[note.type]}" style="top:{centre}px"></i>\n{links}</div>'
    )
