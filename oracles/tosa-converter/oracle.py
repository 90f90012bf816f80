"""Whether tosa-converter-for-tflite lowers a whole model, and to which TOSA ops."""

import sys
from pathlib import Path

# Loaded before the forks, so that it is loaded once.
import tosa_converter_for_tflite  # noqa: F401

sys.path.insert(0, str(Path(__file__).parent.parent))
from tosa_tools import convert_to_text, serve

serve(convert_to_text)
