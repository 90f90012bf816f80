"""Reports the nodes that LiteRT's default XNNPACK delegate takes."""

import sys
from functools import partial
from pathlib import Path

from ai_edge_litert import interpreter, schema_py_generated

sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import observe_default_delegate, serve

serve(partial(observe_default_delegate, interpreter, schema_py_generated))
