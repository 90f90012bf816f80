"""What the oracles around LiteRT's compiler plugins share. They run the wheel's own apply_plugin_main."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import flatbuffers
from ai_edge_litert import schema_py_generated as schema
from interpreters import Line

# A node is known by its op and the names of its outputs, since partitioning keeps no index.
Key = tuple[int, tuple[bytes | None, ...]]
PARTITIONS = re.compile(r"Partitioning yielded (\d+) new subgraphs")


def package_folder(name: str) -> Path:
    """Where a package is installed. It is not imported."""
    spec = find_spec(name)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent


@dataclass(frozen=True)
class Plugin:
    folder: str
    manufacturer: str
    soc: str
    libraries: str = ""

    def run(self, command: str, model: Path, out: Path) -> subprocess.CompletedProcess[str]:
        """The tool loads every plugin in the folder that it is given, so it gets this vendor's alone."""
        wheel = package_folder("ai_edge_litert")
        flags = {
            "cmd": command,
            "model": model,
            "o": out,
            "libs": wheel / "vendors" / self.folder / "compiler",
            "soc_manufacturer": self.manufacturer,
            "soc_model": self.soc,
        }
        return subprocess.run(
            [wheel / "tools" / "apply_plugin_main", *(f"--{name}={value}" for name, value in flags.items())],
            # The caller's library path could lead to a vendor's closed compiler.
            env=os.environ | {"LD_LIBRARY_PATH": self.libraries},
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )


def node_keys(data: bytes) -> list[list[Key]]:
    """The key of each node, by subgraph."""
    model = schema.Model.GetRootAs(data)

    def keys(subgraph: Any) -> Iterator[Key]:
        for node in map(subgraph.Operators, range(subgraph.OperatorsLength())):
            code = model.OperatorCodes(node.OpcodeIndex())
            tensors = [node.Outputs(i) for i in range(node.OutputsLength())]
            tensors = tensors or [node.Inputs(i) for i in range(node.InputsLength())]
            names = tuple(subgraph.Tensors(tensor).Name() for tensor in tensors if tensor >= 0)
            yield max(code.BuiltinCode(), code.DeprecatedBuiltinCode()), names

    return [list(keys(model.Subgraphs(index))) for index in range(model.SubgraphsLength())]


def with_distinct_names(data: bytes) -> bytes:
    model = schema.ModelT.InitFromPackedBuf(data)
    for outer, subgraph in enumerate(model.subgraphs):
        for inner, tensor in enumerate(subgraph.tensors or []):
            tensor.name = f"t{outer}_{inner}"
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def failure(run: subprocess.CompletedProcess[str]) -> str:
    """The tool's errors since it turned to the model."""
    if run.returncode < 0:
        return f"crashed with signal {-run.returncode}"
    errors = run.stderr.split("Load Model")[-1].partition("ERROR: ")[2].splitlines()
    return " ".join(line for line in errors if line and not line.startswith(("INFO", "[LITERT_TOOLS")))[:1000]


def observe_partitions(plugin: Plugin, path: str) -> tuple[Line, int]:
    """Which nodes end up in the plugin's partitions, and how many partitions there are in all."""
    with tempfile.TemporaryDirectory() as folder:
        model, out = Path(path), Path(folder, "partitioned.tflite")
        keys = node_keys(model.read_bytes())
        flat = [key for subgraph in keys for key in subgraph]
        if len(set(flat)) < len(flat) or any(not name for _, names in flat for name in names):
            renamed = with_distinct_names(model.read_bytes())
            model, keys = Path(folder, "renamed.tflite"), node_keys(renamed)
            model.write_bytes(renamed)
        run = plugin.run("partition", model, out)
        if "Selected plugin" not in run.stderr:
            raise RuntimeError(f"The plugin did not load: {failure(run)}")
        if run.returncode != 0:
            refused = ["0" * len(nodes) for nodes in keys]
            return {"whole": False, "verdicts": refused, "messages": {"model": failure(run)}}, 0
        after = node_keys(out.read_bytes())

    # The partitions follow the model's own subgraphs. A node in neither was inlined, covered by a composite, or unused.
    count = int(PARTITIONS.findall(run.stderr)[0])
    first = len(after) - count
    seen = {key: "01"[index >= first] for index, nodes in enumerate(after) for key in nodes}
    verdicts = ["".join(seen.get(key, "?") for key in nodes) for nodes in keys]
    if "?" in verdicts[0]:
        return {"verdicts": verdicts}, count
    main = {key: index for index, key in enumerate(keys[0])}
    partitions = [sorted(main[key] for key in nodes if key in main) for nodes in after[first:]]
    return {"verdicts": verdicts, "partitions": [nodes for nodes in partitions if nodes]}, count
