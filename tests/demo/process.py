"""The demo as a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
LONGSHOT = "import sys, bot.cli; sys.exit(bot.cli.main())"


@contextmanager
def started(folder, *options, program=LONGSHOT, **environment):
    """Run `longshot demo`, with its temporary files in `folder`."""
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
    with subprocess.Popen(
        [sys.executable, "-c", program, "demo", *options],
        cwd=ROOT,
        env=os.environ | temporary | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def address(process):
    line = process.stdout.readline()
    found = re.search(r"http://127\.0\.0\.1:\d+/#\S+", line)
    assert found, line or process.stderr.read()
    return found[0]
