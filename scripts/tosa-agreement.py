"""Compares the tosa pack's mappings and requirements with the converter's output and with MLIR's tosa-validate.

Usage: python scripts/tosa-agreement.py MODEL...
Needs tosa-converter-for-tflite and tosa-tools (for tosa-opt) in the Python environment, and a built project.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "oracles"))
from tosa_tools import convert_to_text, isolated

EVERYTHING = {
    "profile": {"PRO-INT", "PRO-FP"},
    "extension": {
        f"EXT-{name}" for name in ["INT16", "INT4", "BF16", "FFT", "VARIABLE", "CONTROLFLOW", "DOUBLEROUND", "DYNAMIC"]
    },
    "level": {"none"},
}
Needs = dict[str, set[str]]


def validates(mlir: Path, needs: Needs) -> bool:
    """A model that names no profile must pass under each."""
    if not needs["profile"]:
        return all(validates(mlir, {**needs, "profile": {profile}}) for profile in EVERYTHING["profile"])
    target = f"profiles={','.join(needs['profile'])} level={min(needs['level'], default='8K')}"
    if needs["extension"]:
        target += f" extensions={','.join(needs['extension'])}"
    command = [
        Path(sys.executable).with_name("tosa-opt"),
        mlir,
        "--tosa-convert-integer-type-to-signless",
        "--tosa-attach-target=" + re.sub("ext-", "", target.lower()).replace("pro-", "pro_"),
        "--tosa-validate=strict-op-spec-alignment",
    ]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def is_minimal(mlir: Path, needs: Needs) -> bool:
    spare = [(kind, value) for kind, values in needs.items() for value in values if value != "8K"]
    return not any(validates(mlir, {**needs, kind: needs[kind] - {value}}) for kind, value in spare)


def compare(result: dict[str, Any], scratch: Path) -> dict[str, bool]:
    converted = isolated(convert_to_text, result["model"], scratch)
    if not converted.get("whole"):
        return {}
    nodes = [node for subgraph in result["subgraphs"] for node in subgraph["nodes"]]
    listed = {operation["op"] for node in nodes for operation in node.get("mapping", [])}
    outcome = {"same ops": listed == set(converted["targetOps"]) - {"tosa.const", "tosa.const_shape"}}
    mlir = scratch / "model.mlir"
    needs = {kind: set() for kind in EVERYTHING}
    for requirement in result["requirements"]:
        needs[requirement["name"]] = {each["value"] for each in requirement["values"]} - {"EXT-INT64"}
    if validates(mlir, needs):
        return {**outcome, "requirements suffice": True, "none is spare": is_minimal(mlir, needs)}
    # Output that no target of TOSA 1.0 accepts says nothing about the requirements.
    return {**outcome, "requirements suffice": False} if validates(mlir, EVERYTHING) else outcome


def main() -> None:
    command = ["node", ROOT / "bin/rules.cjs", "map", *sys.argv[1:], "--backend", "tosa", "--format", "json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for result in report["results"]:
        if result["verdict"] != "full":
            continue
        with tempfile.TemporaryDirectory() as scratch:
            for question, agrees in compare(result, Path(scratch)).items():
                total[question] += 1
                right[question] += agrees
                if not agrees:
                    print(f"{result['model']}: not {question}")
    for question, count in total.items():
        print(f"{question}: {right[question]} of {count}")


main()
