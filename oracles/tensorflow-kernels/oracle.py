"""Reports whether TensorFlow Lite has builtin kernels that run a model."""

import sys
from functools import partial
from pathlib import Path

from tensorflow.lite.python import interpreter, schema_py_generated

sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import observe_kernels, serve

serve(partial(observe_kernels, interpreter, schema_py_generated))
