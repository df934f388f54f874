"""Runs a console script in a fork of a process that has imported it already.

Importing is most of what a small command or build costs. The tests of recipes and of releases, and each
`mkdocs serve`, start a program in the usual way.
"""

import multiprocessing
import os
import sys
from importlib.metadata import entry_points
from tempfile import NamedTemporaryFile

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        # Each fork runs the imports of the script that started the tests.
        "pytest",
        "forking",
        "git",
        "material.plugins.search.plugin",
        "mkdocs.commands.build",
        "mkdocs_rebasely._plugin",
    ]
)
_SCRIPTS = entry_points(group="console_scripts")


def run_forked(program, arguments, folder, environment):
    """The exit code, the output and the error output."""
    with NamedTemporaryFile("r") as output, NamedTemporaryFile("r") as errors:
        command = [program, *map(str, arguments)]
        streams = {1: output.name, 2: errors.name}
        process = _CONTEXT.Process(
            target=_run, args=(_SCRIPTS[program], command, folder, environment, streams)
        )
        process.start()
        process.join(300)
        process.kill()
        return process.exitcode, output.read(), errors.read()


def _run(script, command, folder, environment, streams):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in streams.items():
        os.dup2(os.open(path, os.O_WRONLY), descriptor)
    sys.argv = command
    script.load()()
