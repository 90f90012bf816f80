"""Converts the layers of keras.yaml with TensorFlow's converter, in each recipe that it has, and freezes them."""

from collections.abc import Callable
from functools import partial

import keras
import tensorflow as tf
import tf_keras
from catalogue import INPUTS, Layer, layers, weights_like
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

NAMES = {"tf": tf, "keras": keras, "tf_keras": tf_keras}
OPS = tf.lite.OpsSet
CONVERTER = f"TensorFlow {tf.__version__}"
Traced = tf.types.experimental.ConcreteFunction


def trace(layer: Layer, made: Callable) -> Traced:
    kinds = [INPUTS[name] for name in layer.inputs]
    specs = [tf.TensorSpec([None if size < 0 else size for size in shape], dtype) for dtype, shape in kinds]
    if isinstance(made, keras.layers.Layer | tf_keras.layers.Layer):
        made(*map(tf.constant, layer.samples()))
        made.set_weights([weights_like(old) for old in made.get_weights()])
    return tf.function(lambda *inputs: made(*inputs), autograph=False).get_concrete_function(*specs)


def freeze(traced: Traced) -> bytes:
    return convert_variables_to_constants_v2(traced, lower_control_flow=False).graph.as_graph_def().SerializeToString()


def convert(layer: Layer, traced: Traced, recipe: str) -> bytes:
    converter = tf.lite.TFLiteConverter.from_concrete_functions([traced])
    if recipe != "float32":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if recipe == "float16":
        converter.target_spec.supported_types = [tf.float16]
    if recipe in ("int8", "int16x8"):
        converter.representative_dataset = lambda: (layer.samples() for _ in range(2))
    if recipe == "int16x8":
        integer = OPS.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8
        converter.target_spec.supported_ops = [integer, OPS.TFLITE_BUILTINS]
    return converter.convert()


for each in layers("keras"):
    if (each.folder / "int16x8.tflite.json").exists():
        continue
    # A traced function does not keep the layer's variables alive.
    module = eval(each.make, NAMES)
    function = trace(each, module)
    each.write("float32.pb", CONVERTER, partial(freeze, function))
    for name in ("float32", "float16", "dynamic", "int8", "int16x8"):
        each.write(f"{name}.tflite", CONVERTER, partial(convert, each, function, name))
