# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [custom:SignalEnergy]
  source: energy
  register: { custom:SignalEnergy: AddEnergy }
  customOptions: { encoding: flexbuffer, fields: { start_index: int, end_index: int } }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, UINT32] && ranks(operands) == [1, 1]
      says: The node turns an int16 vector into a uint32 vector.
      advice: custom-op
  examples:
    - inputs: ["INT16[8]"]
      outputs: ["UINT32[4]"]
      options: { start_index: 0, end_index: 4 }
      expect: supported
    - { input: "FLOAT32[8]", output: "UINT32[4]", expect: unsupported, rule: operands }

- ops: [custom:SignalFftAutoScale]
  source: fft_auto_scale_common
  register: { custom:SignalFftAutoScale: AddFftAutoScale }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16, INT32] && ranks(operands) == [1, 1, 0]
      says: The node turns an int16 vector into an int16 vector and an int32 scalar.
      advice: custom-op
  examples:
    - inputs: ["INT16[8]"]
      outputs: ["INT16[8]", "INT32[]"]
      expect: supported

- ops: [custom:SignalFilterBank]
  source: filter_bank
  register: { custom:SignalFilterBank: AddFilterBank }
  customOptions: { encoding: flexbuffer, fields: { num_channels: int } }
  require:
    operands:
      check: >-
        takes(6) && typesOf(operands) == [UINT32, INT16, INT16, INT16, INT16, INT16, UINT64]
        && ranks(operands) == [1, 1, 1, 1, 1, 1, 1]
      says: The node turns a uint32 vector and five int16 vectors into a uint64 vector.
      advice: custom-op
  examples:
    - inputs: ["UINT32[8]", "const INT16[8]", "const INT16[8]", "const INT16[3]", "const INT16[3]", "const INT16[3]"]
      outputs: ["UINT64[2]"]
      options: { num_channels: 2 }
      expect: supported

- ops: [custom:SignalFilterBankLog]
  source: filter_bank_log
  register: { custom:SignalFilterBankLog: AddFilterBankLog }
  customOptions: { encoding: flexbuffer, fields: { input_correction_bits: int, output_scale: int } }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [UINT32, INT16] && ranks(operands) == [1, 1]
      says: The node turns a uint32 vector into an int16 vector.
      advice: custom-op
  examples:
    - inputs: ["UINT32[8]"]
      outputs: ["INT16[8]"]
      options: { input_correction_bits: 3, output_scale: 64 }
      expect: supported

- ops: [custom:SignalFilterBankSpectralSubtraction]
  source: filter_bank_spectral_subtraction
  register: { custom:SignalFilterBankSpectralSubtraction: AddFilterBankSpectralSubtraction }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [UINT32, UINT32, UINT32] && ranks(operands) == [1, 1, 1]
      says: The node turns a uint32 vector into two more.
      advice: custom-op

- ops: [custom:SignalFilterBankSquareRoot]
  source: filter_bank_square_root_common
  register: { custom:SignalFilterBankSquareRoot: AddFilterBankSquareRoot }
  require:
    operands:
      check: takes(2) && typesOf(operands) == [UINT64, INT32, UINT32] && ranks(operands) == [1, 0, 1]
      says: The node turns a uint64 vector and an int32 scalar into a uint32 vector.
      advice: custom-op
  examples:
    - inputs: ["UINT64[8]", "INT32[]"]
      outputs: ["UINT32[8]"]
      expect: supported

- ops: [custom:SignalPCAN]
  source: pcan
  register: { custom:SignalPCAN: AddPCAN }
  customOptions: { encoding: flexbuffer, fields: { snr_shift: int } }
  require:
    operands:
      check: takes(3) && typesOf(operands) == [UINT32, UINT32, INT16, UINT32] && ranks(operands) == [1, 1, 1, 1]
      says: The node turns two uint32 vectors and an int16 vector into a uint32 vector.
      advice: custom-op
  examples:
    - inputs: ["UINT32[8]", "UINT32[8]", "const INT16[125]"]
      outputs: ["UINT32[8]"]
      options: { snr_shift: 6 }
      expect: supported

- ops: [custom:SignalStacker]
  source: stacker
  register: { custom:SignalStacker: AddStacker }
  customOptions:
    encoding: flexbuffer
    fields: { num_channels: int, stacker_left_context: int, stacker_right_context: int, stacker_step: int }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16, BOOL] && ranks(operands) == [1, 1, 0]
      says: The node turns an int16 vector into an int16 vector and a bool scalar.
      advice: custom-op
  examples:
    - inputs: ["INT16[4]"]
      outputs: ["INT16[8]", "BOOL[]"]
      options: { num_channels: 4, stacker_left_context: 1, stacker_right_context: 0, stacker_step: 1 }
      expect: supported

- ops: [custom:SignalWindow]
  source: window
  register: { custom:SignalWindow: AddWindow }
  customOptions: { encoding: flexbuffer, fields: { shift: int } }
  require:
    operands:
      check: >-
        takes(2) && typesOf(operands) == [INT16, INT16, INT16] && ranks(operands) == [max(input.rank, 1), 1, input.rank]
      says: The node turns int16 frames and an int16 vector of weights into int16 frames of the same rank.
      advice: custom-op
  examples:
    - inputs: ["INT16[2,8]", "const INT16[8]"]
      outputs: ["INT16[2,8]"]
      options: { shift: 12 }
      expect: supported

- ops: [custom:SignalDelay]
  source: delay
  register: { custom:SignalDelay: AddDelay }
  customOptions: { encoding: flexbuffer, fields: { delay_length: int } }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16]
      says: The node has one int16 input and one int16 output.
      advice: custom-op
  examples:
    - inputs: ["INT16[8]"]
      outputs: ["INT16[8]"]
      options: { delay_length: 2 }
      expect: supported

- ops: [custom:SignalFramer]
  source: framer
  register: { custom:SignalFramer: AddFramer }
  customOptions: { encoding: flexbuffer, fields: { frame_size: int, frame_step: int, prefill: int } }
  require:
    operands:
      check: takes(1) && typesOf(operands) == [INT16, INT16, BOOL] && ranks(outputs) == [input.rank + 1, 0]
      says: The node turns int16 samples into int16 frames, with one more dimension, and a bool scalar.
      advice: custom-op
    step:
      check: options.frame_step > 0 && input.dim(-1) >= options.frame_step && input.dim(-1) % options.frame_step == 0
      says: The input holds a whole number of frame steps.
      advice: custom-op
  examples:
    - inputs: ["INT16[8]"]
      outputs: ["INT16[2,8]", "BOOL[]"]
      options: { frame_size: 8, frame_step: 4, prefill: 0 }
      expect: supported

- ops: [custom:SignalRfft, custom:SignalIrfft]
  source: [rfft, irfft]
  register: { custom:SignalRfft: AddRfft, custom:SignalIrfft: AddIrfft }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT16, output: INT16 }
    - { input: INT32, output: INT32 }
  require:
    rank: { check: input.rank >= 1 && output.rank == input.rank, says: The output has the input's rank., advice: custom-op }

- ops: [custom:SignalRfft]
  source: rfft
  require:
    length: { check: input.dim(-1) <= options.fft_length, says: A frame is no longer than the transform., advice: custom-op }

- ops: [custom:SignalOverlapAdd]
  source: overlap_add
  register: { custom:SignalOverlapAdd: AddOverlapAdd }
  customOptions: { encoding: flexbuffer, fields: { T: int, frame_step: int } }
  types:
    - { input: FLOAT32, output: FLOAT32 }
    - { input: INT16, output: INT16 }
  require:
    rank:
      check: input.rank >= 2 && output.rank == input.rank - 1
      says: The input has at least 2 dimensions, and the output one fewer.
      advice: custom-op
    step:
      needs: [rank]
      check: has(options.frame_step) && options.frame_step > 0 && options.frame_step <= input.dim(-1)
      says: The options give a frame_step, which is positive and no longer than a frame.
      advice: custom-op

- ops: [custom:SignalRfft, custom:SignalIrfft, custom:SignalOverlapAdd]
  source: [rfft, irfft, overlap_add]
  customOptions: { encoding: flexbuffer, fields: { T: int, fft_length: int } }
  require:
    operands: { check: takes(1) && size(outputs) == 1, says: The node has one input and one output., advice: custom-op }
    type-option:
      check: "(has(options.T) ? options.T : 0) == int(input.type)"
      says: The option T names the input's type.
      advice: custom-op
  examples:
    - { input: "FLOAT32[400]", output: "FLOAT32[514]", options: { T: 0, fft_length: 512 }, expect: supported }
    - input: "INT16[400]"
      output: "INT16[514]"
      options: { T: 0, fft_length: 512 }
      expect: unsupported
      rule: type-option

- ops: [custom:SignalDelay, custom:SignalEnergy, custom:SignalFilterBank, custom:SignalFilterBankLog,
    custom:SignalFilterBankSpectralSubtraction, custom:SignalFramer, custom:SignalIrfft, custom:SignalOverlapAdd,
    custom:SignalPCAN, custom:SignalRfft, custom:SignalStacker, custom:SignalWindow]
  source: signal
  require:
    options: { check: size(node.customOptions) > 0, says: The node has custom options., advice: custom-op }
