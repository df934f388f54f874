"""Logs the findings of a build, or fails it with them."""

import logging
from collections import Counter
from collections.abc import Sequence

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from .._model.findings import Finding, Severity
from .._write.assets import missing_libraries
from .._write.report import as_text, tally, without_housekeeping
from .build import Build
from .log import log

_MAX_NOTICES = 50


def report(build: Build, *, is_serving: bool) -> None:
    """Logs the findings, or fails with them. MkDocs' `--strict` misses the warnings that `--quiet` hides."""
    findings, config = build.findings.of_build, build.config
    notices = [finding for finding in findings if finding.severity is Severity.INFO]
    problems = [finding for finding in findings if finding.severity is not Severity.INFO]
    notices, rest = without_housekeeping(notices, build.options.checks)
    _log_notices(notices)
    if rest:
        log.info(rest)
    if missing := missing_libraries():
        log.info(f"Pages load {', '.join(missing)} from a CDN. To ship them, reinstall with npm on PATH.")
    has_errors = any(finding.severity is Severity.ERROR for finding in problems)
    if not is_serving and ((has_errors and build.options.fail_on_error) or (problems and config.strict)):
        lines = "\n".join(map(as_text, problems))
        raise PluginError(f"The knowledge base has {tally(problems)}:\n{lines}")
    for problem in problems:
        is_error = problem.severity is Severity.ERROR and is_serving
        log.log(_level(logging.ERROR if is_error else logging.WARNING, config), as_text(problem))


def report_failure(reason: str, config: MkDocsConfig, *, is_serving: bool) -> None:
    if not is_serving:
        raise PluginError(reason)
    log.log(_level(logging.ERROR, config), reason)


def _level(wanted: int, config: MkDocsConfig) -> int:
    """Under `serve --strict`, anything louder than info would abort the build."""
    return logging.INFO if config.strict else wanted


def _log_notices(notices: Sequence[Finding]) -> None:
    counts = Counter(notice.rule for notice in notices)
    for notice in notices:
        if counts[notice.rule] <= _MAX_NOTICES:
            log.info(as_text(notice))
    for rule, count in counts.items():
        if count > _MAX_NOTICES:
            log.info(
                f"info[{rule}]: {count:,} findings; the health page and `mkdocs-rebasely check` list them."
            )
