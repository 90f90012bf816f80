# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [custom:SignalEnergy]
  source: energy
  register: { custom:SignalEnergy: AddEnergy }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, UINT32] && ranks(operands) == [1, 1]
      says: The node turns an int16 vector into a uint32 vector.
  examples:
    - { input: "INT16[514]", output: "UINT32[257]", expect: supported }
    - { input: "FLOAT32[514]", output: "UINT32[257]", expect: unsupported, rule: operands }

- ops: [custom:SignalFftAutoScale]
  source: fft_auto_scale_common
  register: { custom:SignalFftAutoScale: AddFftAutoScale }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16, INT32] && ranks(operands) == [1, 1, 0]
      says: The node turns an int16 vector into an int16 vector and an int32 scalar.

- ops: [custom:SignalFilterBank]
  source: filter_bank
  register: { custom:SignalFilterBank: AddFilterBank }
  require:
    operands:
      check: >-
        takes(6) && typesOf(operands) == [UINT32, INT16, INT16, INT16, INT16, INT16, UINT64]
        && ranks(operands) == [1, 1, 1, 1, 1, 1, 1]
      says: The node turns a uint32 vector and five int16 vectors into a uint64 vector.

- ops: [custom:SignalFilterBankLog]
  source: filter_bank_log
  register: { custom:SignalFilterBankLog: AddFilterBankLog }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [UINT32, INT16] && ranks(operands) == [1, 1]
      says: The node turns a uint32 vector into an int16 vector.

- ops: [custom:SignalFilterBankSpectralSubtraction]
  source: filter_bank_spectral_subtraction
  register: { custom:SignalFilterBankSpectralSubtraction: AddFilterBankSpectralSubtraction }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [UINT32, UINT32, UINT32] && ranks(operands) == [1, 1, 1]
      says: The node turns a uint32 vector into two more.

- ops: [custom:SignalFilterBankSquareRoot]
  source: filter_bank_square_root_common
  register: { custom:SignalFilterBankSquareRoot: AddFilterBankSquareRoot }
  require:
    operands:
      check: takes(2) && typesOf(operands) == [UINT64, INT32, UINT32] && ranks(operands) == [1, 0, 1]
      says: The node turns a uint64 vector and an int32 scalar into a uint32 vector.

- ops: [custom:SignalPCAN]
  source: pcan
  register: { custom:SignalPCAN: AddPCAN }
  require:
    operands:
      check: takes(3) && typesOf(operands) == [UINT32, UINT32, INT16, UINT32] && ranks(operands) == [1, 1, 1, 1]
      says: The node turns two uint32 vectors and an int16 vector into a uint32 vector.

- ops: [custom:SignalStacker]
  source: stacker
  register: { custom:SignalStacker: AddStacker }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16, BOOL] && ranks(operands) == [1, 1, 0]
      says: The node turns an int16 vector into an int16 vector and a bool scalar.

- ops: [custom:SignalWindow]
  source: window
  register: { custom:SignalWindow: AddWindow }
  require:
    operands:
      check: >-
        takes(2) && typesOf(operands) == [INT16, INT16, INT16] && ranks(operands) == [max(input.rank, 1), 1, input.rank]
      says: The node turns int16 frames and an int16 vector of weights into int16 frames of the same rank.

- ops: [custom:SignalDelay]
  source: delay
  register: { custom:SignalDelay: AddDelay }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16]
      says: The node has one int16 input and one int16 output.

- ops: [custom:SignalFramer]
  source: framer
  register: { custom:SignalFramer: AddFramer }
  customOptions: { encoding: flexbuffer, fields: { frame_step: int } }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16, BOOL] && ranks(outputs) == [input.rank + 1, 0]
      says: The node turns int16 samples into int16 frames, with one more dimension, and a bool scalar.
    step:
      check: options.frame_step > 0 && input.dim(-1) >= options.frame_step && input.dim(-1) % options.frame_step == 0
      says: The input holds a whole number of frame steps.

- ops: [custom:SignalRfft, custom:SignalIrfft]
  source: [rfft, irfft]
  register: { custom:SignalRfft: AddRfft, custom:SignalIrfft: AddIrfft }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT16, output: INT16 }
    - { input: INT32, output: INT32 }
  require:
    rank: { check: input.rank >= 1 && output.rank == input.rank, says: The output has the input's rank. }

- ops: [custom:SignalRfft]
  source: rfft
  require:
    length: { check: input.dim(-1) <= options.fft_length, says: A frame is no longer than the transform. }

- ops: [custom:SignalOverlapAdd]
  source: overlap_add
  register: { custom:SignalOverlapAdd: AddOverlapAdd }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT16, output: INT16 }
  require:
    rank:
      check: input.rank >= 2 && output.rank == input.rank - 1
      says: The input has at least 2 dimensions, and the output one fewer.

- ops: [custom:SignalRfft, custom:SignalIrfft, custom:SignalOverlapAdd]
  source: [rfft, irfft, overlap_add]
  customOptions: { encoding: flexbuffer, fields: { T: int, fft_length: int } }
  require:
    operands: { check: takes(1) && size(outputs) == 1, says: The node has one input and one output. }
    type-option:
      check: has(options.T) && options.T == int(input.type)
      says: The option T names the input's type.
  examples:
    - { input: "FLOAT32[400]", output: "FLOAT32[514]", options: { T: 0, fft_length: 512 }, expect: supported }
    - input: "INT16[400]"
      output: "INT16[514]"
      options: { T: 0, fft_length: 512 }
      expect: unsupported
      rule: type-option
