"""Converts small TensorFlow models before and after following a piece of advice (needs tensorflow 2.19.1).

python scripts/advice/from_tensorflow.py OUT [NAME...] writes OUT/TOPIC.BACKEND.tensorflow.{before,after}.tflite.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace

import keras
import numpy as np
import tensorflow as tf

random = np.random.default_rng(0)
SHAPE = (1, 4, 4, 8)
FILTER = random.normal(size=(1, 1, 8, 8)).astype(np.float32)
Converter = tf.lite.TFLiteConverter


def of(function: Callable, *specs: tf.TensorSpec) -> Converter:
    traced = tf.function(function)
    return Converter.from_concrete_functions([traced.get_concrete_function(*specs or [tf.TensorSpec(SHAPE)])], traced)


def of_layer(layer: keras.Layer, shape: tuple[int, ...], batch_size: int | None = 1) -> Converter:
    return Converter.from_keras_model(keras.Sequential([keras.Input(shape, batch_size=batch_size), layer]))


def conv(x: tf.Tensor) -> tf.Tensor:
    return tf.nn.conv2d(x, FILTER, 1, "SAME")


def samples() -> Iterator[list[np.ndarray]]:
    yield [random.normal(size=SHAPE).astype(np.float32)]


def int8(converter: Converter) -> Converter:
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = samples
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
    converter.inference_input_type = converter.inference_output_type = tf.int8
    return converter


def flat_gather(x: tf.Tensor, indices: tf.Tensor) -> tf.Tensor:
    return tf.gather(tf.reshape(x, [16, 8]), indices)


def normalized(x: tf.Tensor) -> tf.Tensor:
    return x * tf.math.rsqrt(tf.reduce_sum(x * x, -1, keepdims=True) + 1e-12)


def except_in_float(converter: Converter, op: str) -> SimpleNamespace:
    """The debugger's model, in the guise of a converter."""
    options = tf.lite.experimental.QuantizationDebugOptions(denylisted_ops=[op])
    debugger = tf.lite.experimental.QuantizationDebugger(
        converter=converter, debug_dataset=samples, debug_options=options
    )
    return SimpleNamespace(convert=debugger.get_nondebug_quantized_model)


def scores(x: tf.Tensor) -> tf.Tensor:
    return tf.nn.softmax(conv(x))


def conv_3d(x: tf.Tensor) -> tf.Tensor:
    return tf.nn.conv3d(x[None], np.stack([FILTER, -FILTER]), [1] * 5, "VALID")[0]


def conv_by_steps(frames: tf.Tensor) -> tf.Tensor:
    return conv(frames[:-1]) + tf.nn.conv2d(frames[1:], -FILTER, 1, "SAME")


FRAMES = tf.TensorSpec((3, 4, 4, 8))
TABLE = tf.TensorSpec((4, 4, 8))
TRIALS: dict[str, Callable[[], tuple[Converter, Converter]]] = {
    "gelu.neuron": lambda: (of(tf.nn.gelu), of(lambda x: x * tf.sigmoid(x * (1.5958 + 0.07135 * x * x)))),
    "fixed-shapes.gpu": lambda: tuple(of_layer(keras.layers.Reshape((16, 8)), SHAPE[1:], size) for size in (None, 1)),
    "int8.ethos-u": lambda: (of(conv), int8(of(conv))),
    "gather-by-gather.gpu": lambda: (
        of(tf.gather_nd, TABLE, tf.TensorSpec((3, 2), tf.int32)),
        of(flat_gather, TABLE, tf.TensorSpec((3,), tf.int32)),
    ),
    "log-softmax.gpu": lambda: (of(tf.nn.log_softmax), of(lambda x: tf.math.log(tf.nn.softmax(x) + 1e-30))),
    "l2-norm.gpu": lambda: (of(lambda x: tf.math.l2_normalize(x, -1)), of(normalized)),
    "square.nnapi": lambda: (of(tf.square), of(lambda x: x * x)),
    "bounds.gpu": lambda: (of(lambda x: x[:, 0]), of(lambda x: tf.reshape(x[:, 0:1], [1, 4, 8]))),
    "stack.xnnpack": lambda: (
        of(lambda x: tf.stack([x, tf.tanh(x)], -1)),
        of(lambda x: tf.concat([tf.reshape(each, [*SHAPE, 1]) for each in (x, tf.tanh(x))], -1)),
    ),
    "conv-3d.xnnpack": lambda: (of(conv_3d, FRAMES), of(conv_by_steps, FRAMES)),
    "keep-float.neuron": lambda: (int8(of(scores)), except_in_float(int8(of(scores)), "SOFTMAX")),
    "recurrent.gpu": lambda: tuple(
        of_layer(keras.layers.SimpleRNN(4, unroll=unroll), (2, 4)) for unroll in (False, True)
    ),
}


def run(out: Path, name: str) -> None:
    for side, converter in zip(("before", "after"), TRIALS[name](), strict=True):
        (out / f"{name}.tensorflow.{side}.tflite").write_bytes(converter.convert())


if __name__ == "__main__":
    for trial in sys.argv[2:] or TRIALS:
        run(Path(sys.argv[1]), trial)
