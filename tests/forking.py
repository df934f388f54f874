"""Runs a console script in a fork of a process that has imported it already.

Starting up is most of what a small command or build costs. The tests in `released/`, and the
manual's shell scripts, start each program in the usual way.
"""

import multiprocessing.forkserver
import os
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from unittest.mock import patch

import forked

_SCRIPTS = entry_points(group="console_scripts")
_templates_folder = cache(TemporaryDirectory)


@cache
def _context():
    context = multiprocessing.get_context("forkserver")
    # Each fork runs the imports of the script that started the tests.
    context.set_forkserver_preload(["pytest", "forked", "warm_up"])
    # Before Python 3.12.8, the server does not get our `sys.path`.
    with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent)):
        multiprocessing.forkserver.ensure_running()
    return context


def start(program, arguments, folder, environment, streams, is_limited=False):
    """The running process. `streams` maps descriptors 1 and 2 to the files that its output is appended to.

    With `is_limited`, file permissions apply to it even as root.
    """
    command, templates = [program, *map(str, arguments)], _templates_folder().name
    process = _context().Process(
        target=forked.run,
        args=(_SCRIPTS[program], command, folder, environment, streams, templates, is_limited),
    )
    process.start()
    return process


def run(program, arguments, folder, environment, is_limited):
    """The exit code, the output and the error output."""
    with NamedTemporaryFile("r") as output, NamedTemporaryFile("r") as errors:
        streams = {1: output.name, 2: errors.name}
        process = start(program, arguments, folder, environment, streams, is_limited)
        process.join(300)
        process.kill()
        return process.exitcode, output.read(), errors.read()
