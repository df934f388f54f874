"""Gives the translations of a renamed record their new names."""

import posixpath
from collections.abc import Iterator

from ..._model.files import relative_path
from ..._model.notes import Note
from ..._read.formats.translations import split_language
from .named import Named, named_in
from .new_name import NewName, top_folder


def renamed_translations(old: Named, new: NewName) -> Iterator[tuple[Named, NewName]]:
    """Each translation of a renamed record, with its new name.

    There are none if the original moves to another folder, since it is not known where they would go.
    """
    if not isinstance(note := old.subject, Note) or note.language or new.file.parent != old.file.parent:
        return
    plain_id = split_language(note.id)[0]
    old_stem = posixpath.basename(plain_id)
    # The original's own name may end in its language.
    new_stem = new.name.removesuffix(old.name.removeprefix(old_stem))
    for named in named_in(old.base):
        other = named.subject
        is_translation = (
            isinstance(other, Note) and other.language and split_language(other.id)[0] == plain_id
        )
        if is_translation and new_stem != old_stem:
            name = new_stem + named.name.removeprefix(old_stem)
            id_ = relative_path(named.file.with_name(name), top_folder(old))
            yield named, NewName(name, id_, named.file.with_name(name + named.file.suffix))
