"""Rewrites the catalogue and the operands' names in rules/dialects/tensorflow/ from the installed TensorFlow.

Usage: python scripts/refresh-tensorflow-catalogue.py [NEW_OP ...]
"""

import json
import sys
from pathlib import Path

from tensorflow.core.framework.op_def_pb2 import OpDef
from tensorflow.core.framework.types_pb2 import DataType
from tensorflow.python.framework import op_def_registry

FOLDER = Path(__file__).parent.parent / "rules/dialects/tensorflow"
# Types are spelled as in TFLite, so that helpers and tables carry over.
TYPE_NAMES = {"FLOAT": "FLOAT32", "DOUBLE": "FLOAT64", "HALF": "FLOAT16"}
ENUMS = {
    "Padding": ["SAME", "VALID", "EXPLICIT"],
    "DataFormat": ["NHWC", "NCHW", "NCHW_VECT_C", "NDHWC", "NCDHW"],
    "MirrorPadMode": ["REFLECT", "SYMMETRIC"],
}
KINDS = ("int", "float", "bool", "string", "func")
FIELDS = {"int": "i", "float": "f", "bool": "b", "string": "s"}
# Names that mean something else in a condition or an example.
RESERVED = {"inputs": "input", "outputs": "output"}


def type_name(code: int) -> str:
    name = DataType.Name(code).removeprefix("DT_")
    return TYPE_NAMES.get(name, name)


def argument(arg: OpDef.ArgDef) -> str:
    """`name:TYPE`, `name:attribute`, `name:count*attribute`, or `name:*attribute` for a list of types."""
    if arg.type_list_attr:
        return f"{arg.name}:*{arg.type_list_attr}"
    return f"{arg.name}:{arg.number_attr + '*' if arg.number_attr else ''}{arg.type_attr or type_name(arg.type)}"


def attribute(attr: OpDef.AttrDef) -> list[object] | None:
    """`[kind]` or `[kind, default]`, or nothing for an attribute that rules do not see."""
    has_default = attr.HasField("default_value")
    if attr.type == "type":
        return ["type", type_name(attr.default_value.type)] if has_default else None
    is_list, base = attr.type.startswith("list("), attr.type.removeprefix("list(").removesuffix(")")
    if base not in KINDS:
        return None
    allowed = {member.decode() for member in attr.allowed_values.list.s}
    kind = next((name for name, members in ENUMS.items() if allowed and allowed <= set(members)), base)
    row: list[object] = [kind + "[]" * is_list]
    if has_default and base in FIELDS:
        value = getattr(attr.default_value.list if is_list else attr.default_value, FIELDS[base])
        items = [each.decode() if base == "string" else each for each in (value if is_list else [value])]
        if float("inf") not in items and float("-inf") not in items:
            row.append(items if is_list else items[0])
    return row


def entry(op: OpDef) -> list[object]:
    counts = {arg.number_attr for arg in op.input_arg}
    attributes = {attr.name: row for attr in op.attr if attr.name not in counts and (row := attribute(attr))}
    sides = [" ".join(map(argument, side)) for side in (op.input_arg, op.output_arg)]
    return [*sides, attributes, *(["stateful"] if op.is_stateful else [])]


def positions(side: list[OpDef.ArgDef]) -> str:
    """Positions after a list of tensors are not fixed, so they have no name."""
    names: list[str] = []
    for arg in side:
        names.append(RESERVED.get(arg.name, arg.name))
        if arg.number_attr or arg.type_list_attr:
            break
    return f"[{', '.join(names)}]"


def main() -> None:
    path = FOLDER / "catalogue.json"
    names = sorted({*json.loads(path.read_text())["ops"], *sys.argv[1:]})
    ops = {name: op_def_registry.get(name) for name in names}
    enums = {"TensorType": {type_name(code): code for code in DataType.values() if 0 < code < 100}}
    enums |= {name: {member: code for code, member in enumerate(members)} for name, members in ENUMS.items()}
    sections = {"ops": {name: entry(op) for name, op in ops.items()}, "enums": enums}
    lines = {
        key: ",\n".join(f"    {json.dumps(name)}: {json.dumps(row)}" for name, row in rows.items())
        for key, rows in sections.items()
    }
    path.write_text("{\n" + ",\n".join(f'  "{key}": {{\n{text}\n  }}' for key, text in lines.items()) + "\n}\n")

    rows: dict[str, list[str]] = {}
    for name, op in ops.items():
        rows.setdefault(f"inputs: {positions(op.input_arg)}, outputs: {positions(op.output_arg)}", []).append(name)
    heading = (
        "# TensorFlow's own names for each op's operands. scripts/refresh-tensorflow-catalogue.py writes this file.\n"
    )
    body = "".join(f"- {{ ops: [{', '.join(group)}], {row} }}\n" for row, group in rows.items())
    (FOLDER / "operands.yaml").write_text(heading + body)


main()
