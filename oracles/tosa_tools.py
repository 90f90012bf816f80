"""What the oracles of the TOSA converters and IREE share. These tools crash, so each model gets a forked process."""

import argparse
import json
import os
import re
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SECONDS_PER_MODEL = 600

# Takes a model and a scratch folder. Returns the fields to print, or raises if the tool refuses the model.
Convert = Callable[[str, Path], dict[str, object]]


def serve(convert: Convert) -> None:
    """Prints one line for each model on the command line."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--set", action="append")
    parser.add_argument("models", nargs="+")
    for model in parser.parse_args().models:
        with tempfile.TemporaryDirectory() as scratch:
            print(json.dumps({"model": model, **isolated(convert, model, Path(scratch))}), flush=True)


def isolated(convert: Convert, model: str, scratch: Path) -> dict[str, object]:
    """A crash counts as a refusal, since the user gets no model either way. Running out of time does not."""
    log, result = scratch / "log", scratch / "result"
    child = os.fork()
    if child == 0:
        signal.alarm(SECONDS_PER_MODEL)
        descriptor = os.open(log, os.O_WRONLY | os.O_CREAT)
        os.dup2(descriptor, 1)
        os.dup2(descriptor, 2)
        try:
            result.write_text(json.dumps(convert(model, scratch)))
        except Exception as error:  # noqa: BLE001 - whatever the tool raises is its refusal
            print(f"error: {error}", file=sys.stderr, flush=True)
        finally:
            os._exit(0)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if result.exists():
        return json.loads(result.read_text())
    if code in (-signal.SIGALRM, -signal.SIGKILL):
        return {"load_error": "ran out of time or memory"}
    error = re.search(r".*error: (.{1,300})", log.read_text(errors="replace"))
    return {"whole": False, "messages": {"model": error[1] if error else "crash"}}


def convert_to_text(model: str, scratch: Path) -> dict[str, object]:
    """Runs tosa-converter-for-tflite, which reports success even when it leaves TFLite ops in its output."""
    from tosa_converter_for_tflite import TosaConverterOutputFormat, tflite_flatbuffer_to_tosa_mlir

    path = scratch / "model.mlir"
    tflite_flatbuffer_to_tosa_mlir(model, str(path), TosaConverterOutputFormat.Text)
    ops = sorted(set(re.findall(r'^\s*(?:%[^=\n]*= )?"?([a-z_]+\.[\w.]+)', path.read_text(), re.MULTILINE)))
    left = [op for op in ops if op.startswith("tfl.")]
    if left:
        return {"whole": False, "leftOps": left, "messages": {"model": f"not lowered: {', '.join(left)}"}}
    return {
        "whole": True,
        "targetOps": [op for op in ops if op.startswith("tosa.")],
        "otherOps": [op for op in ops if op.startswith(("tf.", "stablehlo."))],
    }
