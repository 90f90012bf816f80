# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: all
  source: types
  require:
    tensor-types:
      check: operands.all(t, t.type in [FLOAT32, INT8, INT32, UINT8, INT16, FLOAT16, BOOL, INT4, UINT16, INT64])
      says: Each tensor is float32, float16, bool, int4, int8, uint8, int16, uint16, int32 or int64.
      fix: Convert or quantize the model so that this op has one of those types.
    computed-int64:
      check: operands.all(t, t.type != INT64 || t.stored)
      says: Only constants are int64.
      advice: int32
    quantization:
      check: operands.all(t, t.type == FLOAT32 || fitsQuantization(t))
      says: >-
        An int4 or int8 tensor is quantized per tensor or per channel, and a 16-bit integer one per tensor. An int32 one
        that is quantized per channel is symmetric, and none is quantized in blocks.
      fix: Quantize per tensor or per channel, not in blocks, and use int32 for integers that have no scale.
    int64-range:
      effect: aborts-setup
      source: operands
      check: inputs.all(t, t.type != INT64 || !t.stored || t.values.all(v, v >= -2147483648 && v <= 2147483647))
      says: An int64 constant fits int32, to which the plugin converts it.
      fix: Use smaller values, such as a dimension's size for the open end of a slice.

- ops: [CAST, DEQUANTIZE, QUANTIZE]
  source: [plugin, builder]
  map: same
  examples:
    - { input: "INT32[4]", output: "FLOAT32[4]", expect: supported }
    - { input: "FLOAT64[4]", output: "FLOAT32[4]", expect: unsupported, rule: tensor-types }
    - { input: "INT64[4]", output: "FLOAT32[4]", expect: unsupported, rule: computed-int64 }
    - { input: "INT8[4]", output: "FLOAT32[4]", expect: unsupported, rule: quantization }
    - { input: "const INT64[1] = [3000000000]", output: "FLOAT32[1]", expect: supported, rule: int64-range }
