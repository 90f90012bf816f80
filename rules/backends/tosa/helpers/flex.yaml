# yaml-language-server: $schema=../../../schema/helpers.schema.json
lifted: target.liftFlex && node.customName.startsWith("Flex")
"isFlex(names: list<string>)": names.exists(name, node.customName == "Flex" + name)

# TensorFlow ops whose float32 lowering has no conditions.
elementwiseFlex: '["Add", "AddV2", "Sub", "Mul", "Square", "Maximum", "Minimum", "Relu", "Relu6"]'

# The rest that have a lowering. Their conditions depend on attributes that a rule cannot read.
otherFlex: >-
  ["Abs", "AddN", "All", "Any", "ArgMax", "Assert", "AvgPool", "BatchMatMulV2", "BatchToSpaceND", "BiasAdd",
  "BitwiseAnd", "BitwiseOr", "BitwiseXor", "BroadcastTo", "Cast", "Ceil", "ConcatV2", "Conv2D", "Conv2DBackpropInput",
  "Conv3D", "Cos", "DepthToSpace", "DepthwiseConv2dNative", "Elu", "Equal", "Exp", "ExpandDims",
  "FakeQuantWithMinMaxArgs", "FakeQuantWithMinMaxVars", "Fill", "Floor", "FloorDiv", "FloorMod", "FusedBatchNorm",
  "FusedBatchNormV3", "Gather", "GatherNd", "GatherV2", "Greater", "GreaterEqual", "Identity", "LeakyRelu",
  "LeftShift", "Less", "LessEqual", "Log", "LogSoftmax", "LogicalAnd", "LogicalNot", "LogicalOr", "MatMul", "Max",
  "MaxPool", "Mean", "Min", "MirrorPad", "Neg", "NotEqual", "OneHot", "Pack", "Pad", "PadV2", "Pow", "Prod", "Rank",
  "RealDiv", "Reshape", "ResizeBilinear", "ResizeNearestNeighbor", "ReverseV2", "RightShift", "Round", "Rsqrt",
  "SelectV2", "Shape", "Sigmoid", "Sign", "Sin", "Slice", "Softmax", "SpaceToBatchND", "SpaceToDepth", "Split",
  "SplitV", "SquaredDifference", "Squeeze", "StopGradient", "StridedSlice", "Sum", "Tanh", "Tile", "Transpose",
  "Unpack", "ZerosLike"]
