"""Reads `describes` and `reviewed` from the frontmatter of a file that was written for another tool."""

from msgspec.structs import replace

from ..._model.files import FileSet
from ..._model.notes import Note
from ..._model.patterns import Pattern
from ..yaml.fields import Fields
from .note_files import read_date


def with_describes(note: Note, fields: Fields) -> Note:
    """The note with the `describes` and `reviewed` of its frontmatter.

    Without `describes`, a key called `reviewed` may mean anything, and is not read.
    """
    keys = {key.lower(): key for key in fields.values if key.lower() in ("describes", "reviewed")}
    if "describes" not in keys:
        return note
    return replace(
        note,
        describes=fields.patterns(keys["describes"]),
        reviewed=read_date(fields, keys.get("reviewed", "reviewed")),
        lines={**note.lines, **{name: fields.line_of(key) for name, key in keys.items()}},
    )


def with_patterns_from_root(note: Note, files: FileSet) -> Note:
    """The note with its `describes` patterns made relative to the root.

    The root of such notes is often their own folder, so the patterns may start at a folder above it. That is
    the nearest one in which they match a file or, failing that, in which the first pattern's first folder
    exists.
    """
    if not (note.describes and files.prefix):
        return note
    choices = [
        tuple(_starting_above(pattern, levels, files) for pattern in note.describes)
        for levels in range(files.prefix.count("/") + 1)
    ]
    fitting = (patterns for patterns in choices if files.select(patterns))
    begun = (patterns for patterns in choices if _has_first_folder(patterns[0], files))
    return replace(note, describes=next(fitting, None) or next(begun, choices[-1]))


def _starting_above(pattern: Pattern, levels: int, files: FileSet) -> Pattern:
    if not levels:
        return pattern
    sign, symbol = "!" * pattern.is_exclusion, f"#{pattern.symbol}" if pattern.symbol else ""
    return Pattern(
        sign + files.from_root(files.from_top("../" * levels + pattern.glob)) + symbol, pattern.line
    )


def _has_first_folder(pattern: Pattern, files: FileSet) -> bool:
    names = pattern.prefix.split("/")
    depth = names.count("..") + 1
    return len(names) > depth and files.is_folder("/".join(names[:depth]))
