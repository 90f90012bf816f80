"""Compiles models with the plugin in LiteRT, and compares the partitions with those that `rules check` predicts.

usage: python compare.py [--soc SOC] [--rules COMMAND] MODEL ...
It needs the ai-edge-litert package, and the listing that builder.cc writes as byte code.
"""

import argparse
import importlib.util
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def compile_model(model: str, soc: str, libs: str) -> list[list[int]] | None:
    """The nodes of each partition, or None if LiteRT fails."""
    tool = Path(importlib.util.find_spec("ai_edge_litert").origin).parent / "tools" / "apply_plugin_main"
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "compiled.tflite")
        flags = {"cmd": "apply", "model": model, "o": out, "libs": libs, "soc_manufacturer": "Acme", "soc_model": soc}
        run = subprocess.run(
            [tool, *(f"--{name}={value}" for name, value in flags.items())], capture_output=True, check=False
        )
        if run.returncode != 0:
            return None
        found = re.findall(rb"partition \d+ nodes ([\d,]+) ", out.read_bytes())
    return [[int(node) for node in nodes.split(b",")] for nodes in found]


def agrees(result: dict, partitions: list[list[int]] | None) -> bool:
    if partitions is None:
        # LiteRT gives up on a model that it cannot load, and that must have been foreseen.
        return result["summary"]["delegated"] == 0 and bool(result["violations"])
    # Inlining a composite renumbers the nodes, so then only the counts compare.
    if any(node.get("inlined") for subgraph in result["subgraphs"] for node in subgraph["nodes"]):
        summary = result["summary"]
        return (summary["partitions"], summary["delegated"]) == (len(partitions), sum(map(len, partitions)))
    return sorted(nodes for subgraph in result["subgraphs"] for nodes in subgraph["partitions"]) == sorted(partitions)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", nargs="+", help=".tflite files, or folders of them")
    parser.add_argument("--soc", default="N200")
    parser.add_argument("--libs", default=str(HERE / "build"), help="the folder with the plugin")
    parser.add_argument("--rules", default=shlex.join(["node", str(HERE / "../../bin/rules.cjs")]))
    args = parser.parse_args()
    check = ["check", *args.models, "--rules", str(HERE), "--backend", f"acme:soc={args.soc}", "--format", "json"]
    report = json.loads(subprocess.run([*shlex.split(args.rules), *check], stdout=subprocess.PIPE, check=False).stdout)
    for problem in report["diagnostics"] + report["errors"]:
        print(problem["message"], file=sys.stderr)
    wrong = 0
    for result in report["results"]:
        partitions = compile_model(result["model"], args.soc, args.libs)
        is_same = agrees(result, partitions)
        wrong += not is_same
        found = (
            "not compiled"
            if partitions is None
            else f"{sum(map(len, partitions))} nodes in {len(partitions)} partitions"
        )
        print(f"{result['model']}: {found}, {'as predicted' if is_same else 'NOT as predicted'}")
    return int(wrong > 0 or bool(report["errors"]) or not report["results"])


if __name__ == "__main__":
    sys.exit(main())
