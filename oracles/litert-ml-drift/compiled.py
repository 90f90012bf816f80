"""Creates and runs a CompiledModel on the GPU accelerator."""

from pathlib import Path
from typing import Any

import ai_edge_litert
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.compiled_model import CompiledModel
from ai_edge_litert.environment import Environment, EnvironmentOptions
from ai_edge_litert.hardware_accelerator import HardwareAccelerator
from ai_edge_litert.options import CpuOptions, GpuOptions, Options
from comparison import Arrays
from interpreters import Settings

TYPES = {code: name.lower() for name, code in vars(schema.TensorType).items() if name.isupper()}


def create_environment() -> Environment:
    # Left to itself, LiteRT looks for the NPU plugins in its package. This folder has none.
    runtime, empty = str(Path(ai_edge_litert.__file__).parent), str(Path(__file__).parent)
    options = EnvironmentOptions(runtime_path=runtime, compiler_plugin_path=empty, dispatch_library_path=empty)
    return Environment.create(options=options)


def create_model(environment: Environment, path: str, settings: Settings) -> CompiledModel:
    cpu = HardwareAccelerator.CPU if settings.get("cpu") != "false" else 0
    options = Options(
        HardwareAccelerator.GPU | cpu,
        cpu_options=CpuOptions(num_threads=1),
        gpu_options=GpuOptions(
            enforce_f32=settings.get("precision") == "float32",
            infinite_float_capping=settings.get("capping") == "true",
        ),
    )
    return CompiledModel.from_file(path, environment=environment, options=options)


class Runner:
    """Runs the first subgraph. Its inputs and outputs are in the file's order, and CompiledModel's in a signature's."""

    def __init__(self, model: CompiledModel, path: str) -> None:
        file = schema.Model.GetRootAs(np.memmap(path, mode="r"))
        self.model, self.graph = model, file.Subgraphs(0)
        signatures = [file.SignatureDefs(index) for index in range(file.SignatureDefsLength())]
        self.index = next((index for index, each in enumerate(signatures) if each.SubgraphIndex() == 0), 0)
        self.inputs, self.outputs = items(self.graph, "Inputs"), items(self.graph, "Outputs")
        self.input_order, self.output_order = self.inputs, self.outputs
        if signatures:
            listed = model.get_signature_by_index(self.index)
            self.input_order = tensors_named(items(signatures[self.index], "Inputs"), listed["inputs"])
            self.output_order = tensors_named(items(signatures[self.index], "Outputs"), listed["outputs"])

    def __call__(self, inputs: Arrays) -> Arrays:
        given = dict(zip(self.inputs, inputs))
        sources, sinks = self.model.create_input_buffers(self.index), self.model.create_output_buffers(self.index)
        for buffer, tensor in zip(sources, self.input_order):
            # Buffers know few of NumPy's types, so they get bytes.
            buffer.write(np.frombuffer(given[tensor].tobytes(), np.int8))
        self.model.run_by_index(self.index, sources, sinks)
        found = {tensor: self.read(buffer, tensor) for buffer, tensor in zip(sinks, self.output_order)}
        return [found[tensor] for tensor in self.outputs]

    def read(self, buffer: Any, tensor: int) -> np.ndarray:
        dtype = np.dtype(TYPES[self.graph.Tensors(tensor).Type()])
        elements = int(np.prod(buffer.get_tensor_details()["shape"]))
        return buffer.read(elements * dtype.itemsize, np.int8).view(dtype)


def unpacking_nodes(path: str) -> list[set[int]]:
    """For each subgraph, the DEQUANTIZEs of float16 constants. The accelerator is not asked about these."""
    file = schema.Model.GetRootAs(np.memmap(path, mode="r"))

    def unpacks(graph: Any, node: Any) -> bool:
        if file.OperatorCodes(node.OpcodeIndex()).DeprecatedBuiltinCode() != schema.BuiltinOperator.DEQUANTIZE:
            return False
        tensor = graph.Tensors(node.Inputs(0))
        buffer = file.Buffers(tensor.Buffer())
        return tensor.Type() == schema.TensorType.FLOAT16 and buffer.DataLength() + buffer.Size() > 0

    return [
        {index for index, node in enumerate(items(graph, "Operators")) if unpacks(graph, node)}
        for graph in items(file, "Subgraphs")
    ]


def items(table: Any, vector: str) -> list[Any]:
    return [getattr(table, vector)(index) for index in range(getattr(table, f"{vector}Length")())]


def tensors_named(entries: list[Any], names: list[str]) -> list[int]:
    tensors = {entry.Name().decode(): entry.TensorIndex() for entry in entries}
    return [tensors[name] for name in names]
