"""Makes the recipes that a layer's converter lacks from its float32 model, with ai-edge-quantizer."""

from functools import partial
from importlib.metadata import version

from ai_edge_litert.interpreter import Interpreter
from ai_edge_quantizer import qtyping, quantizer, recipe
from catalogue import Layer, layers, sample

RECIPES = {
    "dynamic": recipe.dynamic_wi8_afp32,
    "int8": recipe.static_wi8_ai8,
    "int16x8": recipe.static_wi8_ai16,
    "int4": recipe.dynamic_wi4_afp32,
}
FLOAT16 = qtyping.OpQuantizationConfig(
    weight_tensor_config=qtyping.TensorQuantizationConfig(num_bits=16, dtype=qtyping.TensorDataType.FLOAT),
    compute_precision=qtyping.ComputePrecision.FLOAT,
    explicit_dequantize=True,
)


def calibration_data(model: str) -> dict[str, list[dict]]:
    interpreter = Interpreter(model)
    data = {}
    for key in interpreter.get_signature_list():
        details = interpreter.get_signature_runner(key).get_input_details()
        data[key] = [{name: sample(each["dtype"].__name__, each["shape"]) for name, each in details.items()}]
    return data


def quantize(layer: Layer, name: str) -> bytes:
    model = str(layer.folder / "float32.tflite")
    tool = quantizer.Quantizer(model)
    if name == "float16":
        tool.update_quantization_recipe(".*", qtyping.TFLOperationName.ALL_SUPPORTED, FLOAT16, "float_casting")
    else:
        tool.load_quantization_recipe(RECIPES[name]())
    ranges = tool.calibrate(calibration_data(model)) if tool.need_calibration else None
    return bytes(tool.quantize(ranges).quantized_model)


for each in [*layers("torch"), *layers("keras")]:
    if (each.folder / "float32.tflite").exists():
        for wanted in ("float16", *RECIPES):
            each.write(
                f"{wanted}.tflite", f"ai-edge-quantizer {version('ai-edge-quantizer')}", partial(quantize, each, wanted)
            )
