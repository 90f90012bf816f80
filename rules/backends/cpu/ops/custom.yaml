# yaml-language-server: $schema=../../../schema/ops.schema.json
# The custom ops that the stock resolver has
- ops: ["custom:TFLite_Detection_PostProcess"]
  source: [resolver, kernels]
  maxVersion: 1
  types:
    - { inputs: [FLOAT32, UINT8] }

- ops: ["custom:AudioSpectrogram", "custom:Mfcc"]
  source: [resolver, kernels]
  maxVersion: 1
  types:
    - { input: FLOAT32, output: FLOAT32 }

- ops: ["custom:NumericVerify"]
  source: [resolver, kernels]
  maxVersion: 1
  types:
    - { input: [FLOAT16, INT8, UINT8, INT16] }
  require:
    reference:
      check: size(inputs) == 2 && inputs[1].type == FLOAT32
      says: The second input holds the float32 values to compare with.
      advice: custom-op

- ops: ["custom:aeq.hadamard_rotation"]
  source: [resolver, kernels]
  maxVersion: 1
  types:
    - { input: [FLOAT32, INT32] }
  require:
    release:
      check: target.runtime >= "2.20.0" || node.customName in target.custom.split("+")
      says: The runtime is 2.20 or later, or the app registers the op.
      advice: newer-target
  demands:
    runtime: '"2.20.0"'

- ops: ["custom:Flex*"]
  source: resolver
  require:
    flex:
      check: target.flex
      says: The app links the Flex delegate, without which no TensorFlow op runs.
      fix: Link the Select TF ops library and check with cpu:flex=true, or rewrite the model with builtin ops.
  demands:
    flexOps: node.customName

- ops: ["custom:*"]
  except:
    - "custom:Flex*"
    - "custom:TFLite_Detection_PostProcess"
    - "custom:AudioSpectrogram"
    - "custom:Mfcc"
    - "custom:NumericVerify"
    - "custom:aeq.hadamard_rotation"
  source: resolver
  require:
    registered:
      check: node.customName != "" && node.customName in target.custom.split("+")
      says: The app registers a kernel for this custom op.
      fix: Register it with the resolver's AddCustom, and name it in the check as cpu:custom=NAME.
  demands:
    customOps: node.customName
