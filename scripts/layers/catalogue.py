"""The layers of rules/layers/, and the folder into which they are converted."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml

LAYERS = Path(__file__).parents[2] / "rules/layers"
INPUTS = yaml.safe_load((LAYERS / "inputs.yaml").read_text())
RANDOM = np.random.default_rng(0)


@dataclass
class Layer:
    name: str
    make: str
    inputs: list[str]
    folder: Path

    def samples(self) -> list[np.ndarray]:
        return [sample(*INPUTS[name]) for name in self.inputs]

    def write(self, file: str, converter: str, convert: Callable[[], bytes]) -> None:
        """Converts once. The note comes first, so that a second run gets past a converter that crashes."""
        note = self.folder / f"{file}.json"
        if note.exists():
            return
        note.write_text(json.dumps({"layer": self.name, "converter": converter}))
        try:
            (self.folder / file).write_bytes(convert())
        except Exception as error:  # noqa: BLE001 (converters raise all kinds)
            print(f"FAILED {self.name}, {file}: {str(error)[:300]}", file=sys.stderr)


def layers(framework: str) -> Iterator[Layer]:
    """The command's argument names the folder."""
    for family in yaml.safe_load((LAYERS / f"{framework}.yaml").read_text()).values():
        for entry in family:
            name = entry.get("name", entry["make"].split("(")[0])
            folder = Path(sys.argv[1], re.sub(r"[^\w.]+", "-", name))
            folder.mkdir(parents=True, exist_ok=True)
            yield Layer(name, entry["make"], entry["inputs"], folder)


def sample(dtype: str, shape: list[int]) -> np.ndarray:
    shape = [2 if size < 0 else size for size in shape]
    values = (
        RANDOM.normal(size=shape) if dtype == "float32" else RANDOM.integers(2 if dtype == "bool" else 4, size=shape)
    )
    return values.astype(dtype)


def weights_like(old: np.ndarray) -> np.ndarray:
    """Weights that repeat, so that the models compress well. Vectors stay positive, as a variance must."""
    values = RANDOM.uniform(0.5, 1.0, 7) if old.ndim == 1 else RANDOM.normal(0, 0.1, 7)
    return np.resize(values, old.shape).astype(old.dtype)
