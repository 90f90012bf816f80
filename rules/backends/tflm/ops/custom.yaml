# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: [custom:TFLite_Detection_PostProcess]
  source: detection_postprocess
  register: { custom:TFLite_Detection_PostProcess: AddDetectionPostprocess }
  customOptions:
    encoding: flexbuffer
    fields:
      max_detections: int
      max_classes_per_detection: int
      detections_per_class: int
      use_regular_nms: bool
      nms_iou_threshold: float
      num_classes: int
  let:
    boxes: inputs[0]
    scores: inputs[1]
    regular: has(options.use_regular_nms) && options.use_regular_nms
  require:
    operands: { check: takes(3) && size(outputs) == 4, says: The node has three inputs and four outputs., advice: custom-op }
    float-inputs:
      needs: [operands]
      check: boxes.type == FLOAT32 && scores.type == FLOAT32
      says: The boxes and the scores are float32.
      fix: Put a DEQUANTIZE before each of them.
    shapes:
      needs: [operands]
      check: >-
        ranks(inputs) == [3, 3, 2] && boxes.dim(0) == 1 && boxes.dim(2) >= 4
        && scores.dim(0) == 1 && scores.dim(1) == boxes.dim(1)
      says: The boxes are [1, N, 4 or more], the scores [1, N, classes] and the anchors a matrix.
      advice: custom-op
    options:
      check: has(options.num_classes) && has(options.nms_iou_threshold) && has(options.max_detections)
      says: The options give num_classes, nms_iou_threshold and max_detections.
      advice: custom-op
    classes:
      needs: [operands, shapes, options]
      check: scores.dim(2) - options.num_classes in [0, 1]
      says: There is a score for each class, and at most one more for the background.
      advice: custom-op
    suppression:
      needs: [options]
      check: >-
        options.nms_iou_threshold > 0.0 && options.nms_iou_threshold <= 1.0 && options.max_detections >= 0
        && (regular ? !has(options.detections_per_class) || options.detections_per_class > 0
        : has(options.max_classes_per_detection) && options.max_classes_per_detection > 0)
      says: The overlap threshold is above 0 and at most 1, and the detection limits are positive.
      advice: custom-op
    float-anchors:
      needs: [operands]
      check: inputs[2].type == FLOAT32
      effect: wrong-results
      says: The anchors are float32. The kernel does not check this and would misread them.
      advice: custom-op
    output-shapes:
      needs: [operands, options]
      check: >-
        outputs[0].elements >= 4 * options.max_detections
        && slice(outputs, 1, 3).all(t, t.elements >= options.max_detections)
      effect: wrong-results
      says: The outputs' declared shapes hold max_detections. The kernel does not resize them and writes past their end.
      fix: Write the shapes [1, N, 4], [1, N], [1, N] and [1] into the model.
  examples:
    - inputs: ["FLOAT32[1,6,4]", "FLOAT32[1,6,3]", "FLOAT32[6,4]"]
      outputs: ["FLOAT32[1,2,4]", "FLOAT32[1,2]", "FLOAT32[1,2]", "FLOAT32[1]"]
      options: { max_detections: 2, max_classes_per_detection: 1, nms_iou_threshold: 0.5, num_classes: 2 }
      expect: supported

- ops: [custom:CIRCULAR_BUFFER]
  source: circular_buffer_common
  register: { custom:CIRCULAR_BUFFER: AddCircularBuffer }
  types:
    - { input: INT8, output: INT8 }
  require:
    operands:
      check: >-
        takes(1) && (size(outputs) == 1 || size(outputs) == 2 && outputs[1].type == BOOL && outputs[1].elements == 1)
      says: The node has one input and one output, and may have one bool as a second output.
      advice: custom-op
    shapes:
      check: input.rank == 4 && output.rank == 4 && input.shape == [output.dim(0), 1, output.dim(2), output.dim(3)]
      says: The input is one slot of the output, along the second of 4 dimensions.
      advice: custom-op
  examples:
    - { input: "INT8[1,1,2,8] q(0.5, 0)", output: "INT8[1,5,2,8] q(0.5, 0)", expect: supported }
    - { input: "INT8[1,2,2,8] q(0.5, 0)", output: "INT8[1,5,2,8] q(0.5, 0)", expect: unsupported, rule: shapes }

- ops: [custom:BasicClassifier]
  source: basic_classifier
  register: { custom:BasicClassifier: AddBasicClassifier }
  require:
    operands:
      check: takes(3) && typesOf(inputs) == [INT32, INT32, INT32] && typesOf(outputs) == [BOOL, INT32]
      says: The node takes int32 scores, targets and thresholds, and gives bool detections and int32 scores.
      advice: custom-op
    shapes:
      needs: [operands]
      check: input.rank in [1, 2] && inputs[1].rank == 1 && ([inputs[2]] + outputs).all(t, t.shape == inputs[1].shape)
      says: The scores have 1 or 2 dimensions, and the other operands are vectors of one length.
      advice: custom-op
    targets:
      needs: [operands]
      when: inputs[1].stored
      check: inputs[1].values.all(i, i >= 0 && i < input.elements)
      says: Constant targets are indices of scores.
      advice: custom-op
  examples:
    - inputs: ["INT32[1,4]", "const INT32[2]", "const INT32[2]"]
      outputs: ["BOOL[2]", "INT32[2]"]
      expect: supported

# Each output has two inputs: the packed values, and a table that starts with the method, its version, two reserved
# bytes and the version of the method's own header.
- ops: [custom:TFLM_DECODE]
  source: decode
  register: { custom:TFLM_DECODE: AddDecode }
  let:
    tables: range(size(outputs)).map(i, inputs[2 * i + 1])
  require:
    operands:
      check: size(outputs) > 0 && takes(2 * size(outputs)) && inputs.all(t, t.stored)
      says: Each output has two constant inputs.
      advice: custom-op
    header:
      needs: [operands]
      check: >-
        tables.all(t, t.type in [UINT8, INT8] ? t.values[0] in [0, 1, 2] && t.values[1] == 1
        && t.values[4] == 1 : undecided)
      says: Each table is version 1 of the lookup, Huffman or pruning method.
      advice: custom-op
    output-types:
      needs: [operands, header]
      check: >-
        range(size(outputs)).all(i, outputs[i].type in
        (tables[i].values[0] == 1 ? [INT8, INT16] : [BOOL, FLOAT32, INT8, INT16, INT32, INT64]))
      says: Outputs are bool, float32 or signed integers, and int8 or int16 for the Huffman method.
      advice: custom-op
    channel-axis:
      check: outputs.all(t, !affine(t) || t.channelAxis == 0 || perChannel(t) && t.channelAxis == t.rank - 1)
      says: Outputs are quantized along their first or last dimension.
      advice: custom-op
  examples:
    - inputs: ["const UINT8[1]", "const UINT8[18] = [0, 1, 0, 0, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 5]"]
      output: "INT8[8]"
      expect: supported

- ops: [custom:ethos-u]
  when: target.ethosU
  source: ethosu
  register: { custom:ethos-u: AddEthosU }
  examples:
    - { input: "INT8[1,8] q(0.5, 0)", target: { ethosU: true }, expect: supported }
    - { input: "INT8[1,8] q(0.5, 0)", expect: unsupported }
