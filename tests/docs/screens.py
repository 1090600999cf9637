"""A program that runs beside a test, as someone at its terminal meets it."""

import subprocess
import threading
from contextlib import contextmanager

from tests.support.servers import wait_until


class Screen:
    def __init__(self, process):
        self.process = process
        self.printed = []
        self.unread = []
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self):
        for line in self.process.stdout:
            self.printed.append(line)
            self.unread.append(line)

    def types(self, line):
        print(line, file=self.process.stdin, flush=True)

    def sees(self, words):
        wait_until(lambda: any(words in line for line in self.unread), f"{words!r} on the terminal", 30)
        index = next(index for index, line in enumerate(self.unread) if words in line)
        line = self.unread[index]
        del self.unread[: index + 1]
        return line


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options) as process:
        screen = Screen(process)
        try:
            yield screen
        finally:
            process.terminate()
            screen.listener.join(30)
