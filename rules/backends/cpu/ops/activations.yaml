# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [ELU]
  source: kernels
  types:
    - { input: [FLOAT32, INT8] }

- ops: [HARD_SWISH, LOG_SOFTMAX, RELU_0_TO_1, RELU_N1_TO_1, L2_NORMALIZATION]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8] }

- ops: [LEAKY_RELU, RELU, RELU6]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16] }

- ops: [LOGISTIC, TANH]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16, FLOAT16, BFLOAT16] }

- ops: [GELU]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, FLOAT16, INT16] }

- ops: [SOFTMAX]
  source: kernels
  types:
    - { input: FLOAT32 }
    - { input: INT8, output: [INT8, INT16] }
    - { input: UINT8, output: [UINT8, INT16] }
    - { input: [INT16, FLOAT16] }

- ops: [PRELU]
  source: kernels
  types:
    - { inputs: FLOAT32 }
    - { inputs: INT8, output: INT8 }
    - { inputs: UINT8, output: UINT8 }
    - { input: INT16, alpha: [INT8, INT16], output: INT16 }

- ops: [LOCAL_RESPONSE_NORMALIZATION, L2_POOL_2D]
  source: kernels
  types:
    - { input: FLOAT32 }

- ops: [AVERAGE_POOL_2D, MAX_POOL_2D]
  source: kernels
  types:
    - { input: [FLOAT32, INT8, UINT8, INT16] }

- ops: [ELU, GELU, HARD_SWISH, LEAKY_RELU, LOGISTIC, LOG_SOFTMAX, RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, TANH]
  source: kernels
  require:
    output-type:
      check: output.type == input.type
      says: The output has the input's type.
      advice: malformed

- ops: [AVERAGE_POOL_2D, L2_NORMALIZATION, L2_POOL_2D, LOCAL_RESPONSE_NORMALIZATION, MAX_POOL_2D]
  source: kernels
  require:
    output-type:
      check: output.type == input.type
      says: The output has the input's type.
      advice: malformed
