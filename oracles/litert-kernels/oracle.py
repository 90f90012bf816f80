"""Reports whether LiteRT has builtin kernels that run a model."""

import sys
from functools import partial
from pathlib import Path

from ai_edge_litert import interpreter, schema_py_generated

sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import observe_kernels, serve

serve(partial(observe_kernels, interpreter, schema_py_generated))
