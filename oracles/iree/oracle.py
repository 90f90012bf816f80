"""Whether IREE accepts what tosa-converter-for-tflite makes of a model.

It stops before code generation, which takes most of the time and hardly ever changes the answer.
"""

import sys
from pathlib import Path

from iree.compiler.api import Session, Source
from iree.compiler.api.ctypes_dl import PipelineType
from tosa_converter_for_tflite import tflite_flatbuffer_to_tosa_mlir

sys.path.insert(0, str(Path(__file__).parent.parent))
from tosa_tools import convert_to_text, serve


def compile_model(model: str, scratch: Path) -> dict[str, object]:
    converted = convert_to_text(model, scratch)
    if not converted["whole"]:
        return converted
    # The early stages carry such ops along, and code generation then fails on them.
    if converted["otherOps"]:
        raise RuntimeError(f"not TOSA: {converted['otherOps']}")
    # Bytecode, because TOSA's text form differs between the two tools' releases of MLIR.
    path = str(scratch / "model.mlirbc")
    tflite_flatbuffer_to_tosa_mlir(model, path)
    session = Session()
    session.set_flags("--iree-input-type=tosa", "--iree-opt-const-eval=false")
    invocation = session.invocation()
    invocation.enable_console_diagnostics()
    parsed = invocation.parse_source(Source.open_file(session, path))
    if not (parsed and invocation.execute(PipelineType.IREE_COMPILER_PIPELINE_PRECOMPILE)):
        raise RuntimeError("IREE refused the model")
    return {"whole": True}


serve(compile_model)
