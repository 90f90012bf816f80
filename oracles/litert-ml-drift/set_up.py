"""Installs lavapipe from conda-forge, unless there is a Vulkan driver already."""

import shutil
import subprocess
import sys

from driver import PREFIX, VARIABLE, driver_variables

PACKAGES = ("mesa-lavapipe=26.2.3", "libvulkan-loader")

if driver_variables() is None:
    installer = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if installer is None:
        sys.exit(
            "ML Drift needs a Vulkan driver. Install micromamba and set up again, "
            f"or install your system's mesa-vulkan-drivers, or name a driver in {VARIABLE}."
        )
    channel = ("--override-channels", "--channel", "conda-forge")
    status = subprocess.run([installer, "create", "--yes", "--prefix", PREFIX, *channel, *PACKAGES], check=False)
    if status.returncode != 0:
        shutil.rmtree(PREFIX, ignore_errors=True)
    sys.exit(status.returncode)
