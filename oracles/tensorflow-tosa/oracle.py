"""Whether TensorFlow's TFLite-to-TOSA pipeline lowers a whole model."""

import sys
from pathlib import Path

import tensorflow as tf

sys.path.insert(0, str(Path(__file__).parent.parent))
from tosa_tools import serve


def convert(model: str, scratch: Path) -> dict[str, object]:
    path = scratch / "model.mlirbc"
    tf.mlir.experimental.tflite_to_tosa_bytecode(model, str(path))
    # Some failures raise nothing and only leave the output unwritten.
    if not path.exists() or path.stat().st_size == 0:
        raise RuntimeError("no output")
    return {"whole": True}


serve(convert)
