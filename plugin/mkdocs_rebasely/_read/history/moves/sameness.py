"""Shows that code has only moved: the pieces that some files lost are the very pieces that others gained."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ...._model.history import FileChange
from ...._model.moves import Moves
from ...._model.notes import Note
from ...._model.patterns import symbols_named
from ...code.languages import language_of
from ...code.languages.parsing import text_of as node_text
from ...code.languages.symbols import Ranges, find_symbols, parse, symbol_lines
from ..log import Version

_WORD = re.compile(r"\w+")
# What the wiring between the new files may bring in, besides their names.
_IMPORT_WORDS = {"import", "from", "type", "use", "pub", "crate", "self", "super", "js"}


def has_only_moved(
    note: Note, changes: Sequence[FileChange], moves: Moves, text_of: Callable[[Version], str | None]
) -> bool:
    """Whether the changes that count against a note leave its code as it was, in whatever file."""
    pieces: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    patterns = moves.with_new_places(note)
    split = {path for move in moves.departures.get(note.path, ()) for path in move.sources + move.targets}
    known, imported = set(_IMPORT_WORDS), set()
    for change in changes:
        old, new = Version(change.former_path, change.blobs[0]), Version(change.path, change.blobs[1])
        symbols = symbols_named(patterns, old.path, new.path)
        # One half of a move may be minor by itself.
        if change.is_only_moved or (change.minor_because and not symbols and change.path not in split):
            continue
        for version, counter in zip((old, new), pieces, strict=True):
            if (text := text_of(version)) is None:
                return False
            known.update(_WORD.findall(f"{version.path} {text if version is old else ''}"))
            if symbols:
                if symbol_lines(version.path, text, symbols) is None:
                    return False
                found = find_symbols(version.path, text)
                counter.update(symbol_code(version.path, text, found.of(name)) for name in set(symbols))
                continue
            for code, is_import in _pieces(version.path, text):
                if is_import:
                    imported.update(_WORD.findall(code))
                else:
                    counter[code] += 1
    for counter in pieces:
        del counter[""]
    return pieces[0] == pieces[1] and imported <= known


def symbol_code(path: str, text: str, ranges: Ranges) -> str:
    """A symbol's code, without its indentation and whatever only says who may use it."""
    lines = text.split("\n")
    parts = (textwrap.dedent("\n".join(lines[part.start - 1 : part.stop - 1])) for part in ranges)
    return _without_wiring(path, "\n".join(parts))


def _pieces(path: str, text: str) -> Iterator[tuple[str, bool]]:
    """Each outermost statement with its attributes, and whether it is an import."""
    if not (parsed := parse(path, text)) or parsed[1].has_error:
        yield text, False
        return
    (grammar, root), attributes = parsed, ""
    directive = language.layout.directive if (language := language_of(path)) else ""
    for node in root.named_children:
        code = node_text(node)
        if node.type == "attribute_item" or (node.is_extra and directive and re.search(directive, code)):
            attributes += f"{code}\n"
        elif not node.is_extra:
            is_import = node.type in grammar.imports
            yield _without_wiring(path, attributes + code), is_import and not attributes
            attributes = ""
    yield attributes, False


def _without_wiring(path: str, code: str) -> str:
    language = language_of(path)
    return (re.sub(language.wiring, "", code) if language and language.wiring else code).strip()
