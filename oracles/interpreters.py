"""What the oracles around the LiteRT and TensorFlow Lite interpreters share."""

import argparse
import ctypes
import json
import re
from collections.abc import Callable
from contextlib import suppress
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_int, c_int64, c_void_p
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy
from comparison import compare_numbers, run_interpreter

Line = dict[str, Any]
Settings = dict[str, str]


def serve(observe: Callable[[str, Settings], Line]) -> None:
    """Prints one line for each model on the command line."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("models", nargs="+")
    arguments = parser.parse_args()
    settings = dict(setting.split("=", 1) for setting in arguments.set)
    for model in arguments.models:
        print(json.dumps({"model": model, **observe(model, settings)}), flush=True)


def node_counts(schema: ModuleType, path: str) -> list[int]:
    """The number of nodes in each subgraph of the file."""
    model = schema.Model.GetRootAs(Path(path).read_bytes())
    return [model.Subgraphs(index).OperatorsLength() for index in range(model.SubgraphsLength())]


def without_delegates(runtime: ModuleType, path: str) -> Any:
    """An interpreter whose builtin kernels have prepared the model."""
    resolver = runtime.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    interpreter = runtime.Interpreter(path, experimental_op_resolver_type=resolver)
    interpreter.allocate_tensors()
    return interpreter


def all_accepted(schema: ModuleType, path: str) -> Line:
    return {"whole": True, "verdicts": ["1" * count for count in node_counts(schema, path)]}


UNREGISTERED = re.compile("unresolved custom op|Flex delegate")
NO_KERNEL = re.compile(
    rf"Didn't find op|{UNREGISTERED.pattern}|(?<!quantization\.)\btypes?\b|_type\b(?!_)|datatype"
    r"|only (currently )?supports|only float|not supported",
    re.IGNORECASE,
)


def observe_kernels(runtime: ModuleType, schema: ModuleType, path: str, _settings: Settings) -> Line:
    """Whether there is a kernel for each op's version and types. Many kernels check types only when they run."""
    try:
        interpreter = without_delegates(runtime, path)
        # Ones are safe divisors. An input of a type that NumPy lacks keeps whatever its memory holds.
        with suppress(ValueError, TypeError):
            for tensor in interpreter.get_input_details():
                interpreter.set_tensor(tensor["index"], numpy.ones(tensor["shape"], tensor["dtype"]))
        interpreter.invoke()
    except (ValueError, RuntimeError) as error:
        if NO_KERNEL.search(str(error)):
            return {"whole": False, "messages": {"model": str(error)}}
        # A fault of shapes or values says nothing of the kernels.
        return {"load_error": str(error)}
    numbers = compare_numbers(runtime, path, lambda inputs: run_interpreter(without_delegates(runtime, path), inputs))
    return all_accepted(schema, path) | numbers


ABORTED = {"setup": "the delegate claimed nodes and then failed to prepare"}


def observe_default_delegate(runtime: ModuleType, schema: ModuleType, path: str, _settings: Settings) -> Line:
    """Which nodes the interpreter's default delegate takes, whether it then starts, and what it computes."""
    try:
        interpreter = runtime.Interpreter(path)
    except ValueError as error:
        return {"load_error": str(error)}
    started = True
    try:
        interpreter.allocate_tensors()
    except RuntimeError as error:
        if "TfLiteXNNPackDelegate" in str(error):
            return ABORTED
        if not UNREGISTERED.search(str(error)):
            return {"load_error": str(error)}
        # The delegate has made its choice, though a custom op that it left has no kernel.
        started = False

    counts = node_counts(schema, path)
    partitions = read_partitions(interpreter, len(counts))
    taken = [{node for partition in subgraph for node in partition} for subgraph in partitions]
    verdicts = ["".join("01"[node in nodes] for node in range(count)) for nodes, count in zip(taken, counts)]
    line = {"verdicts": verdicts, "partitions": partitions[0]}
    # TensorFlow 2.14 drops a delegate that fails, and raises nothing.
    if started and not any(partitions) and "TfLiteXNNPackDelegate" in unraised_errors(interpreter):
        return ABORTED
    if not (started and partitions[0]):
        return line
    numbers = compare_numbers(runtime, path, lambda inputs: run_interpreter(runtime.Interpreter(path), inputs))
    return line | {"setup": "ok"} | numbers


# Python's interpreter does not tell what a delegate took, but any delegate may read the execution plan. So we apply one
# that takes nothing. These are the leading fields of the runtime's C structures, whose layout is a stable interface.
class DelegateParams(Structure):
    _fields_ = (("delegate", c_void_p), ("nodes_to_replace", POINTER(c_int)))


class Node(Structure):
    _fields_ = (
        ("before_params", c_void_p * 5),
        ("params", POINTER(DelegateParams)),
        ("before_delegate", c_void_p * 2),
        ("delegate", c_void_p),
    )


class Context(Structure):
    _fields_ = (
        ("before_plan", c_void_p),
        ("get_execution_plan", CFUNCTYPE(c_int, c_void_p, c_void_p)),
        ("before_node", c_void_p * 5),
        ("get_node", CFUNCTYPE(c_int, c_void_p, c_int, c_void_p, c_void_p)),
        ("before_subgraphs", c_void_p * 15),
        ("acquire_subgraph", CFUNCTYPE(c_int, c_void_p, c_int, c_void_p)),
        ("release_subgraph", CFUNCTYPE(c_int, c_void_p, c_int)),
    )


Prepare = CFUNCTYPE(c_int, POINTER(Context), c_void_p)
ALLOW_DYNAMIC_TENSORS = 1


class Delegate(Structure):
    _fields_ = (
        ("data", c_void_p),
        ("prepare", Prepare),
        ("buffer_handlers", c_void_p * 3),
        ("flags", c_int64),
        ("builder", c_void_p),
    )


def read_partitions(interpreter: Any, subgraphs: int) -> list[list[list[int]]]:
    """The node sets that delegates have replaced, for each subgraph."""
    found: list[list[list[int]]] = []

    def prepare(primary: Any, _delegate: int) -> int:
        if not found:
            found.append(partitions_in(primary))
            for index in range(1, subgraphs):
                context = POINTER(Context)()
                primary.contents.acquire_subgraph(primary, index, byref(context))
                found.append(partitions_in(context))
                primary.contents.release_subgraph(primary, index)
        return 0

    reader = Delegate(prepare=Prepare(prepare), flags=ALLOW_DYNAMIC_TENSORS)
    interpreter.plan_reader = reader  # The interpreter keeps a pointer to it.
    # The runtime goes on to prepare the graph again, which may fail as it did before.
    with suppress(RuntimeError):
        interpreter._interpreter.ModifyGraphWithDelegate(ctypes.addressof(reader))
    return found


def unraised_errors(interpreter: Any) -> str:
    """The interpreter keeps its messages until something fails, so we apply a delegate that does."""
    interpreter.failing = Delegate(prepare=Prepare(lambda _context, _delegate: 1), flags=ALLOW_DYNAMIC_TENSORS)
    try:
        interpreter._interpreter.ModifyGraphWithDelegate(ctypes.addressof(interpreter.failing))
    except RuntimeError as error:
        return str(error)
    return ""


def partitions_in(context: Any) -> list[list[int]]:
    plan = POINTER(c_int)()
    context.contents.get_execution_plan(context, byref(plan))
    partitions = []
    for index in int_array(plan):
        node, registration = POINTER(Node)(), c_void_p()
        context.contents.get_node(context, index, byref(node), byref(registration))
        if node.contents.delegate:
            partitions.append(sorted(int_array(node.contents.params.contents.nodes_to_replace)))
    return partitions


def int_array(array: Any) -> list[int]:
    """The runtime stores an array's length before its elements."""
    return array[1 : 1 + array[0]]
