"""Finds a Vulkan driver for WebGPU. Lavapipe needs no GPU, and computes in float16 as a phone does."""

import os
import sys
from pathlib import Path

# Where set_up.py installs lavapipe.
PREFIX = Path(sys.prefix) / "lavapipe"
VARIABLE = "VK_ICD_FILENAMES"


def driver_variables() -> dict[str, str] | None:
    """What the environment must gain. A driver that the user has chosen, such as a real GPU's, is left alone."""
    if os.environ.get(VARIABLE):
        return {}
    for prefix in (PREFIX, Path("/usr")):
        for manifest in sorted(prefix.glob("share/vulkan/icd.d/lvp_icd*.json"), reverse=True):
            libraries = {"LD_LIBRARY_PATH": str(PREFIX / "lib")} if prefix == PREFIX else {}
            # A probe's shaders take far longer to optimize than to run.
            return {VARIABLE: str(manifest), "GALLIVM_PERF": "nopt", **libraries}
    return None


def restart_with_driver() -> None:
    """The dynamic loader reads its search path only when a process starts."""
    variables = driver_variables()
    if variables is None:
        sys.exit(f"There is no Vulkan driver. Run rules verify with --set-up, or name one in {VARIABLE}.")
    if variables:
        os.execve(sys.executable, sys.orig_argv, os.environ | variables)
