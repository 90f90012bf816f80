"""Reports the partitions of LiteRT's open-source Google Tensor plugin. Google's closed compiler is not involved."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from compiler_plugins import Plugin, observe_partitions
from interpreters import serve

PLUGIN = Plugin("google_tensor", "Google", "Tensor_G5")

serve(lambda path, _settings: observe_partitions(PLUGIN, path)[0])
