"""The command's entry point, which turns every expected fault into one line."""

import io
import logging
import os
import sys
from typing import NoReturn

import click

from sensetag import __version__
from sensetag.cli import classes, looking, scoring, tagging, training
from sensetag.errors import SensetagError

_COMMANDS = [
    *(tagging.tag, tagging.count, looking.senses, looking.explain, looking.serve),
    *(scoring.predict, scoring.score, scoring.evaluate),
    *(training.download, training.train, classes.classes, training.reproduce),
]


@click.group(commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="sensetag %(version)s")
def sensetag() -> None:
    """Tag English text with WordNet senses.

    Try: sensetag tag --text "She paid the cheque into the bank."
    """


def main() -> None:
    """Run the command given on the command line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("sensetag")
    log.setLevel(logging.INFO)
    log.handlers = [logging.StreamHandler()]
    # The decoder takes an empty file for a failure, and says so.
    logging.getLogger("bs4.dammit").disabled = True
    try:
        try:
            sensetag.main(prog_name="sensetag", standalone_mode=False)
        finally:
            sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "sensetag"
        _fail(f"{error.format_message()} See `{command} --help`.", error.exit_code)
    except click.Abort:
        _fail("interrupted", 130)
    except SensetagError as error:
        _fail(str(error))
    except BrokenPipeError:
        _silence_output()
        sys.exit(1)
    except MemoryError:
        _fail("out of memory; give smaller files, or for `tag`, add --split paragraph")
    except OSError as error:
        _silence_output()
        place = error.filename or "output"
        _fail(f"{place}: {error.strerror or error}; check the path, permissions and free space")


def _silence_output() -> None:
    """Python flushes again as it exits, and would complain again of a closed pipe or full disk."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int = 1) -> NoReturn:
    click.echo(f"sensetag: {' '.join(message.split())}", err=True)
    sys.exit(status)
