"""Reports whether LiteRT's builtin kernels, with no delegate, load and prepare a model."""

import sys
from pathlib import Path

from ai_edge_litert import interpreter, schema_py_generated

sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import Line, Settings, all_accepted, serve, without_delegates


def observe(path: str, _settings: Settings) -> Line:
    try:
        without_delegates(interpreter, path)
    except (ValueError, RuntimeError) as error:
        return {"load_error": str(error)}
    return all_accepted(schema_py_generated, path)


serve(observe)
