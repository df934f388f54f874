"""Lists the code that a reviewer has before them, for a new review to record."""

from collections.abc import Iterator

from ...._model.history import SeenFile
from ...._model.notes import Note
from ...._repo.cache import BuildCache
from ...._repo.tree import WorkTree
from ..described import DescribedCode
from ..edits import last_edits
from ..log import Log, Version, cached_log
from ..uncommitted import cached_with_uncommitted
from ..weighing import Weigher
from .fingerprints import file_key, fingerprint, short_blob


def files_in_sight(tree: WorkTree, note: Note, nonce: str, cache: BuildCache) -> list[SeenFile]:
    """The described files that changed since the note's last edit, as committed and then as on disk.

    Raises `GitError`.
    """
    if not (committed := cached_log(tree, cache)):
        return []
    log = cached_with_uncommitted(committed, tree, cache)
    with log.reader() as read_object:
        code = DescribedCode(log, tree.files.prefix, note.describes, Weigher(read_object, cache).text)
        missing = "0" * len(tree.repository.head[0])
        paths = sorted(set(_changed_paths(committed, code, tree.files.from_top(note.path))))
        versions = dict.fromkeys(
            Version(path, blobs.get(path, missing))
            for path in paths
            for blobs in (committed.blobs, log.blobs)
        )
        return [
            SeenFile(file_key(nonce, version.path), short_blob(version), fingerprint(code, version))
            for version in versions
        ]


def _changed_paths(committed: Log, code: DescribedCode, note_path: str) -> Iterator[str]:
    graph = code.log.graph
    if graph.cuts:
        yield from filter(code.covers, code.log.blobs)
    edits = last_edits(committed, Version(note_path, committed.blobs.get(note_path, "")), code.text_of)
    for touch in code.touches(graph.since(None) & ~graph.ancestry(edits.commits)):
        yield from code.paths_of(touch)
