"""The path patterns of `owns`, `describes` and `ignore`.

A pattern runs as an automaton, not as a regular expression, so that neither many `**` nor many
braces can make matching slow.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

_TOKEN = re.compile(r"(?:(?<![^/{,])\*\*+/)+|\*\*+|.", re.DOTALL)
_SYMBOL = re.compile(r"^[^!].*\.[a-zA-Z]{1,6}#((?!\d)[\w$#.:]+)$")
# A key of a settings file may hold any character.
_KEY = re.compile(r"^(?!!).*?\.(?i:ya?ml|jsonc?|toml)#(.+)$")
_UNSPELLABLE = re.compile(r"[*?{\\]|^[\s!]|\s$")
_SPECIAL = re.compile(r"[*?{]")

# A place in the pattern, and whether the current folder or file name has met a wildcard.
_Position = tuple[int, bool]


class Pattern(Struct, frozen=True, dict=True):
    text: str
    line: int = 1
    is_implied: bool = False
    """It was not written as a pattern, so it is no fault if it matches nothing."""

    @property
    def is_exclusion(self) -> bool:
        return self.text.startswith("!")

    @cached_property
    def symbol(self) -> str:
        """The function, class or the like that a pattern such as `src/a.ts#retry` names in its files."""
        if match := _KEY.search(self.text):
            return match[1]
        return match[1].replace("::", ".") if (match := _SYMBOL.search(self.text)) else ""

    @property
    def written_symbol(self) -> str:
        """The symbol as it is typed, with its `#`."""
        match = _KEY.search(self.text) or _SYMBOL.search(self.text)
        return f"#{match[1]}" if match else ""

    @cached_property
    def glob(self) -> str:
        """The pattern less its `!`, its symbol and a leading `./` or `/`, with slashes for backslashes."""
        path = self.text.removesuffix(self.written_symbol).removeprefix("!")
        glob = re.sub(r"\\(?=[\[\]()])", "", path).replace("\\", "/")
        glob = re.sub(r"^(\.?/)+", "", re.sub(r"//+", "/", glob))
        if glob in ("", "."):
            return "**"
        return f"{glob}**" if glob.endswith("/") else glob

    @cached_property
    def prefix(self) -> str:
        """What every matching path starts with."""
        return _SPECIAL.split(self.glob, maxsplit=1)[0]

    @cached_property
    def _plain_part(self) -> str:
        """What every matching path holds. Looking for it first spares most paths the automaton."""
        return max(re.split(r"[*?/]", self.glob.partition("{")[0]), key=len)

    def matches(self, path: str) -> bool:
        """Whether the path fits, whether or not this is an exclusion."""
        if self._plain_part not in path or not path.startswith(self.prefix):
            return False
        if not (rest := self.glob[len(self.prefix) :]):
            return path == self.glob or path.startswith(f"{self.glob}/")
        return rest == "**" or _automaton(self.glob).accepts(path)


def is_spellable(path: str) -> bool:
    """Whether a pattern can name just this path. Patterns have no escapes."""
    return path.isprintable() and not _UNSPELLABLE.search(path)


def covers(patterns: Sequence[Pattern], path: str) -> bool:
    """Whether a list takes in the path. The last match decides, as in .gitignore."""
    return next((not pattern.is_exclusion for pattern in reversed(patterns) if pattern.matches(path)), False)


def symbols_named(patterns: Sequence[Pattern], *paths: str) -> tuple[str, ...]:
    """The symbols that a list names in a file, by any of its paths; none if it takes in all of it."""
    named = [
        pattern.symbol
        for pattern in patterns
        if not pattern.is_exclusion and any(map(pattern.matches, paths))
    ]
    return tuple(named) if all(named) else ()


class _State:
    __slots__ = ("is_match", "names_folder", "next", "positions")

    def __init__(self, positions: frozenset[_Position], end: int) -> None:
        self.positions = positions
        self.names_folder = (end, False) in positions
        self.is_match = self.names_folder or (end, True) in positions
        self.next: dict[str, _State] = {}


class _Automaton:
    def __init__(self, glob: str) -> None:
        self._tokens: list[str] = []
        for token in _TOKEN.findall(glob):
            # `**/` is no folder at all, or anything up to a slash.
            self._tokens += ["**/", "**", "/"] if token.endswith("*/") else [token[:2]]
        self._jumps = _brace_jumps(self._tokens)
        self._states: dict[frozenset[_Position], _State] = {}
        self._start = self._state([(0, False)])

    def accepts(self, path: str) -> bool:
        state = self._start
        for character in path:
            if character == "/" and state.names_folder:
                return True
            if character not in state.next:
                state.next[character] = self._state(self._after(state, character))
            state = state.next[character]
            if not state.positions:
                return False
        return state.is_match

    def _after(self, state: _State, character: str) -> Iterable[_Position]:
        for index, wild in state.positions:
            token = self._tokens[index] if index < len(self._tokens) else ""
            if token == "**" or (token == "*" and character != "/"):
                yield index, True
            elif token == "?" and character != "/":
                yield index + 1, True
            elif token == character:
                yield index + 1, wild and character != "/"

    def _state(self, starts: Iterable[_Position]) -> _State:
        seen: set[_Position] = set()
        waiting = list(starts)
        while waiting:
            if (position := waiting.pop()) in seen:
                continue
            seen.add(position)
            index, wild = position
            token = self._tokens[index] if index < len(self._tokens) else ""
            if index in self._jumps:
                waiting += [(target, wild) for target in self._jumps[index]]
            elif token == "**/":
                waiting += [(index + 1, wild), (index + 3, wild)]
            elif token in ("*", "**"):
                waiting.append((index + 1, True))
        positions = frozenset(position for position in seen if position[0] not in self._jumps)
        return self._states.setdefault(positions, _State(positions, len(self._tokens)))


def _brace_jumps(tokens: list[str]) -> dict[int, list[int]]:
    """Where to go on from each brace and comma. One that has no partner is an ordinary character."""
    jumps: dict[int, list[int]] = {}
    open_groups: list[list[int]] = []
    for index, token in enumerate(tokens):
        if token == "{":
            open_groups.append([index])
        elif token == "," and open_groups:
            open_groups[-1].append(index)
        elif token == "}" and open_groups:
            opening, *commas = open_groups.pop()
            jumps[opening] = [separator + 1 for separator in (opening, *commas)]
            jumps.update({separator: [index + 1] for separator in (*commas, index)})
    return jumps


_automaton = lru_cache(maxsize=1024)(_Automaton)
