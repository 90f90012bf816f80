# yaml-language-server: $schema=../../rules/schema/backend.schema.json
format: 1
id: acme
name: Acme NPU
dialect: tflite
scope: A LiteRT compiler plugin. What the rules accept, it compiles.
plugin: { manufacturer: Acme, soc: soc, sdk: sdk }

# Users set these as --backend acme:soc=N100, and conditions read them as target.soc.
parameters:
  soc: { type: string, values: [N100, N200], default: N200, description: The SoC. }
  sdk: { type: version, values: ["1.0", "2.0"], default: "2.0", description: The SDK's release. }

define:
  "padTotal(n: int, window: int, stride: int)": max(((n + stride - 1) / stride - 1) * stride + window - n, 0)
  # What goes before and after one dimension.
  "pads(mode: Padding, n: int, window: int, stride: int)": >-
    mode == VALID ? [0, 0] : [padTotal(n, window, stride) / 2, (padTotal(n, window, stride) + 1) / 2]

advice:
  all: Replace the op, or move it to the start or the end of the graph.
