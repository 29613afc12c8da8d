import sys
from contextlib import suppress

import psutil


def peak_of(*arguments):
    """Run a command whose memory allows it one process, and return its largest resident size."""
    peak = 0
    with psutil.Popen([sys.executable, "-m", "xgrasp", *map(str, arguments)]) as process:
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                peak = max(peak, process.memory_info().rss)
                process.wait(0.01)
    assert process.returncode == 0
    return peak
