"""Reports what LiteRT's CompiledModel does with its GPU accelerator, ML Drift, on WebGPU."""

import sys
from pathlib import Path

from driver import restart_with_driver

restart_with_driver()
sys.path.insert(0, str(Path(__file__).parents[1]))
from interpreters import serve
from observe import Observer

serve(Observer())
