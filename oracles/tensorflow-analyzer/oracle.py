"""Reports the nodes that TensorFlow's Analyzer finds compatible with the GPU delegate."""

import re
import sys
from pathlib import Path

from tensorflow.lite.python import schema_py_generated
from tensorflow.lite.python.analyzer_wrapper._pywrap_analyzer_wrapper import ModelAnalyzer

sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import Line, Settings, node_counts, serve

REFUSED = re.compile(
    r"^GPU COMPATIBILITY WARNING: Subgraph#(\d+) has GPU delegate compatibility issues at nodes ([\d, ]+)", re.MULTILINE
)


def observe(path: str, _settings: Settings) -> Line:
    # This is what tf.lite.experimental.Analyzer.analyze prints for a path with gpu_compatibility=True.
    report = ModelAnalyzer(path, True, True)
    if not report.startswith("Your TFLite model has"):
        return {"load_error": report.strip()}
    refused = {int(subgraph): {int(node) for node in nodes.split(",")} for subgraph, nodes in REFUSED.findall(report)}
    counts = node_counts(schema_py_generated, path)
    verdicts = [
        "".join("0" if node in refused.get(subgraph, ()) else "1" for node in range(count))
        for subgraph, count in enumerate(counts)
    ]
    return {"verdicts": verdicts}


serve(observe)
