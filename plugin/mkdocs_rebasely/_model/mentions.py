"""The names and values that a note puts in backticks, and where they stand in code."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from .body import Body
from .passages import ChangedLine

WORD = re.compile(r"[\w$]+")
_QUOTED = re.compile(r"""(["'])(.+?)\1""")
_CHUNK = re.compile(r"[\w$@/.#:-]*[\w$]/?")
_DOTTED_NAME = re.compile(r"[@.#:]*(?!\d)[\w$]+(?:(?:\.#?|#|::)(?!\d)[\w$]+)*")
_FILE_NAME = re.compile(r".+\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|sh|sql|md|json|ya?ml|toml|html|css)")
_PLACEHOLDER = re.compile(r"(?<=/):\w.*")
_EXPRESSION = re.compile(r"[=(\[{<>*+|&!?,]|: ")
_AFTER_SUBJECT = re.compile(r"\s*(?:[=:(\[<>]|!=)")
_CODE_LIKE = re.compile(r"[a-z][A-Z]|[^\W\d]_|_\w")
# In `const limit = await load()`, these are not what the note is about.
_KEYWORDS = re.compile(
    "as|async|await|class|const|def|else|export|false|False|fn|for|from|func|function|if|import|in|let|new"
    "|nil|None|null|return|self|this|true|True|type|undefined|var"
)


class Mentions(Struct, frozen=True, dict=True):
    """What some pieces of code in a note refer to."""

    names: frozenset[str] = frozenset()
    """Such as `put` of `Box.put()`, or `MAX_RETRIES` of `MAX_RETRIES = 5`."""
    qualifiers: frozenset[str] = frozenset()
    """Such as `env` of `env.DB`, or `key` of `put(key)`. These count only where they are removed."""
    literals: frozenset[str] = frozenset()
    """What is only found whole, such as `X-Retry-After`, `/v1/events` or `0.5`."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Mentions":
        names, qualifiers, literals = set[str](), set[str](), set[str]()
        for text in filter(None, map(str.strip, texts)):
            literals.update(quoted for _, quoted in _QUOTED.findall(text))
            unquoted = _QUOTED.sub(" ", text)
            chunks = list(_CHUNK.finditer(unquoted))
            if len(chunks) != 1 and unquoted.strip():
                literals.add(text)
            for match in chunks:
                chunk, is_alone = match[0], len(chunks) == 1
                if not _DOTTED_NAME.fullmatch(chunk) or _FILE_NAME.fullmatch(chunk):
                    if is_alone or not chunk.lstrip("-.")[:1].isdigit():
                        literals.add(_PLACEHOLDER.sub("", chunk))
                    continue
                *owners, name = WORD.findall(chunk)
                qualifiers.update(owner for owner in owners if not _KEYWORDS.fullmatch(owner))
                if is_alone or owners or is_code_like(name):
                    names.add(name)
                elif _EXPRESSION.search(text) and not _KEYWORDS.fullmatch(name):
                    is_subject = name[0].isupper() or _AFTER_SUBJECT.match(unquoted, match.end())
                    (names if is_subject else qualifiers).add(name)
        return cls(frozenset(names), frozenset(qualifiers), frozenset(literals))

    @classmethod
    def in_body(cls, body: Body) -> "Mentions":
        """All that a note has in backticks, and the symbols that it links to or embeds."""
        links = (link for link in body.links if link.kind == "link" and link.target and not link.lines)
        symbols = (link.fragment for link in links if not link.target.endswith(".md"))
        return cls.of((*(code.text for code in body.code_spans), *symbols))

    def in_text(self, text: str) -> set[str]:
        """The names and literals that stand in some code."""
        found = set(self.names.intersection(WORD.findall(text))) if self.names else set()
        lowered = text.lower() if self.literals else ""
        for literal in self.literals:
            if literal.lower() in lowered and _literal_pattern(literal).search(text):
                found.add(literal)
        return found

    def on_line(self, change: ChangedLine) -> set[str]:
        """Those that stand on a changed line, before or after."""
        return self.in_text(f"{change.before}\n{change.after}") | (self.qualifiers & change.removed_words)

    def among(self, definitions: Iterable[str]) -> set[str]:
        """Those that name any of some symbols."""
        own_names = {definition.rpartition(".")[2].lstrip("#") for definition in definitions}
        return own_names & self._definable

    @cached_property
    def _definable(self) -> frozenset[str]:
        return self.names | self.literals


def is_code_like(word: str) -> bool:
    """Whether a word is spelled as only names in code are: `maxRetries` or `max_retries`."""
    return bool(_CODE_LIKE.search(word))


def _literal_pattern(literal: str) -> re.Pattern[str]:
    """Finds a literal whole, in any letter case. Signs alone, such as `;`, are found only as a string."""
    if not WORD.search(literal):
        return re.compile(rf"[\"'`]{re.escape(literal)}[\"'`]")
    # `/collect` is no part of the import path "./collect", nor `5` of `0.5`.
    start = r"(?<![\w$])(?<!\d\.)" if WORD.match(literal) else r"(?<![.-])"
    end = r"(?![\w$]|\.\d)" if WORD.match(literal[-1]) else ""
    return re.compile(start + re.escape(literal) + end, re.IGNORECASE)
