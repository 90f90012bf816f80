"""Writes the example classifier: python scripts/make-classifier.py OUT.tflite (needs tensorflow 2.19.1)."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import tensorflow as tf

SHAPE = (1, 64, 64, 3)
random = np.random.default_rng(0)
Activation = Callable[[tf.Tensor], tf.Tensor]


def weights(*shape: int) -> np.ndarray:
    return random.normal(scale=0.3, size=shape).astype(np.float32)


def conv(x: tf.Tensor, channels: int, size: int = 1, stride: int = 1) -> tf.Tensor:
    return tf.nn.conv2d(x, weights(size, size, x.shape[-1], channels), stride, "SAME") + weights(channels)


def bottleneck(x: tf.Tensor, channels: int, stride: int, activation: Activation = tf.nn.relu6) -> tf.Tensor:
    wide = 2 * x.shape[-1]
    y = activation(conv(x, wide))
    y = tf.nn.depthwise_conv2d(y, weights(3, 3, wide, 1), [1, stride, stride, 1], "SAME") + weights(wide)
    y = conv(tf.nn.relu6(y), channels)
    return x + y if x.shape == y.shape else y


def spatial_attention(x: tf.Tensor) -> tf.Tensor:
    return x * tf.sigmoid(conv(tf.reduce_max(x, axis=3, keepdims=True), 1, size=3))


@tf.function(input_signature=[tf.TensorSpec(SHAPE, name="image")])
def classify(image: tf.Tensor) -> tf.Tensor:
    x = tf.nn.relu6(conv(image, 8, size=3, stride=2))
    with tf.name_scope("stage1"):
        x = bottleneck(bottleneck(x, 12, 2), 12, 1)
    with tf.name_scope("attention"):
        x = spatial_attention(x)
    with tf.name_scope("stage2"):
        x = bottleneck(bottleneck(x, 16, 2, tf.nn.gelu), 16, 1, tf.nn.gelu)
    with tf.name_scope("stage3"):
        x = bottleneck(bottleneck(x, 24, 2), 24, 1)
    with tf.name_scope("head"):
        return tf.nn.softmax(tf.reduce_mean(x, axis=[1, 2]) @ weights(24, 10) + weights(10))


def images() -> Iterator[list[np.ndarray]]:
    for _ in range(8):
        yield [random.uniform(-1, 1, SHAPE).astype(np.float32)]


converter = tf.lite.TFLiteConverter.from_concrete_functions([classify.get_concrete_function()])
converter.optimizations = [tf.lite.Optimize.DEFAULT]
converter.representative_dataset = images
converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
converter.inference_input_type = converter.inference_output_type = tf.int8
Path(sys.argv[1]).write_bytes(converter.convert())
