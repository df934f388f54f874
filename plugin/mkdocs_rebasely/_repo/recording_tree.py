"""Tells whether the files that a reader went through are still the same."""

from contextlib import suppress
from hashlib import blake2b

from .tree import Tree


class RecordingTree:
    """A `Tree` that keeps a digest of each answer that another one gives."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self.files = tree, tree.files
        self._digests: dict[tuple[str, int], bytes | int | None] = {}
        """By path and length: the digest of the content, or the number of the error."""
        self._folders: dict[str, str] = {}

    def read(self, path: str, most: int) -> bytes:
        try:
            content = self._tree.read(path, most)
        except OSError as error:
            self._digests.setdefault((path, most), error.errno)
            raise
        self._digests.setdefault((path, most), blake2b(content).digest())
        return content

    def follow(self, folder: str) -> str:
        return self._folders.setdefault(folder, self._tree.follow(folder))

    def agrees_with(self, tree: Tree) -> bool:
        """Whether a tree lists the same files, and gives the same answers."""
        if (tree.files.prefix, tree.files.repository_paths) != (
            self.files.prefix,
            self.files.repository_paths,
        ):
            return False
        again = RecordingTree(tree)
        for path, most in self._digests:
            with suppress(OSError):
                again.read(path, most)
        is_followed_alike = all(tree.follow(folder) == real for folder, real in self._folders.items())
        return is_followed_alike and again._digests == self._digests
