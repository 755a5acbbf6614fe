"""Runs a program on a pseudo-terminal."""
import fcntl
import os
import pty
import select
import subprocess
import termios


class Terminal:
    def __init__(self, command, cwd, env=None):
        self.master, slave = pty.openpty()
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.process = subprocess.Popen(
            command,
            cwd=cwd,
            env={**inherited, "TERM": "xterm", **(env or {})},
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
        )
        os.close(slave)
        self.output = b""

    def read(self):
        assert select.select([self.master], [], [], 60)[0], self.output
        try:
            part = os.read(self.master, 65536)
        except OSError:  # Linux's word for the end.
            part = b""
        self.output += part
        return part

    def wait_for(self, text):
        while text.encode() not in self.output:
            assert self.read(), self.output

    def type(self, text):
        os.write(self.master, text.encode())

    def finish(self):
        """Returns all that the program showed."""
        while self.read():
            pass
        os.close(self.master)
        self.process.wait()
        return self.output.decode()
