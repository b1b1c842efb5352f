"""Every `>>>` and `$` example in the manual, run in a copy of `docs/examples`."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {path.name: path.read_text("utf-8") for path in [*DOCS.glob("*.md"), DOCS / "../README.md"]}
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
COMMAND = re.compile(r"^\$ (.+)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


@pytest.fixture(autouse=True)
def _examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DOCS / "examples", tmp_path / "examples"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.mark.parametrize("page", sorted(n for n in PAGES if ">>>" in PAGES[n] and n != "spark.md"))
def test_python_examples(page, request):
    if "nltk import" in PAGES[page]:
        request.getfixturevalue("nltk_wordnet")
    check_python(page)


def test_the_spark_example(spark):
    check_python("spark.md", spark=spark)


def check_python(page, **names):
    example = doctest.DocTestParser().get_doctest(PAGES[page], names, page, page, 0)
    assert doctest.DocTestRunner(optionflags=LOOSE).run(example).failed == 0


@pytest.mark.parametrize("page", sorted(name for name in PAGES if COMMAND.search(PAGES[name])))
def test_commands(page, need):
    port = "8000"
    with ExitStack() as stack:
        for command, expected in COMMAND.findall(PAGES[page]):
            program = command.split()[0]
            need(shutil.which(program), f"needs {program}")
            if program == "sensetag" and command.endswith(" &"):
                line = [*shlex.split(command[:-1]), "--port", "0"]
                server = stack.enter_context(subprocess.Popen(line, stderr=subprocess.PIPE))
                stack.callback(server.terminate)
                port = re.search(r":(\d+)/", server.stderr.readline().decode())[1]
                continue
            line = command.replace("8000", port)
            found = subprocess.check_output(line, shell=True, stderr=subprocess.STDOUT, text=True)
            assert doctest.OutputChecker().check_output(expected, found, LOOSE), found
