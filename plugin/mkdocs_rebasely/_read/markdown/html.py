"""Renders tokens as HTML with gaps."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from ..._model.body import CodeBlock, Heading, Html, Link, LinkEnd

# Markdown holds no NUL, so it can mark a gap.
_GAP = "\0"
_EMOJI_NAME = re.compile(r":[a-z0-9_+-]{1,60}:")
_Filling = Link | LinkEnd | Heading | CodeBlock


def render(md: MarkdownIt, tokens: Sequence[Token]) -> Html:
    fillings: list[_Filling] = []
    first, *rest = md.renderer.render(_with_gaps(tokens, fillings), md.options, {}).split(_GAP)
    parts: list[str | _Filling] = [first]
    for filling, text in zip(fillings, rest, strict=True):
        parts += [filling, text]
    return tuple(part for part in parts if part)


def _with_gaps(tokens: Sequence[Token], fillings: list[_Filling]) -> list[Token]:
    result = []
    for token in tokens:
        if token.type == "inline":
            token.children = _with_gaps(token.children or [], fillings)
        elif token.type in ("fence", "code_block"):
            fillings.append(code_block(token))
            token = _raw(_GAP)
        elif not token.meta:
            pass
        elif link := token.meta.get("link"):
            fillings.append(LinkEnd(link) if token.type == "link_close" else link)
            token = _raw(_GAP)
        elif heading := token.meta.get("heading"):
            fillings.append(heading)
            result.append(_raw(_GAP))
        elif "checked" in token.meta:
            # markdown-it's own checkbox has no name for a screen reader.
            state, checked = ("Done", " checked") if token.meta.pop("checked") else ("To do", "")
            result.append(token)
            token = _raw(f'<input type="checkbox" aria-label="{escape(state)}" disabled{checked}> ')
        result.append(token)
    return result


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def code_block(token: Token) -> CodeBlock:
    return CodeBlock(next(iter(unescapeAll(token.info).split()), ""), token.content)


def replace_emoji_names(tokens: Sequence[Token]) -> None:
    is_address = False
    for token in tokens:
        if token.markup == "autolink":
            is_address = token.nesting > 0
        elif token.type == "text" and not is_address and ":" in token.content:
            token.content = _EMOJI_NAME.sub(_emoji, token.content)


def _emoji(match: re.Match[str]) -> str:
    from pymdownx import gemoji_db  # It is large, and few notes need it.

    entry = gemoji_db.emoji.get(gemoji_db.aliases.get(match[0], match[0]), {})
    points = entry.get("unicode_alt") or entry.get("unicode")
    return "".join(chr(int(point, 16)) for point in points.split("-")) if points else match[0]
