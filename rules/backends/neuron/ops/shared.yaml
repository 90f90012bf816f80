# yaml-language-server: $schema=../../../schema/ops.schema.json
# Validation looks at few of a node's tensors, so some faults show only when the delegate builds its model.
- ops: all
  source: builder
  require:
    operand-types:
      effect: aborts-setup
      types:
        - inputs: [FLOAT32, FLOAT16, UINT8, INT8, INT16, UINT16, INT32, INT64, BOOL]
          outputs: [FLOAT32, FLOAT16, UINT8, INT8, INT16, UINT16, INT32, INT64, BOOL]
      says: Every tensor has a type that Neuron can declare.

- ops: all
  except: [PAD, PADV2]
  source: builder
  require:
    int64:
      effect: wrong-results
      check: (inputs + outputs).all(t, !t.present || t.type != INT64)
      says: No tensor is int64, which the delegate declares as int32 without converting its data.
      fix: Use int32 for indices and shapes, and 8-bit rather than 16-bit activations for ops with a bias.

- ops: all
  when: target.driverCheck
  source: validation
  require:
    driver:
      effect: driver-decides
      check: false
      says: The driver takes the node. With the operation check mode on, the delegate asks it.
      advice: driver

- ops:
    [
      ADD,
      SUB,
      MUL,
      DIV,
      AVERAGE_POOL_2D,
      MAX_POOL_2D,
      L2_POOL_2D,
      CONV_2D,
      DEPTHWISE_CONV_2D,
      TRANSPOSE_CONV,
      FULLY_CONNECTED,
    ]
  source: kernel
  require:
    activation:
      effect: wrong-results
      check: knownActivation
      says: The fused activation is one that Neuron has, which are RELU, RELU_N1_TO_1 and RELU6.
      advice: fused-activation
