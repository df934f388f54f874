"""Shows what went wrong on a served page."""

import re
from collections.abc import Sequence
from html import escape

_MAX_PROBLEMS_SHOWN = 20
# It stays in sight, since a tab that reloads keeps its place in the page.
_NOTICE_STYLE = (
    "position:sticky;top:0;z-index:9999;flex:none;box-sizing:border-box;max-height:50vh;overflow:auto;margin:0;"
    "padding:1em;border-bottom:4px solid #b3261e;background:#fff4f2;color:#410e0b;font:14px monospace;"
    "white-space:pre-wrap;overflow-wrap:anywhere"
)
_BODY_START = re.compile(r"</head\s*>.*?<body\b[^>]*>", re.DOTALL | re.IGNORECASE)
_FAILURE_PAGE = (
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{0}</title>'
    '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
    '</head><body style="margin:0;font:16px/1.5 sans-serif">'
    '<main style="padding:1em"><h1 style="font-size:1.2em">{0}</h1>'
    "<p>This page reloads by itself when you save a change.</p></main></body></html>"
)


def failure_page(title: str) -> str:
    """A page to show a notice on, where there is no other."""
    return _FAILURE_PAGE.format(escape(title))


def with_notice(html: str, problems: Sequence[str]) -> str:
    """A whole page with problems at its top. It needs no stylesheet, since a failed build has none."""
    if not problems:
        return html
    text = escape("\n".join(problems[:_MAX_PROBLEMS_SHOWN]))
    notice = f'<pre class="rb-notice" role="alert" tabindex="0" style="{_NOTICE_STYLE}">{text}</pre>'
    body = _BODY_START.search(html)
    start = body.end() if body else len(html)
    return html[:start] + notice + html[start:]
