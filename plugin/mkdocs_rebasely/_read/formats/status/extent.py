"""Tells whether a record is replaced as a whole or only in part."""

import re

_PARTLY = re.compile(r"\b(?:partly|partial(?:ly)?|in[ -]part|parts? of|mostly|largely)\b", re.IGNORECASE)
_PART = (
    r"(?i:§|(?:step|section|clause|point|item|part|paragraph|chapter|phase|rule|option|decision)s?"
    r"\s+(?:[#\d\"“]|[a-z]\b|on\b|about\b)|appendix\b)"
)
_SCOPE = (
    r"(?:(?:but )?(?:only|not for)|except|excluding|apart from|regarding|concerning|insofar|as (?:to|regards)"
    r"|(?:with|in) (?:respect|regard)|to the extent)\b"
)
# A capital starts the other record's title, and these words start a remark on it.
_ENDS_IN_ONLY = (
    rf"(?!(?:which|that|because|since|as|so)\b)(?:{_PART}|[a-z])"
    r"[^()]{0,80}?(?<!read)\sonly\s*(?:[).;]|$)"
)
_GAP = r"[\s,;:(–—-]"
_LIMIT = re.compile(rf"(?:[\]\d]|\.md){_GAP}+(?:{_SCOPE}|\b(?<=\()(?i:only)\b|{_ENDS_IN_ONLY})")
_NAMED_PART = re.compile(
    rf"['’]s\b|{_GAP}*(?:{_PART}|{_SCOPE}|{_ENDS_IN_ONLY}|(?<=\()Only\b|sections?\b"
    r"|(?:for|where|when)\b(?!.*\breasons?\b| good\b))"
)


def is_partial(text: str) -> bool:
    """Whether it says "partly", or the like."""
    return bool(_PARTLY.search(text))


def is_limited(text: str) -> bool:
    """Whether a successor's name has a limit after it, as in "by ADR-2 (steps 1 and 2 only)"."""
    return bool(_LIMIT.search(text))


def names_a_part(following: str) -> bool:
    """Whether the words after the name of a replaced record narrow it, as "§2" and "for new services" do."""
    return bool(_NAMED_PART.match(following))
