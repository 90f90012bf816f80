"""Cuts one node out of a model, because TFLite Micro stops at the first node that it refuses."""

import copy

import flatbuffers
import numpy as np
from tflite_micro.tensorflow.lite.micro.python import schema_py_generated as fb

Op = fb.BuiltinOperator
WIDEST_ELEMENT = 16
CALLEE_FIELDS = (
    "thenSubgraphIndex",
    "elseSubgraphIndex",
    "condSubgraphIndex",
    "bodySubgraphIndex",
    "initSubgraphIndex",
)


def indices(vector: np.ndarray | None) -> list[int]:
    return [] if vector is None else [int(index) for index in vector]


def elements(tensor: fb.TensorT) -> int:
    return abs(int(np.prod(indices(tensor.shape))))


def builtin(code: fb.OperatorCodeT) -> int:
    return max(code.builtinCode, code.deprecatedBuiltinCode)


class Cut:
    """A model that holds one node of `source`, and whatever that node needs in order to run."""

    def __init__(self, source: fb.ModelT, subgraph: fb.SubGraphT, node: fb.OperatorT) -> None:
        self.source = source
        self.model = fb.ModelT()
        self.model.version = source.version
        self.model.operatorCodes, self.model.subgraphs, self.model.buffers = [], [], [fb.BufferT()]
        self.graph = self.add_subgraph()

        code = source.operatorCodes[node.opcodeIndex]
        kept = sorted({*indices(node.inputs), *indices(node.outputs), *indices(node.intermediates)} - {-1})
        moved = {index: self.add_tensor(self.graph, subgraph.tensors[index]) for index in kept} | {-1: -1}
        node = copy.copy(node)
        node.inputs, node.outputs, node.intermediates = (
            [moved[index] for index in indices(vector)] for vector in (node.inputs, node.outputs, node.intermediates)
        )
        for index in sorted(set(node.inputs) - {-1}):
            self.supply(index)
        if builtin(code) == Op.READ_VARIABLE and node.inputs and node.outputs:
            value = self.add_tensor(self.graph, subgraph.tensors[kept[node.outputs[0]]])
            self.supply(value)
            self.add_builtin(Op.ASSIGN_VARIABLE, [node.inputs[0], value], [])
        self.stub_callees(node)
        self.add_node(code, node)
        self.graph.outputs = [index for index in node.outputs if index != -1]

    def add_subgraph(self) -> fb.SubGraphT:
        graph = fb.SubGraphT()
        graph.tensors, graph.operators, graph.inputs, graph.outputs = [], [], [], []
        self.model.subgraphs.append(graph)
        return graph

    def add_tensor(self, graph: fb.SubGraphT, original: fb.TensorT, buffer: fb.BufferT | None = None) -> int:
        tensor = copy.copy(original)
        tensor.buffer = len(self.model.buffers)
        self.model.buffers.append(buffer or self.source.buffers[original.buffer])
        graph.tensors.append(tensor)
        return len(graph.tensors) - 1

    def add_node(self, code: fb.OperatorCodeT, node: fb.OperatorT) -> None:
        node.opcodeIndex = len(self.model.operatorCodes)
        self.model.operatorCodes.append(code)
        self.graph.operators.append(node)

    def add_builtin(self, op: int, inputs: list[int], outputs: list[int]) -> fb.OperatorT:
        code, node = fb.OperatorCodeT(), fb.OperatorT()
        code.builtinCode = op
        node.inputs, node.outputs = inputs, outputs
        self.add_node(code, node)
        return node

    def supply(self, index: int) -> None:
        """Gives an operand that another node used to write a new origin."""
        tensor = self.graph.tensors[index]
        if tensor.type == fb.TensorType.RESOURCE:
            handle = self.add_builtin(Op.VAR_HANDLE, [], [index])
            handle.builtinOptionsType = fb.BuiltinOptions.VarHandleOptions
            handle.builtinOptions = fb.VarHandleOptionsT()
            handle.builtinOptions.sharedName = f"variable{index}"
            return
        data = self.model.buffers[tensor.buffer].data
        if not tensor.isVariable and (data is None or len(data) == 0):
            self.graph.inputs.append(index)

    def stub_callees(self, node: fb.OperatorT) -> None:
        """Replaces each called subgraph by one that returns zeros: its nodes are judged on their own, and loops end."""
        node.builtinOptions = copy.copy(node.builtinOptions)
        for field in CALLEE_FIELDS:
            called = getattr(node.builtinOptions, field, -1)
            if not 0 <= called < len(self.source.subgraphs):
                continue
            callee, stub = self.source.subgraphs[called], self.add_subgraph()
            setattr(node.builtinOptions, field, len(self.model.subgraphs) - 1)
            stub.inputs = [self.add_tensor(stub, callee.tensors[index]) for index in indices(callee.inputs)]
            for index in indices(callee.outputs):
                zeros = fb.BufferT()
                zeros.data = np.zeros(WIDEST_ELEMENT * elements(callee.tensors[index]), np.uint8)
                stub.outputs.append(self.add_tensor(stub, callee.tensors[index], zeros))

    def tensor_bytes(self) -> int:
        """An upper bound."""
        return WIDEST_ELEMENT * sum(elements(tensor) for graph in self.model.subgraphs for tensor in graph.tensors)

    def to_bytes(self) -> bytes:
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        return bytes(builder.Output())
