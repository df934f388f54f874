"""Logs the findings of a build, and fails it."""

import logging
from collections import Counter
from collections.abc import Sequence
from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from .._model.findings import Finding, Severity
from .._model.options import Options
from .._model.truncate import plural
from .._write.assets import missing_libraries
from .._write.report import as_text, tally

log = logging.getLogger("mkdocs.plugins.rebasely")

_MAX_NOTICES = 50


def report(findings: Sequence[Finding], options: Options, config: MkDocsConfig, *, is_serving: bool) -> None:
    """Fails by itself under `--strict` too: MkDocs counts only the warnings that `--quiet` lets it see."""
    notices = [each for each in findings if each.severity is Severity.INFO]
    problems = [each for each in findings if each.severity is not Severity.INFO]
    _log_notices(notices)
    if missing := missing_libraries():
        log.info(f"Pages load {', '.join(missing)} from a CDN. To ship them, reinstall with npm on PATH.")
    has_errors = any(each.severity is Severity.ERROR for each in problems)
    if not is_serving and ((has_errors and options.fail_on_error) or (problems and config.strict)):
        lines = "\n".join(map(as_text, problems))
        raise PluginError(f"The knowledge base has {tally(problems)}:\n{lines}")
    for problem in problems:
        is_error = problem.severity is Severity.ERROR and is_serving
        log.log(_level(logging.ERROR if is_error else logging.WARNING, config), as_text(problem))


def report_excluded(addresses: Sequence[str], config: MkDocsConfig, *, is_serving: bool) -> None:
    if addresses:
        level = _level(logging.WARNING, config) if is_serving else logging.WARNING
        log.log(
            level,
            f"`exclude_docs` or `draft_docs` names {plural(len(addresses), 'note')}, such as {addresses[0]}, "
            "but applies only to your own pages. To hold a note back, move it out of the knowledge base.",
        )


def report_failure(reason: str, config: MkDocsConfig, *, is_serving: bool) -> None:
    if not is_serving:
        raise PluginError(reason)
    log.log(_level(logging.ERROR, config), reason)


def failure_notice(reason: str) -> str:
    return f'<div class="rb-banner rb-banner--problems"><p>{escape(reason)}</p></div>' if reason else ""


def _level(wanted: int, config: MkDocsConfig) -> int:
    """Under `serve --strict`, anything louder would abort the build and leave the server hanging."""
    return logging.INFO if config.strict else wanted


def _log_notices(notices: Sequence[Finding]) -> None:
    counts = Counter(each.rule for each in notices)
    for notice in notices:
        if counts[notice.rule] <= _MAX_NOTICES:
            log.info(as_text(notice))
    for rule, count in counts.items():
        if count > _MAX_NOTICES:
            log.info(
                f"info[{rule}]: {count:,} findings; the health page and `mkdocs-rebasely check` list them."
            )
