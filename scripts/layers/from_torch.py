"""Converts the layers of torch.yaml with litert-torch, to float32."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import litert_torch
import torch
from catalogue import Layer, layers, weights_like
from torch import nn

NAMES = {"torch": torch, "nn": nn, "F": nn.functional}


class ChannelsLast(nn.Module):
    """Takes and gives images as they lie in the middle of a converted network, so that no TRANSPOSE surrounds them."""

    def __init__(self, layer: Callable, images: bool) -> None:
        super().__init__()
        self.layer, self.images = layer, images

    def forward(self, *inputs: torch.Tensor) -> list[torch.Tensor]:
        result = self.layer(*(x.movedim(-1, 1) if self.images else x for x in inputs))
        # The rest of what attention and recurrent modules give is their weights or state.
        outputs = result[:1] if isinstance(self.layer, nn.Module) and isinstance(result, tuple) else result
        outputs = [outputs] if isinstance(outputs, torch.Tensor) else outputs
        return [y.movedim(1, -1) if self.images and y.ndim > 3 else y for y in outputs]


def convert(layer: Layer) -> bytes:
    module = ChannelsLast(eval(layer.make, NAMES), layer.inputs[0] in ("image", "rgb", "volume")).eval()
    for weights in module.state_dict().values():
        weights.copy_(torch.as_tensor(weights_like(weights.numpy())))
    file = layer.folder / "float32.tflite"
    litert_torch.convert(module, tuple(map(torch.from_numpy, layer.samples()))).export(str(file))
    return file.read_bytes()


for each in layers("torch"):
    each.write("float32.tflite", f"litert-torch {version('litert-torch')}", partial(convert, each))
