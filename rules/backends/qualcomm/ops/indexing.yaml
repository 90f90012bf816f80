# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [GATHER]
  source: gather
  require:
    batch-dims:
      check: options.batch_dims == 0
      says: There are no batch dimensions.
      fix: Merge the batch into the gathered dimension, and add each row's offset to its indices.
  examples:
    - { input: "FLOAT32[2,4]", indices: "INT32[2,1]", options: { axis: 1, batch_dims: 1 }, expect: unsupported, rule: batch-dims }

- ops: [EMBEDDING_LOOKUP]
  source: embedding-lookup
  require:
    table:
      when: table.type == INT8 && output.type == INT16
      check: table.stored
      says: An int8 table for an int16 output is a constant, since the plugin widens it.
      advice: stored-weights
  examples:
    - { indices: "INT32[2]", table: "INT8[4,4] q(0.5, 0)", output: "INT16[2,4] q(0.5, 0)", expect: unsupported, rule: table }

- ops: [SCATTER_ND]
  source: scatter-nd
  require:
    shape: { check: storedInt32(shape), says: The output's shape is an int32 constant., advice: computed-shape }
    zeros-type:
      check: >-
        updates.quantization == PER_TENSOR && updates.type in [INT8, UINT8, INT16, UINT16, INT32, UINT32]
        || updates.quantization == UNQUANTIZED && updates.type in [FLOAT32, INT32, UINT32]
      says: The updates are float32, 32-bit integers, or quantized per tensor.
      fix: Cast the updates to float32.
  examples:
    - { indices: "INT32[1,1]", updates: "FLOAT32[1]", shape: "INT32[1]", expect: unsupported, rule: shape }
    - { indices: "INT32[1,1]", updates: "BOOL[1]", shape: "const INT32[1] = [4]", expect: unsupported, rule: zeros-type }

- ops: [ONE_HOT]
  source: onehot
  require:
    constants:
      check: storedScalar(depth) && storedScalar(on_value) && storedScalar(off_value) && depth.type in [INT32, UINT32]
      says: The depth and the two values are constant scalars.
      advice: computed-shape
    value-type:
      check: output.type == FLOAT32 || output.quantization != UNQUANTIZED && output.type in [INT8, UINT8, UINT16]
      says: The output is float32, or quantized to int8, uint8 or uint16.
      fix: Make the one-hot tensor float32, and cast it afterwards.
  examples:
    - { inputs: ["INT32[2]", "INT32[]", "const FLOAT32[]", "const FLOAT32[]"], output: "FLOAT32[2,4]", expect: unsupported, rule: constants }
    - { inputs: ["INT32[2]", "const INT32[] = [4]", "const INT32[]", "const INT32[]"], output: "INT32[2,4]", expect: unsupported, rule: value-type }

# It becomes a select between the input and the update, by a mask of shape [n, 1, 1] that is made for a key-value cache.
- ops: [DYNAMIC_UPDATE_SLICE]
  source: dynamic-update-slice
  require:
    operands:
      check: input.rank >= 2 && update.rank == input.rank && begin.type == INT32
      says: The input and the update have the same rank, of at least 2, and the start is int32.
      advice: cache-update
    one-row:
      effect: wrong-results
      needs: [operands]
      check: input.rank == 4 && update.shape == [input.dim(0), 1, input.dim(2), input.dim(3)]
      says: >-
        The update is one whole slice along dimension 1 of a 4-D tensor. The plugin builds the same select for any
        other, which computes something else unless the validator refuses it.
      advice: cache-update
  examples:
    - { input: "FLOAT32[1,8,2,4]", update: "FLOAT32[1,1,2,4]", begin: "INT32[4]", expect: supported }
    - { input: "FLOAT32[8]", update: "FLOAT32[1]", begin: "INT32[1]", expect: unsupported, rule: operands }
    - { input: "FLOAT32[1,8,8,4]", update: "FLOAT32[1,8,1,4]", begin: "INT32[4]", expect: supported, rule: one-row }
