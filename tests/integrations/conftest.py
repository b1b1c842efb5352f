import re
import subprocess
import sys

import pytest


@pytest.fixture(scope="package")
def server():
    """The address of `sensetag serve`, on a free port of loopback."""
    line = [sys.executable, "-m", "sensetag", "serve", "--port", "0", "--max-bytes", "20000"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
        process.terminate()
