"""Splits texts into terms. search-terms.js does the same in the browser."""

import re
import unicodedata

MAX_QUERY_LENGTH = 1000
UNSPACED = "\u0e00-\u0e7f\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Thai, kana, Han and Hangul, where a word's ends can't be told."""
VOWEL_SIGNS = "\u0900-\u0963\u0970-\u0dff"
"""Those of Indic scripts, which count as no letters."""
ACCENTS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f"
PLAIN_LETTERS = dict(zip("đðłøħŧıəŋςßæœþ", [*"ddlohtienσ", "ss", "ae", "oe", "th"], strict=True))
"""What people type for the letters that Unicode does not split into a letter and an accent."""
SIGNED_NAME = (
    r"(?<![0-9])[0-9]+(?:\.[0-9]+)+"
    r"|(?<![a-z0-9])[a-z][a-z0-9]*(?:\+\+|[#+*](?![a-z0-9])|(?<![a-z]{2})#(?=[0-9]))"
    r"|(?<![a-z0-9_.+)-])(?:[.@$#]|--?)[a-z0-9]+"
)
"""A name whose signs matter: 2.14.3; C++, C# or A*; .NET, @Override or --force."""
MAX_JOINED = 4
"""How many parts of a name can be typed as one word."""

# The marks sort these terms apart from the words, so that a search for a word's start need not fetch them.
JOINED_MARK, SIGNED_MARK = "~", "="

SPACED_WORD = rf"(?:[^\W_{UNSPACED}]++|[{VOWEL_SIGNS}]++)++"
WORD = re.compile(rf"([{UNSPACED}]+)|({SPACED_WORD})")
OPERATOR = re.compile(r"[-=<>!&|?+*:.%^~/]{2,}")
# Most texts are ASCII with words of one part each, which have a quicker way.
_SIMPLE_WORDS = re.compile(
    r"(?:[!-/:-@\[-`{-~]++|(?:[A-Za-z][a-z]++|[A-Z]++|[a-z]|[0-9]++[a-z]*+)(?![A-Za-z0-9]))++"
)
_ASCII_WORD = re.compile("[a-z0-9]+")
_ACCENT = re.compile(f"[{ACCENTS}]")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=[0-9]+$)")
_SIGNED_NAME = re.compile(SIGNED_NAME)
# A far quicker test, which most texts fail.
_SIGN = re.compile(r"[+#*@$]|[.-](?:(?<![A-Za-z0-9].)|(?<=[0-9]\.)[0-9])")
_SNAKE_CASE = re.compile(r"(?<![a-z0-9])[a-z0-9]+(?:_[a-z0-9]+)+")
_PLAIN_LETTERS = str.maketrans(PLAIN_LETTERS)


def terms_of(chunk: str) -> tuple[str, ...]:
    """The terms of a text with no spaces: its words, their parts, the parts joined, and names with signs."""
    if _SIMPLE_WORDS.fullmatch(chunk):
        terms = parts = _ASCII_WORD.findall(chunk.lower())
    else:
        chunk = without_accents(chunk)
        terms, parts = _words_and_parts(chunk)
    terms = terms + OPERATOR.findall(chunk)
    if "_" in chunk:
        terms += (name.replace("_", "") for name in _SNAKE_CASE.findall(chunk.lower()))
    # Nobody types a path, an address or a key as one word.
    longest = MAX_JOINED if len(parts) <= 2 * MAX_JOINED and "/" not in chunk else 2
    return (*terms, *joined_terms(parts, longest), *signed_terms(chunk)) or (chunk,)


def _words_and_parts(chunk: str) -> tuple[list[str], list[str]]:
    """The terms for its words and their parts, and the parts alone."""
    terms: list[str] = []
    parts = []
    for unspaced, word in WORD.findall(chunk):
        if unspaced:
            # With the last character alone, each one starts a term.
            terms += (unspaced[at : at + 2] for at in range(len(unspaced)))
        else:
            own = parts_of(word)
            terms += own if len(own) == 1 else (*own, lower(word))
            parts += own
    return terms, parts


def name_term(text: str) -> str:
    """The one term that stands for a whole id or title. No other starts with a space."""
    text = lower(without_accents(text.strip()[:MAX_QUERY_LENGTH]))
    return " " + " ".join([*map("".join, WORD.findall(text)), *signed_terms(text)])


def parts_of(word: str) -> list[str]:
    """The parts of a name such as maxRetryDelay or sha256."""
    if word.isalpha() and word.islower():
        return [lower(word)]
    return [lower(part) for part in _HUMP.split(word)]


def joined_terms(parts: list[str], longest: int) -> list[str]:
    """A term for each run of two to `longest` parts. A dot keeps numbers apart, as 1.23 is not 12.3."""
    terms = []
    for start in range(len(parts) - 1):
        term = JOINED_MARK + parts[start]
        for part in parts[start + 1 : start + longest]:
            term += f".{part}" if "0" <= term[-1] <= "9" and "0" <= part[0] <= "9" else part
            terms.append(term)
    return terms


def signed_terms(text: str) -> list[str]:
    if not _SIGN.search(text):
        return []
    return [SIGNED_MARK + name for name in _SIGNED_NAME.findall(text.lower())]


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def lower(text: str) -> str:
    return text.lower() if text.isascii() else text.lower().translate(_PLAIN_LETTERS)
