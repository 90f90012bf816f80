"""Converts small PyTorch modules before and after following a piece of advice (needs litert-torch 0.10).

python scripts/advice/from_pytorch.py OUT [NAME...] writes OUT/TOPIC.BACKEND.pytorch.{before,after}.tflite.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import litert_torch
import torch
from ai_edge_quantizer import quantizer, recipe
from litert_torch.generative.custom_ops.dynamic_update_slice import dynamic_update_slice
from litert_torch.generative.layers.normalization import RMSNorm
from torch import Tensor, nn
from torch.nn import functional

torch.manual_seed(0)
Forward = Callable[..., Tensor]
TOKENS, WIDTH = 6, 32
X, IMAGE, HEADS = torch.randn(1, TOKENS, WIDTH), torch.randn(1, 4, 8, 8), torch.randn(1, 2, TOKENS, 8)
IDS = torch.arange(TOKENS, dtype=torch.int32)[None]
MASK = (IDS < 4)[..., None]
CAUSAL = torch.ones(TOKENS, TOKENS).tril().bool()
SLOT = functional.one_hot(torch.tensor([2]), TOKENS).float()[..., None]
FREQUENCIES = torch.rand(WIDTH)
ANGLES = IDS[..., None] * FREQUENCIES

LAYERS = nn.ModuleDict(
    {
        "linear": nn.Linear(WIDTH, WIDTH),
        "qkv": nn.Linear(WIDTH, 3 * WIDTH),
        "table": nn.Embedding(TOKENS, WIDTH),
        "norm": nn.LayerNorm(WIDTH),
        "marked": RMSNorm(WIDTH, enable_hlfb=True),
        "unmarked": RMSNorm(WIDTH, enable_hlfb=False),
        "conv": nn.Conv2d(4, 4, 3),
    }
).eval()
linear, qkv, table, norm, marked, unmarked, conv = LAYERS.values()
attention = functional.scaled_dot_product_attention


class Model(nn.Module):
    def __init__(self, function: Forward) -> None:
        super().__init__()
        self.layers, self.function = LAYERS, function

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.function(*inputs)


def gelu_by_sigmoid(x: Tensor) -> Tensor:
    return x * torch.sigmoid(x * (1.5958 + 0.07135 * x * x))


def five_dimensions(x: Tensor) -> Tensor:
    q, k, v = qkv(x).reshape(1, TOKENS, 3, 2, -1).permute(2, 0, 3, 1, 4).unbind(0)
    return attention(q, k, v)[:, :, :2]


def four_dimensions(x: Tensor) -> Tensor:
    q, k, v = qkv(x).reshape(1, TOKENS, 3 * 2, -1).transpose(1, 2).chunk(3, dim=1)
    return attention(q, k, v)[:, :, :2]


def residual(x: Tensor) -> Tensor:
    q, k, v = qkv(x).reshape(1, TOKENS, 3 * 2, -1).transpose(1, 2).chunk(3, dim=1)
    return norm(x + linear(attention(q, k, v).transpose(1, 2).reshape(x.shape)))


def update_cache(cache: Tensor, new: Tensor, position: Tensor) -> Tensor:
    zero = torch.zeros([]).int()
    return dynamic_update_slice(cache, new, [zero, position[0], zero])


# Each side is a function and its inputs. Both must give the same result, unless the trial is in CHANGES_RESULT.
SOURCE_TRIALS: dict[str, tuple[tuple, tuple]] = {
    "gelu.neuron": ((lambda x: functional.gelu(linear(x)), X), (lambda x: gelu_by_sigmoid(linear(x)), X)),
    "select.xnnpack": (
        (lambda x, m: attention(x, x, x, attn_mask=m), HEADS, CAUSAL),
        (lambda x, m: attention(x, x, x, attn_mask=m), HEADS, (~CAUSAL) * -1e4),
    ),
    "select.nnapi": (
        (lambda x, m: torch.where(m, x, x.tanh()), X, MASK),
        (lambda x, m: m * x + (1 - m) * x.tanh(), X, MASK.float()),
    ),
    "broadcast.gpu": (
        (lambda x: x.expand(1, 3, TOKENS, 8).tanh(), HEADS[:, :1]),
        (lambda x: torch.cat([x] * 3, 1).tanh(), HEADS[:, :1]),
    ),
    "rank.gpu": ((five_dimensions, X), (four_dimensions, X)),
    "shared-version.gpu": ((five_dimensions, X), (four_dimensions, X)),
    "rank.neuron": (
        (lambda x: x.reshape(1, TOKENS, 2, 2, 8).permute(0, 3, 1, 2, 4).reshape(2, -1), X),
        (lambda x: x.reshape(TOKENS, 2, 2, 8).permute(2, 0, 1, 3).reshape(2, -1), X),
    ),
    "equal-ranks.gpu": ((residual, X), (lambda x: residual(x[0])[None], X)),
    "float-data.gpu": ((lambda x, m: x * (1 - m), X, MASK.int()), (lambda x, m: x * m, X, 1 - MASK.float())),
    "masks.xnnpack": ((lambda x, ids: x * (ids < 4)[..., None], X, IDS), (lambda x, m: x * m, X, MASK.float())),
    "gather-by-gather.gpu": (
        (lambda x: x[:, torch.tensor([0, 1, 4])], X),
        (lambda x: torch.cat([x[:, 0:2], x[:, 4:5]], 1), X),
    ),
    "embedding.xnnpack": ((lambda ids: linear(table(ids)), IDS), (linear, table(IDS).detach())),
    "composite.gpu": ((marked, X), (unmarked, X)),
    "matmul.neuron": (
        (lambda a, b: a @ b, X, X.mT.contiguous()),
        (lambda a, b: (a[..., None] * b[..., None, :, :]).sum(-2), X, X.mT.contiguous()),
    ),
    "cache-update.gpu": (
        (update_cache, X, X[:, :1], torch.tensor([2], dtype=torch.int32)),
        (lambda cache, new, m: cache * (1 - m) + new * m, X, X[:, :1], SLOT),
    ),
    "position-tables.neuron": (
        (lambda x, p: x * (p[..., None] * FREQUENCIES).cos(), X, IDS.float()),
        (lambda x, cos: x * cos, X, ANGLES.cos()),
    ),
    "post-processing.gpu": ((lambda x: linear(x).argmax(-1), X), (linear, X)),
    "gather.xnnpack": (
        (lambda x: x[:, torch.tensor([1, 2, 4])], X),
        (lambda x: torch.cat([x[:, 1:3], x[:, 4:5]], 1), X),
    ),
    "pad-value.xnnpack": (
        (lambda x: functional.max_pool2d(conv(x).relu(), 3, 2, 1), IMAGE),
        (lambda x: functional.max_pool2d(functional.pad(conv(x).relu(), [1] * 4), 3, 2), IMAGE),
    ),
}
CHANGES_RESULT = {"post-processing.gpu"}


def in_float(*ops: str) -> Callable[[quantizer.Quantizer], None]:
    def exclude(tool: quantizer.Quantizer) -> None:
        for op in ops:
            tool.update_quantization_recipe(regex=".*", operation_name=op, algorithm_key="no_quantize")

    return exclude


# A function of X, and for each side its recipe and a change to that.
QUANTIZER_TRIALS: dict[str, tuple[Forward, tuple, tuple]] = {
    "int8.ethos-u": (linear, (), (recipe.static_wi8_ai8,)),
    "whole-quantization.tflm": (linear, (recipe.dynamic_wi8_afp32,), (recipe.static_wi8_ai8,)),
    "eight-bit-weights.neuron": (linear, (recipe.dynamic_wi4_afp32,), (recipe.dynamic_wi8_afp32,)),
    "keep-float.xnnpack": (
        lambda x: functional.gelu(linear(norm(x))),
        (recipe.static_wi8_ai8,),
        (recipe.static_wi8_ai8, in_float("GELU", "SQUARED_DIFFERENCE", "RSQRT", "ADD", "SUB")),
    ),
}

converted: dict[Forward, bytes] = {}


def convert(path: Path, function: Forward, *inputs: Tensor) -> None:
    if function not in converted:
        litert_torch.convert(Model(function).eval(), tuple(each.clone() for each in inputs)).export(str(path))
        converted[function] = path.read_bytes()
    path.write_bytes(converted[function])


def quantize(path: Path, make_recipe: Callable, change: Callable | None = None) -> None:
    tool = quantizer.Quantizer(str(path), make_recipe())
    if change:
        change(tool)
    samples = {"serving_default": [{"args_0": X.numpy()}]}
    path.write_bytes(tool.quantize(tool.calibrate(samples) if tool.need_calibration else None).quantized_model)


def run(out: Path, name: str) -> None:
    paths = [out / f"{name}.pytorch.{side}.tflite" for side in ("before", "after")]
    if name in QUANTIZER_TRIALS:
        function, *sides = QUANTIZER_TRIALS[name]
        for path, side in zip(paths, sides, strict=True):
            convert(path, function, X)
            if side:
                quantize(path, *side)
        return
    sides = SOURCE_TRIALS[name]
    if name not in CHANGES_RESULT:
        torch.testing.assert_close(*(function(*inputs) for function, *inputs in sides), atol=1e-3, rtol=1e-3)
    for path, side in zip(paths, sides, strict=True):
        convert(path, *side)


if __name__ == "__main__":
    for trial in sys.argv[2:] or [*SOURCE_TRIALS, *QUANTIZER_TRIALS]:
        run(Path(sys.argv[1]), trial)
