"""Compares pairs of .tflite files through LiteRT's own schema classes: compare-models.py ORIGINAL COPY ...

Prints a line for each difference, and exits with 1 if there is any.
"""

import io
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from ai_edge_litert import schema_py_generated as schema

ALIGNMENTS = (16, 64, 4096)


def unpack(data: bytes) -> schema.ModelT:
    """The model, with each position of bytes after the FlatBuffer replaced by those bytes."""
    model = schema.ModelT.InitFromPackedBuf(data, 0)
    for buffer in model.buffers or []:
        if buffer.offset > 1:
            buffer.offset = data[buffer.offset : buffer.offset + buffer.size]
    for subgraph in model.subgraphs:
        for node in subgraph.operators or []:
            start = node.largeCustomOptionsOffset
            if start > 1:
                node.largeCustomOptionsOffset = data[start : start + node.largeCustomOptionsSize]
    return model


def differences(path: str, a: object, b: object) -> Iterator[str]:
    if type(a) is not type(b):
        yield path
    elif isinstance(a, np.ndarray):
        yield from differences(path, (a.dtype, a.tobytes()), (b.dtype, b.tobytes()))
    elif isinstance(a, list) and len(a) == len(b):
        for index, pair in enumerate(zip(a, b, strict=True)):
            yield from differences(f"{path}[{index}]", *pair)
    elif hasattr(a, "__dict__"):
        for name, value in vars(a).items():
            yield from differences(f"{path}.{name}", value, getattr(b, name))
    elif a != b and repr(a) != repr(b):
        yield path


def positions(data: bytes) -> list[int]:
    """Where the bytes of each buffer start, or 0 if it has none."""
    model = schema.Model.GetRootAs(data, 0)
    buffers = [model.Buffers(index) for index in range(model.BuffersLength())]
    return [each._tab.Vector(each._tab.Offset(4)) if each.DataLength() else each.Offset() for each in buffers]


def archived(data: bytes) -> dict[str, bytes]:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def compare(original: bytes, copy: bytes) -> Iterator[str]:
    yield from differences("model", unpack(original), unpack(copy))
    for index, (before, after) in enumerate(zip(positions(original), positions(copy), strict=False)):
        if any(before % size == 0 and after % size != 0 for size in ALIGNMENTS):
            yield f"the alignment of buffer {index}"
    if archived(original) != archived(copy):
        yield "the appended zip"


def main(paths: list[str]) -> int:
    found = [
        f"{original}: {difference}"
        for original, copy in zip(paths[::2], paths[1::2], strict=True)
        for difference in compare(Path(original).read_bytes(), Path(copy).read_bytes())
    ]
    print(*found, f"{len(paths) // 2} pairs, {len(found)} differences", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
