"""Reports whether LiteRT's builtin kernels, with no delegate, load and prepare a model."""

import sys
from pathlib import Path

from ai_edge_litert import schema_py_generated
from ai_edge_litert.interpreter import Interpreter, OpResolverType

sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import Line, Settings, node_counts, serve


def observe(path: str, _settings: Settings) -> Line:
    try:
        interpreter = Interpreter(path, experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES)
        interpreter.allocate_tensors()
    except (ValueError, RuntimeError) as error:
        return {"load_error": str(error)}
    return {"whole": True, "verdicts": ["1" * count for count in node_counts(schema_py_generated, path)]}


serve(observe)
