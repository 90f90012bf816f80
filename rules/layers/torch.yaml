# PyTorch layers by family. `make` gives the module or function, and its start is the name unless one is given.
# The nodes of a `rare` layer are ordinary cases only of those ops that no other layer becomes. A list makes it
# rare in those recipes alone.
Linear and embedding:
  - { make: "nn.Linear(64, 64)", inputs: [tokens] }
  - { name: "nn.Linear, no bias", make: "nn.Linear(64, 64, bias=False)", inputs: [tokens] }
  - { name: "nn.Linear, on a vector", make: "nn.Linear(64, 32)", inputs: [vector] }
  - { make: "nn.Embedding(100, 64)", inputs: [ids] }
  - { name: torch.matmul, make: "lambda x, y: x @ y.transpose(-1, -2)", inputs: [heads, heads] }
Convolution:
  - { make: "nn.Conv1d(16, 32, 3, padding=1)", inputs: [tokens] }
  - { make: "nn.Conv2d(32, 32, 3, padding=1)", inputs: [image] }
  - { name: "nn.Conv2d, strided", make: "nn.Conv2d(3, 32, 7, stride=2, padding=3)", inputs: [rgb] }
  - { name: "nn.Conv2d, depthwise", make: "nn.Conv2d(32, 32, 7, padding=3, groups=32)", inputs: [image] }
  - { name: "nn.Conv2d, grouped", make: "nn.Conv2d(32, 32, 3, padding=1, groups=4)", inputs: [image], rare: true }
  - { name: "nn.Conv2d, dilated", make: "nn.Conv2d(32, 32, 3, padding=2, dilation=2)", inputs: [image] }
  - { make: "nn.Conv3d(8, 8, 3, padding=1)", inputs: [volume], rare: true }
  - { make: "nn.ConvTranspose2d(32, 16, 2, stride=2)", inputs: [image] }
Pooling and resizing:
  - { make: "nn.MaxPool2d(2)", inputs: [image] }
  - { name: "nn.MaxPool2d, padded", make: "nn.MaxPool2d(3, stride=2, padding=1)", inputs: [image] }
  - { make: "nn.AvgPool2d(2)", inputs: [image] }
  - { make: "nn.AdaptiveAvgPool2d(1)", inputs: [image] }
  - { name: "nn.Upsample, nearest", make: "nn.Upsample(scale_factor=2)", inputs: [image] }
  - { name: "nn.Upsample, bilinear", make: "nn.Upsample(scale_factor=2, mode='bilinear')", inputs: [image] }
  - { make: "nn.PixelShuffle(2)", inputs: [image], rare: true }
  - { make: "nn.ZeroPad2d(1)", inputs: [image] }
  - { make: "nn.ReflectionPad2d(1)", inputs: [image], rare: true }
Activation:
  - { make: "nn.ReLU()", inputs: [image] }
  - { make: "nn.ReLU6()", inputs: [image] }
  - { make: "nn.LeakyReLU(0.1)", inputs: [image] }
  - { make: "nn.PReLU(32)", inputs: [image], rare: true }
  - { make: "nn.ELU()", inputs: [tokens], rare: true }
  - { make: "nn.GELU()", inputs: [tokens] }
  - { name: "nn.GELU, tanh", make: "nn.GELU(approximate='tanh')", inputs: [tokens] }
  - { make: "nn.SiLU()", inputs: [image] }
  - { make: "nn.Mish()", inputs: [image], rare: true }
  - { make: "nn.Hardswish()", inputs: [image] }
  - { make: "nn.Hardsigmoid()", inputs: [image] }
  - { make: "nn.Sigmoid()", inputs: [tokens] }
  - { make: "nn.Tanh()", inputs: [vector] }
  - { make: "nn.GLU()", inputs: [tokens] }
  - { make: "nn.Softmax(-1)", inputs: [heads] }
  - { make: "nn.LogSoftmax(-1)", inputs: [vector] }
Normalization:
  - { make: "nn.BatchNorm2d(32)", inputs: [image] }
  - { make: "nn.LayerNorm(64)", inputs: [tokens] }
  - { make: "nn.RMSNorm(64)", inputs: [tokens] }
  - { make: "nn.GroupNorm(4, 32)", inputs: [image], rare: true }
  - { make: "nn.InstanceNorm2d(32)", inputs: [image] }
  - { name: F.normalize, make: "lambda x: F.normalize(x, dim=-1)", inputs: [vector], rare: [int8] }
Attention:
  - { name: F.scaled_dot_product_attention, make: F.scaled_dot_product_attention, inputs: [heads, heads, heads] }
  - name: F.scaled_dot_product_attention, causal and grouped
    make: "lambda q, k, v: F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)"
    inputs: [heads, keys, keys]
  - { make: "nn.MultiheadAttention(64, 4, batch_first=True)", inputs: [tokens, tokens, tokens] }
  - { make: "nn.TransformerEncoderLayer(64, 4, 128, batch_first=True)", inputs: [tokens] }
  - name: Rotary embedding
    make: "lambda x, a: x * a[:, :1].cos() + torch.cat([-x[..., 16:], x[..., :16]], -1) * a[:, :1].sin()"
    inputs: [heads, keys]
Recurrent:
  - { make: "nn.LSTM(4, 32)", inputs: [matrix], rare: true }
  - { make: "nn.GRU(4, 32)", inputs: [matrix], rare: true }
Tensor functions:
  - { name: torch.add, make: "lambda x, y: x + y", inputs: [tokens, tokens] }
  - { name: torch.cat, make: "lambda x, y: torch.cat([x, y], 1)", inputs: [image, image] }
  - { name: torch.stack, make: "lambda x, y: torch.stack([x, y], 1)", inputs: [tokens, tokens] }
  - { name: torch.chunk, make: "lambda x: x.chunk(2, 1)", inputs: [image] }
  - { name: torch.permute, make: "lambda x: x.permute(0, 2, 1, 3)", inputs: [heads] }
  - { make: "nn.Flatten()", inputs: [image] }
  - { name: torch.mean, make: "lambda x: x.mean(1)", inputs: [tokens] }
  - { name: torch.clamp, make: "lambda x: x.clamp(-2, 3)", inputs: [tokens] }
  - { name: torch.masked_fill, make: "lambda x, m: x.masked_fill(m, -1e4)", inputs: [tokens, mask] }
  - { name: torch.index_select, make: "lambda x, i: x.index_select(1, i)", inputs: [tokens, index] }
  - { name: torch.argmax, make: "lambda x: x.argmax(-1)", inputs: [vector], rare: true }
  - { name: torch.topk, make: "lambda x: x.topk(5)", inputs: [vector], rare: true }
  - { name: torch.cumsum, make: "lambda x: x.cumsum(1)", inputs: [tokens] }
