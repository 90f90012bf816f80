"""Whether IREE compiles for a CPU what tosa-converter-for-tflite makes of a model."""

import sys
from pathlib import Path

from iree.compiler.api import Output, Session, Source
from tosa_converter_for_tflite import tflite_flatbuffer_to_tosa_mlir

sys.path.insert(0, str(Path(__file__).parent.parent))
from tosa_tools import convert_to_text, serve

FLAGS = [
    "--iree-input-type=tosa",
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=generic",
]


def compile_model(model: str, scratch: Path) -> dict[str, object]:
    converted = convert_to_text(model, scratch)
    if not converted["whole"]:
        return converted
    # Bytecode, because TOSA's text form differs between the two tools' releases of MLIR.
    path = str(scratch / "model.mlirbc")
    tflite_flatbuffer_to_tosa_mlir(model, path)
    session = Session()
    session.set_flags(*FLAGS)
    invocation = session.invocation()
    invocation.enable_console_diagnostics()
    if not (invocation.parse_source(Source.open_file(session, path)) and invocation.execute()):
        raise RuntimeError("IREE refused the model")
    invocation.output_vm_bytecode(Output.open_membuffer())
    return {"whole": True}


serve(compile_model)
