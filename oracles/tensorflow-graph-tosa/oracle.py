"""Whether TensorFlow's own legalization lowers a whole GraphDef, or each signature of a SavedModel, to TOSA."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import tensorflow as tf
from tensorflow.core.framework import types_pb2
from tensorflow.python import pywrap_mlir
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

sys.path.insert(0, str(Path(__file__).parent.parent))
from tosa_tools import serve

# The passes of tf-to-tosa-pipeline, which cannot be scheduled by that name from Python.
PIPELINE = (
    "inline,canonicalize,cse,func.func(tosa-fuse-bias-tf,tosa-legalize-tf,tosa-make-broadcastable),inline,symbol-dce"
)
NO_OUTPUT = ("Placeholder", "NoOp", "Assert")


def graphs_of(model: Path) -> Iterator[tf.compat.v1.GraphDef]:
    if model.is_file() and model.name != "saved_model.pb":
        yield tf.compat.v1.GraphDef.FromString(model.read_bytes())
        return
    loaded = tf.saved_model.load(str(model if model.is_dir() else model.parent))
    for signature in loaded.signatures.values():
        yield convert_variables_to_constants_v2(signature, lower_control_flow=False).graph.as_graph_def()


def shape_of(placeholder: tf.compat.v1.NodeDef) -> str:
    shape = placeholder.attr["shape"].shape
    return "*" if shape.unknown_rank else ",".join(str(dim.size) for dim in shape.dim)


def imported(graph: tf.compat.v1.GraphDef) -> str:
    """The Placeholders are the inputs, and the nodes that nothing reads are the outputs."""
    read = {name.lstrip("^").split(":")[0] for node in graph.node for name in node.input}
    inputs = [node for node in graph.node if node.op == "Placeholder"]
    return pywrap_mlir.import_graphdef(
        graph,
        "tf-standard-pipeline",
        False,
        input_names=[node.name for node in inputs],
        input_data_types=[types_pb2.DataType.Name(node.attr["dtype"].type) for node in inputs],
        input_data_shapes=[shape_of(node) for node in inputs],
        output_names=[node.name for node in graph.node if node.name not in read and node.op not in NO_OUTPUT],
    )


def convert(model: str, _: Path) -> dict[str, object]:
    ops: set[str] = set()
    for graph in graphs_of(Path(model)):
        try:
            with tf.Graph().as_default():
                tf.import_graph_def(graph)
        except (ValueError, tf.errors.OpError) as error:
            return {"load_error": str(error)[:300]}
        text = pywrap_mlir.experimental_run_pass_pipeline(imported(graph), PIPELINE, False)
        # A pass that fails without a diagnostic raises nothing, and leaves this in place of the module.
        if text.strip() == "// error":
            raise RuntimeError("the legalization failed without a message")
        ops.update(re.findall(r'^\s*(?:%[^=\n]*= )?"?([a-z_]+\.[\w.]+)', text, re.MULTILINE))
    left = sorted(op for op in ops if op.startswith(("tf.", "tf_executor.")))
    if left:
        return {"whole": False, "leftOps": left, "messages": {"model": f"not lowered: {', '.join(left)}"}}
    return {"whole": True, "targetOps": sorted(op for op in ops if op.startswith("tosa."))}


if __name__ == "__main__":
    serve(convert)
