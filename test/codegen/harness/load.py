"""load.py MODE LIBRARY JOBS applies a delegate to each [model, options...] in JOBS, and prints a line for each.

The delegate is applied once for each set of options. The line is empty if LiteRT cannot load the model.
"""

import json
import sys
from pathlib import Path

from ai_edge_litert.interpreter import load_delegate

sys.path[:0] = [str(Path(__file__).parents[3] / folder) for folder in ("oracles", "examples/delegate")]
from interpreters import read_partitions
from run import outputs_of, start

REPORTS = {
    "partitions": lambda interpreter: json.dumps(read_partitions(interpreter, 1)[0]),
    "outputs": lambda interpreter: json.dumps([output.ravel().tolist() for output in outputs_of(interpreter)]),
    "quiet": lambda _: "",
}

mode, library, jobs = sys.argv[1:]
for model, *options in json.loads(Path(jobs).read_text()):
    try:
        interpreter = start(model, *(load_delegate(library, each) for each in options))
    except ValueError:
        print(flush=True)
    else:
        print(REPORTS[mode](interpreter), flush=True)
