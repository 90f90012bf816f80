"""Watches which nodes the GPU accelerator accepts and claims, which Python's CompiledModel does not tell.

The accelerator is a TFLite delegate. While it prepares a subgraph, it passes the accepted nodes to the context's
PreviewDelegatePartitioning and the claimed ones to ReplaceNodeSubsetsWithDelegateKernels. Both calls go on unchanged.
"""

import mmap
from collections.abc import Callable
from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, addressof, byref, c_char, c_int, c_uint64, c_void_p, cast
from pathlib import Path
from typing import Any

import ai_edge_litert
from interpreters import int_array

# Positions, in pointers, within the C structures of LiteRT's public headers.
GET_EXECUTION_PLAN, REPLACE_NODES, PREVIEW_PARTITIONING = 1, 8, 19  # TfLiteContext
PREPARE = 1  # TfLiteDelegate
CREATE_DELEGATE = 5  # LiteRtAcceleratorDefV1


class Registration(Structure):
    """TfLiteRegistration, which is passed by value."""

    _fields_ = (("words", c_uint64 * 11),)


Create = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_void_p, c_void_p)
Prepare = GetPlan = CFUNCTYPE(c_int, c_void_p, c_void_p)
Preview = CFUNCTYPE(c_int, c_void_p, POINTER(c_int), c_void_p, c_void_p)
Replace = CFUNCTYPE(c_int, c_void_p, Registration, POINTER(c_int), c_void_p)

# One call of the delegate on a subgraph: its `context` and `size`, then the nodes `accepted`, then those `claimed`.
Visit = dict[str, Any]


def field(structure: int, position: int) -> c_void_p:
    return c_void_p.from_address(structure + 8 * position)


class Hook:
    """Puts `replacement` in a function pointer's place. It gets the original as its first argument."""

    def __init__(self, pointer: c_void_p, signature: Any, replacement: Callable[..., int]) -> None:
        self.pointer, self.address = pointer, pointer.value
        original = signature(pointer.value)
        self.callback = signature(lambda *arguments: replacement(original, *arguments))
        pointer.value = cast(self.callback, c_void_p).value

    def remove(self) -> None:
        if self.pointer.value == cast(self.callback, c_void_p).value:
            self.pointer.value = self.address


class Watcher:
    """Reports the visits so far at each step, since the next may end the process."""

    def __init__(self, report: Callable[[list[Visit]], None]) -> None:
        folder = Path(ai_edge_litert.__file__).parent
        self.runtime = CDLL(str(folder / "libLiteRt.so"))
        self.report = report
        self.visits: list[Visit] = []
        accelerator = CDLL(str(folder / "libLiteRtWebGpuAccelerator.so"))
        create = field(addressof(c_char.in_dll(accelerator, "LiteRtAcceleratorImpl")), CREATE_DELEGATE)
        page = addressof(create) & -mmap.PAGESIZE
        CDLL(None).mprotect(c_void_p(page), mmap.PAGESIZE, mmap.PROT_READ | mmap.PROT_WRITE)
        self.hooks = [Hook(create, Create, self.create)]

    def note(self, **seen: list[int]) -> None:
        self.visits[-1] = seen | self.visits[-1]
        self.report(self.visits)

    def create(self, original: Callable[..., int], *arguments: int) -> int:
        status = original(*arguments)
        if status == 0:
            delegate = c_void_p()
            self.runtime.LiteRtUnwrapDelegate(field(arguments[-1], 0), byref(delegate))
            self.hooks.append(Hook(field(delegate.value, PREPARE), Prepare, self.prepare))
        return status

    def prepare(self, original: Callable[..., int], context: int, delegate: int) -> int:
        plan = POINTER(c_int)()
        GetPlan(field(context, GET_EXECUTION_PLAN).value)(context, byref(plan))
        self.visits.append({"context": context, "size": plan[0]})
        self.note()
        hooks = (
            Hook(field(context, PREVIEW_PARTITIONING), Preview, self.preview),
            Hook(field(context, REPLACE_NODES), Replace, self.replace),
        )
        status = original(context, delegate)
        for hook in hooks:
            hook.remove()
        return status

    def preview(self, original: Callable[..., int], context: int, nodes: Any, *rest: int) -> int:
        self.note(accepted=int_array(nodes))
        return original(context, nodes, *rest)

    def replace(self, original: Callable[..., int], context: int, kernel: Any, nodes: Any, delegate: int) -> int:
        self.note(claimed=sorted(int_array(nodes)))
        return original(context, kernel, nodes, delegate)
