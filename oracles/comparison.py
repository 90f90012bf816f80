"""Compares what a backend computes with what LiteRT's reference kernels do, on seeded random inputs."""

import faulthandler
import os
import pickle
import resource
import signal
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, TypeVar

import numpy as np

Arrays = list[np.ndarray]
Details = dict[str, Any]
T = TypeVar("T")

# A float may be off by this share of its own size plus the output's root mean square.
FLOAT32, FLOAT16, QUANTIZED_FLOAT = 1e-3, 2e-2, 5e-2
# Below this, an output's size says nothing of the sums that led to it.
SMALLEST_SIZE = 0.1
# A quantized integer may be off by this many steps, by its width in bytes. Any other integer must be equal.
STEPS = {1: 2, 2: 64}
# Roundings add up over several nodes, so there the errors past the tolerance may reach this share of the output's norm.
GRAPH_SLACK = 0.05
CPU_SECONDS = 60


@dataclass(frozen=True)
class Spread:
    """The ranges from which one trial draws its inputs."""

    floats: tuple[float, float]
    # Shares of the type's range, from the zero point.
    quantized: tuple[float, float]
    integers: tuple[int, int]


# Wide values reach the clamps, narrow ones do not saturate, and positive ones suit roots and divisors.
SPREADS = (
    Spread((-8, 8), (-1, 1), (0, 2)),
    Spread((-1, 1), (-0.06, 0.06), (0, 0)),
    Spread((0.25, 2), (0.01, 0.25), (1, 2)),
)


@dataclass
class Expected:
    """One run of the reference kernels."""

    inputs: Arrays
    outputs: Arrays
    # None for an output that is not quantized.
    zero_points: list[int | None]
    float_tolerance: float
    nodes: int


class RunError(RuntimeError):
    """A run raised an error, crashed, or used up its time."""


def isolated(work: Callable[[], T]) -> T:
    """Does the work in a fork, since a kernel that fails an assertion ends its process."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            faulthandler.disable()
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            os.dup2(2, 1)
            try:
                result: T | RunError = work()
            except (ValueError, RuntimeError, TypeError, MemoryError) as error:
                result = RunError(str(error))
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(result, pipe)
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        answer = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status != 0:
        raise RunError(signal.Signals(-status).name if status < 0 else f"exit status {status}")
    result = pickle.loads(answer)
    if isinstance(result, RunError):
        raise result
    return result


def zero_point_of(tensor: Details) -> int | None:
    parameters = tensor["quantization_parameters"]
    quantized = len(parameters["scales"]) > 0 and np.dtype(tensor["dtype"]).kind in "iu"
    return int(parameters["zero_points"][0]) if quantized else None


def random_input(tensor: Details, spread: Spread, random: np.random.Generator) -> np.ndarray:
    dtype, shape, zero_point = np.dtype(tensor["dtype"]), tensor["shape"], zero_point_of(tensor)
    if dtype.kind == "b":
        return np.asarray(random.random(shape) < 0.5)
    if dtype.kind in "fc":
        return np.asarray(random.uniform(*spread.floats, shape), dtype)
    if dtype.kind not in "iu":
        raise TypeError(f"No random input can be made of {dtype}.")
    low, high = spread.integers
    if zero_point is not None:
        # A wider type is a bias, whose real values are far from its limits.
        span, limits = 256 ** min(dtype.itemsize, 2), np.iinfo(dtype)
        low, high = (int(np.clip(zero_point + share * span, limits.min, limits.max)) for share in spread.quantized)
    return np.asarray(random.integers(low, high, shape, endpoint=True), dtype)


def run_interpreter(interpreter: Any, inputs: Arrays) -> Arrays:
    """The outputs of a LiteRT or TensorFlow Lite interpreter that has not run yet."""
    interpreter.allocate_tensors()
    for tensor, values in zip(interpreter.get_input_details(), inputs):
        interpreter.set_tensor(tensor["index"], values)
    interpreter.invoke()
    return [interpreter.get_tensor(tensor["index"]) for tensor in interpreter.get_output_details()]


def run_reference(runtime: ModuleType, path: str, trial: int) -> Expected:
    def prepared(resolver: Any) -> Any:
        interpreter = runtime.Interpreter(path, experimental_op_resolver_type=resolver)
        interpreter.allocate_tensors()
        return interpreter

    resolver = runtime.OpResolverType.BUILTIN_REF
    try:
        interpreter = prepared(resolver)
    except (ValueError, RuntimeError):
        # The reference resolver lacks some ops and versions.
        resolver = runtime.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        interpreter = prepared(resolver)
    random = np.random.default_rng(trial)
    inputs = [random_input(tensor, SPREADS[trial], random) for tensor in interpreter.get_input_details()]
    planned = interpreter.get_output_details()
    outputs = run_interpreter(interpreter, inputs)
    if any(tuple(tensor["shape"]) != values.shape for tensor, values in zip(planned, outputs)):
        raise ValueError("These inputs give shapes that the model was not made for.")
    if any(a.tobytes() != b.tobytes() for a, b in zip(outputs, run_interpreter(prepared(resolver), inputs))):
        raise ValueError("The outputs are random.")
    tensors = interpreter.get_tensor_details()
    if any(tensor["dtype"] in (np.int8, np.uint8, np.int16) for tensor in tensors):
        tolerance = QUANTIZED_FLOAT
    else:
        tolerance = FLOAT16 if any(tensor["dtype"] == np.float16 for tensor in tensors) else FLOAT32
    nodes = interpreter._interpreter.NumNodes()
    return Expected(inputs, outputs, [zero_point_of(tensor) for tensor in planned], tolerance, nodes)


def expectations(runtime: ModuleType, path: str) -> list[Expected]:
    """The trials that the reference kernels get through. They refuse some values, such as an index past the end."""

    def attempt(trial: int) -> list[Expected]:
        try:
            expected = run_reference(runtime, path, trial)
        except (ValueError, RuntimeError, TypeError, MemoryError):
            return []
        return [expected] if all(values.dtype.kind in "biufc" for values in expected.outputs) else []

    try:
        return isolated(lambda: [each for trial in range(len(SPREADS)) for each in attempt(trial)])
    except RunError:
        return []


def difference(expected: Expected, outputs: Arrays, float_tolerance: float) -> str | None:
    """How the outputs are wrong, if they are."""
    if len(outputs) != len(expected.outputs):
        return f"there are {len(outputs)} outputs, not {len(expected.outputs)}"
    for index, (right, found, zero_point) in enumerate(zip(expected.outputs, outputs, expected.zero_points)):
        if found.size != right.size:
            return f"output {index} has the shape {list(found.shape)}, not {list(right.shape)}"
        # What stands for the root of a negative number, or for an overflow, is each kernel's own choice.
        defined = np.isfinite(right.ravel())
        if right.dtype.kind == "f":
            defined &= np.abs(right.ravel()) < np.finfo(right.dtype).max
        wide = np.complex128 if right.dtype.kind == "c" else np.float64
        wanted, given = (values.ravel()[defined].astype(wide) for values in (right, found))
        if wanted.size == 0:
            continue
        size = np.abs(wanted - (zero_point or 0))
        allowed: Any = 0 if zero_point is None else STEPS.get(right.dtype.itemsize, STEPS[2])
        if right.dtype.kind in "fc":
            typical = max(np.sqrt(np.mean(size**2)), SMALLEST_SIZE)
            allowed = max(float_tolerance, expected.float_tolerance) * (size + typical)
        excess = np.maximum(np.nan_to_num(np.abs(given - wanted), nan=np.inf, posinf=np.inf) - allowed, 0)
        if np.linalg.norm(excess) > (GRAPH_SLACK * np.linalg.norm(size) if expected.nodes > 1 else 0):
            worst = np.argmax(excess)
            count = f"{np.count_nonzero(excess)} of {right.size} values of output {index}"
            return f"{count} are off, such as {given[worst]:.6g} for {wanted[worst]:.6g}"
    return None


def is_saturated(trials: list[Expected]) -> bool:
    """Whether each output is one 8-bit or 16-bit value whatever the inputs, which a wrong kernel may well give too."""
    outputs = zip(*(trial.outputs for trial in trials))
    return all(runs[0].dtype in (np.int8, np.uint8, np.int16) and np.unique(runs).size == 1 for runs in outputs)


def compare_numbers(
    runtime: ModuleType,
    path: str,
    compute: Callable[[Arrays], Arrays],
    float_tolerance: float = FLOAT32,
    fork: bool = True,
) -> dict[str, str]:
    """The `numbers` of an oracle's line, or nothing if the reference kernels give nothing to compare with.

    `runtime` is the module that holds LiteRT's `Interpreter`. `compute` runs the backend afresh on the inputs of the
    first subgraph, and gives its outputs, both in the file's order. It runs in a fork unless `fork` is false.
    """
    trials = [] if os.environ.get("OPRULES_VERDICTS_ONLY") else expectations(runtime, path)
    if not trials:
        return {}

    def first_difference() -> str:
        with np.errstate(all="ignore"):
            found = (difference(trial, compute(trial.inputs), float_tolerance) for trial in trials)
            return next(filter(None, found), "ok")

    try:
        found = isolated(first_difference) if fork else first_difference()
    except RuntimeError as error:
        return {"numbers": f"the run failed: {error}"}
    return {} if found == "ok" and is_saturated(trials) else {"numbers": found}
