# yaml-language-server: $schema=../../../schema/helpers.schema.json
# What a window leaves unread at the end of an axis, and what SAME padding adds to that axis.
"span(kernel: int, dilation: int)": (kernel - 1) * dilation + 1
"overhang(length: int, window: int, stride: int)": >-
  length < 0 ? 0 : options.padding == SAME
  ? ((length + stride - 1) / stride - 1) * stride + window - length
  : -((length - window) % stride)
"overhangs(t: Tensor, height: int, width: int)": >-
  [overhang(t.signature[1], height, options.stride_h), overhang(t.signature[2], width, options.stride_w)]

# TOSA 1.0 wants every element read. The converter slices off the rest, but only where it pads no axis.
"trimmable(overhangs: list<int>)": legacy || overhangs.all(n, n >= 0) || overhangs.all(n, n <= 0)
"paddable(t: Tensor)": >-
  legacy || options.padding == VALID
  || ((t.signature[1] >= 0 || options.stride_h == 1) && (t.signature[2] >= 0 || options.stride_w == 1))

"windowCount(length: int, window: int, stride: int)": >-
  length < 0 ? -1 : options.padding == SAME ? (length + stride - 1) / stride : (length - window + stride) / stride
