"""Observes models in a child process, which is replaced when it crashes. What it reported until then is kept."""

import json
import os
import resource
import signal
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

Report = Callable[..., None]
# Given a way to report, starts the backend. Gives what observes a model and tells whether the process can go on.
Start = Callable[[Report], Callable[[str], bool]]


@dataclass
class Trace:
    """What the child reported and printed for one model, and how it died, if it did."""

    reports: dict[str, Any]
    log: str
    death: str | None


def read_log(descriptor: int = 2) -> str:
    """What the child has printed for the present model."""
    return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")


class Worker:
    def __init__(self, start: Start) -> None:
        self.start = start
        self.child = 0

    def observe(self, path: str) -> Trace:
        if not self.child:
            self.fork()
        os.ftruncate(self.log, 0)
        os.lseek(self.log, 0, os.SEEK_SET)
        print(json.dumps(path), file=self.requests, flush=True)
        reports: dict[str, Any] = {}
        for line in self.answers:
            reports |= json.loads(line)
            if "reusable" in reports:
                break
        log = read_log(self.log)
        status = 0 if reports.get("reusable") else self.stop()
        if status == os.EX_SOFTWARE:
            raise RuntimeError(f"The oracle itself failed:\n{log}")
        cause = signal.Signals(-status).name if status < 0 else f"exit status {status}"
        return Trace(reports, log, f"crash: {cause}" if status else None)

    def fork(self) -> None:
        (requests_in, requests_out), (answers_in, answers_out) = os.pipe(), os.pipe()
        with tempfile.TemporaryFile() as file:
            self.log = os.dup(file.fileno())
        self.child = os.fork()
        if self.child == 0:
            os.close(requests_out)
            self.serve(requests_in, answers_out)
        os.close(requests_in)
        os.close(answers_out)
        self.requests, self.answers = os.fdopen(requests_out, "w"), os.fdopen(answers_in)

    def serve(self, requests: int, answers: int) -> NoReturn:
        try:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            os.dup2(self.log, 1)
            os.dup2(self.log, 2)
            pipe = os.fdopen(answers, "w")

            def report(**fields: Any) -> None:
                print(json.dumps(fields), file=pipe, flush=True)

            observe = self.start(report)
            for line in os.fdopen(requests):
                report(reusable=observe(json.loads(line)))
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(os.EX_SOFTWARE)

    def stop(self) -> int:
        self.requests.close()
        status = os.waitstatus_to_exitcode(os.waitpid(self.child, 0)[1])
        self.answers.close()
        os.close(self.log)
        self.child = 0
        return status
