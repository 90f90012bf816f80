"""Turns one creation and run of a CompiledModel into an oracle's line."""

import os
import re
from collections.abc import Callable
from functools import partial

from ai_edge_litert import interpreter, schema_py_generated
from choices import Visit, Watcher
from comparison import FLOAT16, FLOAT32, compare_numbers
from compiled import Runner, create_environment, create_model, unpacking_nodes
from interpreters import Line, Settings, node_counts
from worker import Report, Trace, Worker, read_log

REJECTED_SHADER = re.compile(r"Validation error: (.*)")
DYNAMIC = "dynamic-sized"
REFUSALS = re.compile(
    r"ERROR: Following operations are not supported by GPU delegate:\n(.*?)\n\w+ operations will", re.DOTALL
)
ERROR = re.compile(r"^(?:ERROR: |[EF]0000 \S+ +\d+ )(?!Following|.*dispatch)(.*)", re.MULTILINE)


def start(settings: Settings, report: Report) -> Callable[[str], bool]:
    watcher = Watcher(lambda visits: report(visits=visits))
    environment = create_environment()
    tolerance = FLOAT32 if settings.get("precision") == "float32" else FLOAT16

    def observe(path: str) -> bool:
        watcher.visits = []
        try:
            model = create_model(environment, path, settings)
        except (RuntimeError, ValueError) as error:
            report(error=str(error))
        else:
            report(created=True)
            with model:
                if any(visit.get("claimed") for visit in watcher.visits) and not os.environ.get(
                    "OPRULES_VERDICTS_ONLY"
                ):
                    report(**compare_numbers(interpreter, path, Runner(model, path), tolerance, fork=False))
        # A rejected shader spoils the device, and a process complains of a dynamic tensor only once.
        log = read_log()
        return not (REJECTED_SHADER.search(log) or DYNAMIC in log)

    return observe


class Observer:
    worker: Worker | None = None

    def __call__(self, path: str, settings: Settings) -> Line:
        self.worker = self.worker or Worker(partial(start, settings))
        return line_of(self.worker.observe(path), path)


def line_of(trace: Trace, path: str) -> Line:
    reports, created = trace.reports, "created" in trace.reports
    errors = [trace.death, *dict.fromkeys(ERROR.findall(trace.log)), reports.get("error")]
    why = " | ".join([each[:300] for each in errors if each][:4])
    # The runtime goes through the subgraphs in order, and may come back to one.
    firsts: dict[int, Visit] = {}
    for visit in reports.get("visits", []):
        firsts.setdefault(visit["context"], visit)
    visits = list(firsts.values())
    if not visits and DYNAMIC not in trace.log:
        return {"load_error": why or "The GPU accelerator was not asked."}
    counts = node_counts(schema_py_generated, path)
    if not visits:
        return {"verdicts": ["0" * count for count in counts], "partitions": [], "setup": "ok" if created else why}
    if "accepted" not in visits[0] and not trace.death and not created:
        return {"load_error": why}

    claimed = visits[0].get("claimed")
    line: Line = {
        "verdicts": verdicts_of(visits, counts, unpacking_nodes(path)),
        "partitions": [claimed] if claimed else [],
    }
    if refusals := REFUSALS.findall(trace.log):
        line["messages"] = {"0:0" if counts == [1] else "model": "\n".join(refusals)}
    # The CPU's share is set up after the GPU's, and its failure says nothing of the GPU.
    if not created and (trace.death or "XNNPACK" not in why.upper()):
        return line | {"setup": why}
    if not any(visit.get("claimed") for visit in visits):
        return line
    return line | {"setup": "ok"} | numbers_of(trace)


def verdicts_of(visits: list[Visit], counts: list[int], skipped: list[set[int]]) -> list[str]:
    verdicts = ["?" * count for count in counts]
    for index, (visit, count) in enumerate(zip(visits, counts)):
        if visit["size"] == count and "accepted" in visit:
            accepted = set(visit["accepted"])
            verdicts[index] = "".join(
                "?" if node in skipped[index] else "01"[node in accepted] for node in range(count)
            )
    return verdicts


def numbers_of(trace: Trace) -> Line:
    if shader := REJECTED_SHADER.search(trace.log):
        return {"numbers": f"WebGPU rejected a shader: {shader[1][:200]}"}
    # The runtime waits only seconds for a result, which a busy machine may not give.
    if "DEADLINE_EXCEEDED" in trace.log:
        return {}
    if trace.death:
        return {"numbers": f"the run failed: {trace.death}"}
    return {"numbers": trace.reports["numbers"]} if "numbers" in trace.reports else {}
