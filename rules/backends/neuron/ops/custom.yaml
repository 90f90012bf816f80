# yaml-language-server: $schema=../../../schema/ops.schema.json
# A network that MediaTek's compiler built ahead of time. Its bytes are the node's custom options.
- ops: [custom:cros-mtk-pre-compile]
  source: validation
  map:
    op: { extension: com.mediatek.compiled_network, operation: run }
    inputs:
      - each: inputs
      - { extension: com.mediatek.compiled_network, operand: graph, bytes: node.customOptions }
  examples:
    - { inputs: ["FLOAT32[1,8]"], outputs: ["FLOAT32[1,2]"], expect: supported }

- ops: [custom:TFLite_Detection_PostProcess]
  source: validation
  customOptions:
    encoding: flexbuffer
    fields:
      max_detections: int
      max_classes_per_detection: int
      detections_per_class: int
      use_regular_nms: bool
      nms_score_threshold: float
      nms_iou_threshold: float
      y_scale: float
      x_scale: float
      h_scale: float
      w_scale: float
  require:
    magic-number:
      check: target.magic >= 28 || target.magicFails
      says: The NeuroPilot magic number is at least 28.
      fix: Update NeuroPilot. As the last node of a detector, this op costs little on the CPU.
    consent:
      effect: driver-decides
      check: target.magicFails
      says: The driver takes this node. The delegate asks it, and no file can tell the answer.
      advice: driver
  map:
    op: { extension: com.mediatek.general_operation, operation: run }
    inputs:
      - each: "[inputs[1], inputs[0], inputs[2]]"
      - FLOAT32: options.y_scale
      - FLOAT32: options.x_scale
      - FLOAT32: options.h_scale
      - FLOAT32: options.w_scale
      - BOOL: has(options.use_regular_nms) && options.use_regular_nms
      - INT32: options.max_detections
      - INT32: options.max_classes_per_detection
      - INT32: "has(options.detections_per_class) ? options.detections_per_class : 100"
      - FLOAT32: options.nms_score_threshold
      - FLOAT32: options.nms_iou_threshold
      - BOOL: false
      - { use: kernel, with: { name: '"detectionpostprocessingmtk"' } }
    outputs: [each: "[outputs[2], outputs[0], outputs[1], outputs[3]]"]
  examples:
    - inputs: ["FLOAT32[1,6,4]", "FLOAT32[1,6,3]", "const FLOAT32[6,4]"]
      outputs: ["FLOAT32[1,3,4]", "FLOAT32[1,3]", "FLOAT32[1,3]", "FLOAT32[1]"]
      target: { magic: 27 }
      expect: unsupported
      rule: magic-number

# Validation returns the failed query's error code, which its caller reads as true.
- ops: ["custom:*"]
  except: [custom:cros-mtk-pre-compile, custom:TFLite_Detection_PostProcess]
  when: target.magicFails
  source: validation
  require:
    unknown-op:
      effect: aborts-setup
      check: false
      says: The magic number can be read. If it cannot, the delegate claims every custom op and then fails to map it.
      advice: newer-target
  map: { fail: The delegate has no operation for this custom op. }
