"""Reports the partitions of LiteRT's Intel plugin, and whether OpenVINO's front end converts them."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from compiler_plugins import Plugin, failure, observe_partitions, package_folder
from interpreters import Line, Settings, serve

PLUGIN = Plugin("intel_openvino", "IntelOpenVINO", "LNL", str(package_folder("openvino") / "libs"))


def observe(path: str, _settings: Settings) -> Line:
    line, partitions = observe_partitions(PLUGIN, path)
    if partitions == 0 or "OPRULES_VERDICTS_ONLY" in os.environ:
        return line
    # The wheel lacks the NPU's compiler, so the run ends once the first partition has been converted.
    run = PLUGIN.run("apply", Path(path), Path(os.devnull))
    if "Compiling partition 0" not in run.stderr:
        return line | {"setup": failure(run)}
    return line | {"setup": "ok"} if partitions == 1 else line


serve(observe)
