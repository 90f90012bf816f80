"""Compiles each model with Vela. A node is refused if it is still in the model that Vela writes, for the CPU."""

import argparse
import json
import os
import re
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Container
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

# Threads would not survive the fork.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from ethosu import regor
from ethosu.vela import vela
from ethosu.vela.tflite.Model import Model
from ethosu.vela.tflite.SubGraph import SubGraph

# Vela never finishes on some tiny models. Processor time, unlike the clock's, does not depend on the machine's load.
CPU_SECONDS, CPU_SECONDS_PER_MB = 3, 30
CONFIGURATIONS = {"u55": "ethos-u55-128", "u65": "ethos-u65-256", "u85": "ethos-u85-256"}
REFUSAL = re.compile(r"(?:operator: .*, ofm: |Warning: .* )'(.*)'(?:.*CPU instead)?\n(?:Reason: | - )?(.*)")

# Vela renumbers nodes and tensors, so a node is known by its op and the name of its first output, or else input.
Key = tuple[int, str]
Compile = Callable[[Path], bytes]


def node_keys(model: Model, subgraph: SubGraph) -> list[Key]:
    keys = []
    for node in map(subgraph.Operators, range(subgraph.OperatorsLength())):
        code = model.OperatorCodes(node.OpcodeIndex())
        tensor = node.Outputs(0) if node.OutputsLength() else node.Inputs(0) if node.InputsLength() else -1
        name = (subgraph.Tensors(tensor).Name() if tensor >= 0 else None) or b""
        op = -1 if code.CustomCode() == b"ethos-u" else max(code.BuiltinCode(), code.DeprecatedBuiltinCode())
        keys.append((op, name.decode(errors="replace")))
    return keys


def live_nodes(subgraph: SubGraph) -> set[int]:
    """The nodes that an output or a side effect depends on. Vela drops the others, on either processor."""
    needed = set(map(subgraph.Outputs, range(subgraph.OutputsLength())))
    live = set()
    for index in reversed(range(subgraph.OperatorsLength())):
        node = subgraph.Operators(index)
        outputs = set(map(node.Outputs, range(node.OutputsLength())))
        if not outputs or outputs & needed:
            live.add(index)
            needed.update(map(node.Inputs, range(node.InputsLength())))
    return live


def judge(keys: list[Key], kept: list[Key], live: set[int], refused: Container[str]) -> str:
    """One subgraph's verdicts, from its nodes before and after."""
    given, left = Counter(keys), Counter(kept)
    # Some rewrites rename a CPU node's output. Vela's warnings, which come earlier, then say which node it was.
    renamed = Counter(op for op, _ in (left - given).elements())
    on_cpu = {key for key in keys if left[key] >= given[key] or (renamed[key[0]] and key[1] in refused)}
    unexplained = renamed - Counter(key[0] for key in on_cpu if not left[key])
    return "".join(
        "0" if key in on_cpu else "?" if left[key] or unexplained[key[0]] or index not in live else "1"
        for index, key in enumerate(keys)
    )


def compare(before: Model, after: Model, log: str) -> dict[str, object]:
    reasons = dict(REFUSAL.findall(log))
    verdicts, messages = [], {}
    for number in range(before.SubgraphsLength()):
        subgraph = before.Subgraphs(number)
        keys = node_keys(before, subgraph)
        marks = judge(keys, node_keys(after, after.Subgraphs(number)), live_nodes(subgraph), reasons)
        verdicts.append(marks)
        for index, (_, name) in enumerate(keys):
            if marks[index] == "0" and name in reasons:
                messages[f"{number}:{index}"] = reasons[name]
    return {"verdicts": verdicts, "messages": messages, "setup": "ok"}


def compiler(configuration: str) -> Compile:
    """Vela's core with the settings that its command line gives it. Working those out once saves most of the time."""
    with patch.object(vela, "process_regor") as native, patch.object(vela, "process") as python, redirect_stdout(None):
        vela.main(["--accelerator-config", configuration, "--output-dir", ".", "model.tflite"])

    def with_native_core(model: Path) -> bytes:
        _, _, accelerator, system, options, *_ = native.call_args.args
        return regor.compile(accelerator, model.read_bytes(), "TFLITE", system, options=options, verbose=True).model

    def with_python_core(model: Path) -> bytes:
        """Vela 4 takes this one for the U55 and U65. It writes to the working directory."""
        vela.process(str(model), *python.call_args.args[1:])
        return Path(f"{model.stem}_vela.tflite").read_bytes()

    return with_native_core if native.called else with_python_core


def observe(model: Path, compile_model: Compile, scratch: Path) -> dict[str, object]:
    """Vela crashes on some models, so each gets a forked process."""
    if not model.is_file():
        return {"load_error": "no such file"}
    compiled = scratch / "compiled.tflite"
    child = os.fork()
    if child == 0:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS + CPU_SECONDS_PER_MB * model.stat().st_size / 1e6)
        descriptor = os.open(scratch / "log", os.O_WRONLY | os.O_CREAT)
        os.dup2(descriptor, 1)
        os.dup2(descriptor, 2)
        try:
            os.chdir(scratch)
            compiled.write_bytes(compile_model(model))
        except Exception as error:  # noqa: BLE001 - whatever Vela raises is its failure
            print(error, file=sys.stderr, flush=True)
        finally:
            sys.stdout.flush()
            os._exit(0)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    log = (scratch / "log").read_text(errors="replace")
    if compiled.exists():
        return compare(Model.GetRootAs(model.read_bytes()), Model.GetRootAs(compiled.read_bytes()), log)
    if code in (-signal.SIGPROF, -signal.SIGKILL):
        return {"load_error": "ran out of time or memory"}
    return {"setup": "Vela crashed" if code else "Vela stopped with an error", "messages": {"model": log[-300:]}}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("models", nargs="+")
    arguments = parser.parse_args()
    settings = dict(setting.split("=", 1) for setting in arguments.set)
    compile_model = compiler(CONFIGURATIONS[settings.get("npu", "u55")])
    for model in arguments.models:
        with tempfile.TemporaryDirectory() as scratch:
            print(
                json.dumps({"model": model, **observe(Path(model).resolve(), compile_model, Path(scratch))}), flush=True
            )


if __name__ == "__main__":
    main()
