"""The banner of a stale note, and the marks on the sentences that it leads to."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.history import Change, Freshness
from ..._model.marking import find_sentences
from ..._model.nodes import Code, Heading, Inline, Inlines, LineBreak, Link, Math, Paragraph, Row, Styled
from ..._model.notes import Note
from ..._model.passages import ChangedLine, Related
from ..._model.resolver import wiki_text
from ..._model.span import Span
from ..._model.truncate import plural, shortened
from ..elements import (
    Banner,
    CodeChange,
    Day,
    Detail,
    DoubtfulSentence,
    DoubtfulSentences,
    Element,
    Entries,
    ForgeLink,
    Marks,
    NoteLink,
    PageLink,
    Prose,
    Text,
)
from ..site import Site
from .pieces import commit_line, file_link, first_pieces

_MAX_COMMITS = 5
_MAX_PATHS = 3
_MAX_RELATED = 5
_MAX_SENTENCES = 8
_MAX_CHANGES = 2
"""How many changed lines are published for one sentence."""
_MAX_QUOTE_LENGTH = 300


def stale_banner(site: Site, base: Base, note: Note, freshness: Freshness) -> tuple[Banner, Marks]:
    rereading = site.rereading(note)
    passages = rereading.passages[:_MAX_SENTENCES]
    marks, quotes = _marks(site, note, [passage.span for passage in passages])
    paths = {base.reported_path(file.path): file.path for file in freshness.files} if passages else {}
    sentences = [
        DoubtfulSentence(
            number + 1,
            quotes.get(number, ()),
            [_change(site, base, paths[line.path], line) for line in passage.changes[:_MAX_CHANGES]],
        )
        for number, passage in enumerate(passages)
    ]
    commits = plural(freshness.change_count, "commit")
    since = "edited or reviewed" if base.last_review(note)[0] else "edited"
    opening = f"The code that it describes changed in {commits} since it was last {since}."
    blocks: list[Element] = [
        Prose([opening]),
        DoubtfulSentences(_lead(len(rereading.passages)), sentences),
        _commits(site, base, freshness),
    ]
    if rereading.related:
        blocks.append(Prose(_read_again(site, rereading.related)))
    blocks.append(Prose(_next_steps(site, base, note, freshness)))
    return Banner("stale", "This note may be out of date", blocks), marks


def first_sentence(site: Site, note: Note) -> Inlines:
    """The sentence of a stale note that the change bears on most, if there is one."""
    _, quotes = _marks(site, note, [passage.span for passage in site.rereading(note).passages[:1]])
    return quotes.get(0, ())


def _lead(count: int) -> str:
    if not count:
        return "No sentence of the note matches a changed line, so read all of it with care."
    if count > _MAX_SENTENCES:
        return f"The change bears on {count:,} sentences, and most of all on these:"
    return f"The change bears on {'this sentence' if count == 1 else 'these sentences'}:"


def _marks(site: Site, note: Note, spans: Sequence[Span]) -> tuple[Marks, dict[int, Inlines]]:
    """The marks in the note's text, and each marked sentence as the banner quotes it."""
    marks: dict[int, Paragraph | Heading | Row] = {}
    quotes: dict[int, Inlines] = {}
    if not spans:
        return marks, quotes
    for leaf, runs in find_sentences(note.body, spans):
        texts: list[Inlines] = []
        for number, inlines in runs:
            if number is not None and inlines:
                attributes = [("class", "rb-doubt"), ("data-sentence", str(number + 1))]
                if number not in quotes:
                    attributes += ("id", f"rb-sentence-{number + 1}"), ("tabindex", "-1")
                joint = (" · " if isinstance(leaf, Row) else " ",) if number in quotes else ()
                quotes[number] = (*quotes.get(number, ()), *joint, *_unlinked(site, note, inlines))
                inlines = (Styled("mark", inlines, tuple(attributes)),)
            texts.append(inlines)
        if isinstance(leaf, Row):
            marks[id(leaf)] = replace(leaf, cells=tuple(texts))
        else:
            marks[id(leaf)] = replace(leaf, children=tuple(node for text in texts for node in text))
    return marks, {number: tuple(_cut(quote)) for number, quote in quotes.items()}


def _unlinked(site: Site, note: Note, inlines: Inlines) -> Iterator[str | Code]:
    """A sentence as plain words and code. It can hold no links, since the whole quote becomes one."""
    for node in inlines:
        match node:
            case str() | Code():
                yield node
            case Styled() | Link(kind="link"):
                yield from _unlinked(site, note, node.children)
            case Link():
                yield wiki_text(node, site.knowledge.targets(note).get(node))
            case Math():
                yield node.tex
            case LineBreak():
                yield " "


def _cut(quote: Inlines) -> Iterator[Inline]:
    room = _MAX_QUOTE_LENGTH
    for node in quote:
        text = node.text if isinstance(node, Code) else str(node).replace("\n", " ")
        yield Code(shortened(text, room)) if isinstance(node, Code) else shortened(text, room)
        if (room := room - len(text)) < 0:
            return


def _change(site: Site, base: Base, path: str, line: ChangedLine) -> CodeChange:
    place = file_link(site, base, path, line.line if path in base.files else 0)
    # The commit may be the one that took a password out of the code.
    is_shown = path in base.quotable_files and not line.may_hold_credential
    return CodeChange(place, line if is_shown else None)


def _commits(site: Site, base: Base, freshness: Freshness) -> Entries:
    def entry(change: Change) -> Text:
        commit, paths = change.commit, [file_link(site, base, path) for path in change.paths]
        where = Detail([Day(commit.day), " ", *first_pieces(paths, _MAX_PATHS)])
        return [*commit_line(site, base, commit), where]

    entries = [entry(change) for change in freshness.changes[:_MAX_COMMITS]]
    if entries and (earlier := freshness.change_count - len(entries)):
        entries.append([f"and {plural(earlier, 'earlier commit')}"])
    return Entries(entries, "")


def _read_again(site: Site, related: Sequence[Related]) -> Text:
    subjects = [site.subject_of(other) for other in related]
    links = [
        NoteLink(subject) if isinstance(subject, Note) else PageLink(subject, f"the flow “{subject.title}”")
        for subject in subjects
    ]
    return ["Check these too: ", *first_pieces(links, _MAX_RELATED, ", "), "."]


def _next_steps(site: Site, base: Base, note: Note, freshness: Freshness) -> Text:
    owner: Text = ["Its owner is ", Styled("strong", (note.owner,)), ". "] if note.owner else []
    url = site.forges[base].compare(freshness.since, freshness.until) if freshness.changes else ""
    see: Text = [ForgeLink(url, "See the diff"), ", or run "] if url else ["To see the change, run "]
    clear: Text = [". Then update the note or, if it holds, add ", Code("--ok"), "."]
    return [*owner, *see, Code(base.review_command(note)), *clear]
