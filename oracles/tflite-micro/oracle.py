"""Asks TFLite Micro about each node: it is accepted if a model of that node alone is prepared and runs.

If all are, the whole model's outputs are compared with LiteRT's.
"""

import os
import resource
import signal
import struct
import sys
from functools import cache, partial
from pathlib import Path

import numpy as np
from ai_edge_litert import interpreter as litert
from cut import WIDEST_ELEMENT, Cut, elements, fb, indices
from tflite_micro.python.tflite_micro import runtime

sys.path.insert(0, str(Path(__file__).parents[1]))
from comparison import Arrays, compare_numbers
from interpreters import Line, Settings, serve

SPARE_ARENA = 64 << 20
CPU_SECONDS = 20
FEW_NODES = 3
RIGHT = {"numbers": "ok"}
# Some kernels refuse values, not nodes: a zero divisor, an index past the end, a root of a number below the zero point.
FILLS = (1, 0, 127)
# The Python wrapper refuses other types, or crashes on them. Such an input keeps what the arena holds.
DTYPES = {
    getattr(fb.TensorType, name): name.lower()
    for name in ("FLOAT32", "INT8", "INT16", "INT32", "INT64", "UINT8", "UINT32", "BOOL")
}
ACCEPTED, BROKEN, REFUSED = 0, 1, 2
# The child writes this to its log once the node is prepared, after which a refusal may be due to the inputs.
PREPARED = b"\0"


def run(cut: Cut, fill: int) -> int:
    """Runs in a child process, whose exit status is the result."""
    try:
        interpreter = runtime.Interpreter.from_bytes(cut.to_bytes(), arena_size=SPARE_ARENA + cut.tensor_bytes())
    except RuntimeError:
        return REFUSED
    os.write(2, PREPARED)
    for position, index in enumerate(cut.graph.inputs):
        tensor = cut.graph.tensors[index]
        if tensor.type in DTYPES and elements(tensor) > 0:
            interpreter.set_input(np.full(indices(tensor.shape), fill, DTYPES[tensor.type]), position)
    try:
        interpreter.invoke()
    except RuntimeError:
        return REFUSED
    return ACCEPTED


def isolated(cut: Cut, fill: int) -> tuple[int, bytes]:
    """A failed assertion aborts the process, so each run gets a fork of its own. Returns its status and its log."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        status = BROKEN
        try:
            os.dup2(writer, 1)
            os.dup2(writer, 2)
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            status = run(cut, fill)
        finally:
            os._exit(status)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        log = pipe.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), log


def judge(cut: Cut) -> tuple[str, str]:
    for fill in FILLS:
        status, log = isolated(cut, fill)
        if status == ACCEPTED:
            return "1", ""
        if status == -signal.SIGPROF:
            return "?", "The node was still running when its time was up."
        if status == BROKEN:
            return "?", "The node could not be cut out of its model."
        if PREPARED not in log or not cut.graph.inputs:
            break
    words = log.replace(PREPARED, b"").decode(errors="replace").split()
    return "0", " ".join(words + ([signal.Signals(-status).name] if status < 0 else []))


def compute(path: str, model: fb.ModelT, inputs: Arrays) -> Arrays:
    tensors = [tensor for subgraph in model.subgraphs for tensor in subgraph.tensors]
    arena = SPARE_ARENA + WIDEST_ELEMENT * sum(map(elements, tensors))
    interpreter = runtime.Interpreter.from_file(path, arena_size=arena)
    for position, values in enumerate(inputs):
        interpreter.set_input(values, position)
    interpreter.invoke()
    return [interpreter.get_output(position) for position in range(len(model.subgraphs[0].outputs))]


def is_reachable(subgraph: fb.SubGraphT) -> bool:
    """Whether the Python wrapper can write every input and read every output."""
    edges = [subgraph.tensors[index] for index in indices(subgraph.inputs) + indices(subgraph.outputs)]
    return all(tensor.type in DTYPES and elements(tensor) > 0 for tensor in edges)


def observe(path: str, _settings: Settings) -> Line:
    try:
        model = runtime.convert_bytearray_to_object(Path(path).read_bytes())
    except (OSError, TypeError, ValueError, struct.error) as error:
        return {"load_error": str(error)}
    verdicts, messages = [], {}
    numbers = cache(partial(compare_numbers, litert, path, partial(compute, path, model)))
    counts = [len(subgraph.operators or []) for subgraph in model.subgraphs or []]
    # A model that runs as a whole need not be cut up, which takes far longer.
    if len(counts) == 1 and counts[0] > FEW_NODES and is_reachable(model.subgraphs[0]) and numbers() == RIGHT:
        return {"verdicts": ["1" * counts[0]], **RIGHT}
    for subgraph_index, subgraph in enumerate(model.subgraphs or []):
        answers = [judge(Cut(model, subgraph, node)) for node in subgraph.operators or []]
        verdicts.append("".join(verdict for verdict, _ in answers))
        messages |= {f"{subgraph_index}:{index}": text for index, (_, text) in enumerate(answers) if text}
    line = {"verdicts": verdicts, "messages": messages}
    if set("".join(verdicts)) != {"1"} or not is_reachable(model.subgraphs[0]):
        return line
    return line | numbers()


resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
serve(observe)
