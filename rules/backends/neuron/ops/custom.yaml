# yaml-language-server: $schema=../../../schema/ops.schema.json
# A network that MediaTek's compiler built ahead of time. Its bytes are the node's custom options.
- ops: [custom:cros-mtk-pre-compile]
  source: validation
  examples:
    - { inputs: ["FLOAT32[1,8]"], outputs: ["FLOAT32[1,2]"], expect: supported }

- ops: [custom:TFLite_Detection_PostProcess]
  source: validation
  require:
    magic-number:
      check: target.magic >= 28 || target.magicFails
      says: The NeuroPilot magic number is at least 28.
      fix: Update NeuroPilot. As the last node of a detector, this op costs little on the CPU.
    consent:
      effect: driver-decides
      check: target.magicFails
      says: The delegate asks the driver whether it takes this node.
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
      check: "!target.magicFails"
      says: The magic number can be read. If it cannot, the delegate claims every custom op and then fails to map it.
