"""Reports the nodes that TensorFlow Lite's default XNNPACK delegate takes."""

import sys
from functools import partial
from pathlib import Path

from tensorflow.lite.python import interpreter, schema_py_generated

sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import observe_default_delegate, serve

serve(partial(observe_default_delegate, interpreter, schema_py_generated))
