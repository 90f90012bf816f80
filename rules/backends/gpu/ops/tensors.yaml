# yaml-language-server: $schema=../../../schema/ops.schema.json
# What the delegate asks of any node's tensors. The Analyzer asks none of it.
- ops: all
  when: delegate
  source: builder
  require:
    rank:
      let:
        ranks: operands.map(t, t.rank)
      check: ranks.all(rank, rank <= 4)
      says: Every operand has at most 4 dimensions.
      advice: rank
    scalar:
      effect: aborts-setup
      source: reader
      let:
        scalars: operands.filter(t, !t.constant && t.rank == 0).map(t, t.name)
      check: size(scalars) == 0
      says: Only constants are scalars.
      advice: scalar
    quantization:
      effect: aborts-setup
      source: reader
      let:
        scaleCounts: operands.filter(t, !t.constant && t.type in quant8).map(t, size(t.scales))
      check: scaleCounts.all(count, count == 1)
      says: An 8-bit tensor that is not constant has exactly one scale.
      fix: Quantize activations per tensor, and use float for plain integers.

- ops: all
  except: [CAST, GATHER, LOGICAL_AND, ONE_HOT, SELECT, SELECT_V2]
  when: delegate
  source: builder
  require:
    input-type:
      when: inArena(input)
      types:
        - { input: [FLOAT32, FLOAT16] }
        - { input: [INT8, UINT8], when: target.quantized }
      says: The input is float, or 8-bit if the delegate's flag for quantized models is on.
    operand-types:
      needs: [input-type]
      let:
        refused: inputs.filter(t, !computable(t)).map(t, t.type)
      check: size(refused) == 0
      says: The other inputs are float, 8-bit or constant.
      advice: float-data

- ops: all
  except: [CAST, LOGICAL_AND, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
  when: delegate
  source: builder
  require:
    output-type:
      when: inArena(output)
      needs: [input-type]
      says: The outputs are float, or 8-bit if the delegate's flag for quantized models is on.
      types:
        - { outputs: [FLOAT32, FLOAT16] }
        - { outputs: [INT8, UINT8], when: target.quantized }

- ops: all
  except: [LSTM]
  when: delegate
  source: builder
  require:
    variable:
      effect: aborts-setup
      check: inputs.all(t, !t.present || !t.variable)
      says: No input is a variable tensor.
      advice: state

# These ops' own checks let a constant through where the graph builder needs a computed tensor.
- ops:
    [
      BATCH_MATMUL,
      CONV_2D,
      CUMSUM,
      DEPTHWISE_CONV_2D,
      GATHER,
      LEAKY_RELU,
      ONE_HOT,
      PRELU,
      RELU,
      RELU6,
      RELU_0_TO_1,
      RELU_N1_TO_1,
      SELECT,
      SELECT_V2,
      SLICE,
      SOFTMAX,
      SPLIT,
      SPLIT_V,
      STRIDED_SLICE,
      TRANSPOSE_CONV,
      UNPACK,
      custom:Convolution2DTransposeBias,
    ]
  when: delegate
  grants: false
  source: builder
  require:
    computed-input:
      effect: aborts-setup
      check: "!input.constant"
      says: The op's main input is not a constant.
      fix: Fold the op into a constant when exporting, or feed the tensor as an input of the model.

# The Analyzer of TensorFlow 2.19 and later is built without its checks.
- { ops: all, when: "!checked", grants: true }
