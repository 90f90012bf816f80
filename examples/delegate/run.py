"""Runs a model with the delegate and without it: run.py LIBRARY MODEL [KEY=VALUE ...]"""

import sys

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType, load_delegate


def start(model: str, *delegates: object) -> Interpreter:
    """An interpreter that has no delegate but these."""
    kernels = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    return Interpreter(model, experimental_delegates=list(delegates), experimental_op_resolver_type=kernels)


def outputs_of(interpreter: Interpreter) -> list[np.ndarray]:
    """What the model gives for inputs that are the same on every call."""
    interpreter.allocate_tensors()
    random = np.random.default_rng(0)
    for tensor in interpreter.get_input_details():
        interpreter.set_tensor(tensor["index"], random.uniform(-1, 1, tensor["shape"]).astype(tensor["dtype"]))
    interpreter.invoke()
    return [interpreter.get_tensor(tensor["index"]) for tensor in interpreter.get_output_details()]


if __name__ == "__main__":
    library, model, *settings = sys.argv[1:]
    delegated = start(model, load_delegate(library, dict(setting.split("=", 1) for setting in settings)))
    partitions = sum(op["op_name"] == "DELEGATE" for op in delegated._get_ops_details())
    pairs = zip(outputs_of(delegated), outputs_of(start(model)))
    difference = max(np.abs(ours.astype(float) - theirs).max() for ours, theirs in pairs)
    print(f"{partitions} partitions delegated; the outputs differ from the CPU's by at most {difference:g}")
