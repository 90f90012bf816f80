// Reads TFLite's `builtin_data` structs as the schema's option fields. Both adapters use it.
#ifndef OPRULES_TFLITE_OPTIONS_H_
#define OPRULES_TFLITE_OPTIONS_H_

#include "oprules_tflite.h"

namespace oprules {

class OptionReader {
 public:
  explicit OptionReader(NodeView& node) : node_(node) {}

  template <typename T>
  void Number(const char* name, T value) {
    node_.options.push_back({name, {static_cast<double>(value)}, {}});
  }
  template <typename T, typename Count>
  void Numbers(const char* name, const T* values, Count count) {
    node_.options.push_back({name, {}, {}});
    for (Count i = 0; i < count; ++i) node_.options.back().numbers.push_back(static_cast<double>(values[i]));
  }
  void Text(const char* name, std::string_view text) { node_.options.push_back({name, {}, text}); }
  void Type(const char* name, TfLiteType type) { Number(name, static_cast<int>(SchemaType(type))); }
  // The runtime puts an "unknown" member first in these enums, where the schema has none.
  void Shifted(const char* name, int member) { Number(name, member - 1); }

  template <typename Params>
  void Activation(const Params& p) {
    Number("fused_activation_function", p.activation);
  }
  template <typename Params>
  void Window(const Params& p) {
    Shifted("padding", p.padding);
    Number("stride_w", p.stride_width);
    Number("stride_h", p.stride_height);
    Activation(p);
  }
  template <typename Params>
  void DilatedWindow(const Params& p) {
    Window(p);
    Number("dilation_w_factor", p.dilation_width_factor);
    Number("dilation_h_factor", p.dilation_height_factor);
  }
  template <typename Params>
  void Recurrent(const Params& p) {
    Activation(p);
    Number("asymmetric_quantize_inputs", p.asymmetric_quantize_inputs);
  }
  template <typename Params>
  void Lstm(const Params& p) {
    Recurrent(p);
    Number("cell_clip", p.cell_clip);
    Number("proj_clip", p.proj_clip);
  }
  // Headers before TensorFlow 2.15 lack the field, which leaves it undecided.
  template <typename Params>
  auto BiasType(const Params* p) -> decltype(void(p->quantized_bias_type)) {
    Type("quantized_bias_type", p->quantized_bias_type == kTfLiteNoType ? kTfLiteFloat32 : p->quantized_bias_type);
  }
  void BiasType(const void*) {}

 private:
  NodeView& node_;
};

#define OPRULES_READ(Params, ...)                           \
  {                                                         \
    const auto& p = *static_cast<const Params*>(data);      \
    __VA_ARGS__;                                            \
    return;                                                 \
  }
// A number that the struct and the schema name alike.
#define OPRULES_SAME(field) read.Number(#field, p.field)
#define OPRULES_LIST(field) read.Numbers(#field, p.field, p.num_##field)

inline void ReadOptions(const void* data, NodeView& node) {
  node.has_options = data != nullptr && node.op != Op::kCustom;
  if (!node.has_options) return;
  OptionReader read(node);
  // clang-format off
  switch (node.op) {
    case Op::kConv2d:
      OPRULES_READ(TfLiteConvParams, read.DilatedWindow(p), read.BiasType(&p))
    case Op::kDepthwiseConv2d:
      OPRULES_READ(TfLiteDepthwiseConvParams, read.DilatedWindow(p), OPRULES_SAME(depth_multiplier))
    case Op::kTransposeConv:
      OPRULES_READ(TfLiteTransposeConvParams, read.Window(p), read.BiasType(&p))
    case Op::kConv3d: case Op::kConv3dTranspose:
      OPRULES_READ(TfLiteConv3DParams, read.DilatedWindow(p), read.Number("stride_d", p.stride_depth),
                   read.Number("dilation_d_factor", p.dilation_depth_factor))
    case Op::kAveragePool2d: case Op::kL2Pool2d: case Op::kMaxPool2d:
      OPRULES_READ(TfLitePoolParams, read.Window(p), OPRULES_SAME(filter_width), OPRULES_SAME(filter_height))
    case Op::kFullyConnected:
      OPRULES_READ(TfLiteFullyConnectedParams, read.Recurrent(p), OPRULES_SAME(weights_format),
                   OPRULES_SAME(keep_num_dims), read.BiasType(&p))
    case Op::kBatchMatmul:
      OPRULES_READ(TfLiteBatchMatMulParams, OPRULES_SAME(adj_x), OPRULES_SAME(adj_y),
                   OPRULES_SAME(asymmetric_quantize_inputs))

    case Op::kSvdf: OPRULES_READ(TfLiteSVDFParams, read.Recurrent(p), OPRULES_SAME(rank))
    case Op::kRnn: OPRULES_READ(TfLiteRNNParams, read.Recurrent(p))
    case Op::kUnidirectionalSequenceRnn:
      OPRULES_READ(TfLiteSequenceRNNParams, read.Recurrent(p), OPRULES_SAME(time_major))
    case Op::kBidirectionalSequenceRnn:
      OPRULES_READ(TfLiteBidirectionalSequenceRNNParams, read.Recurrent(p), OPRULES_SAME(time_major),
                   OPRULES_SAME(merge_outputs))
    case Op::kLstm: OPRULES_READ(TfLiteLSTMParams, read.Lstm(p), OPRULES_SAME(kernel_type))
    case Op::kUnidirectionalSequenceLstm:
      OPRULES_READ(TfLiteUnidirectionalSequenceLSTMParams, read.Lstm(p), OPRULES_SAME(time_major),
                   OPRULES_SAME(diagonal_recurrent_tensors))
    case Op::kBidirectionalSequenceLstm:
      OPRULES_READ(TfLiteBidirectionalSequenceLSTMParams, read.Lstm(p), OPRULES_SAME(time_major),
                   OPRULES_SAME(merge_outputs))

    case Op::kAdd: OPRULES_READ(TfLiteAddParams, read.Activation(p), OPRULES_SAME(pot_scale_int16))
    case Op::kSub: OPRULES_READ(TfLiteSubParams, read.Activation(p), OPRULES_SAME(pot_scale_int16))
    case Op::kMul: OPRULES_READ(TfLiteMulParams, read.Activation(p))
    case Op::kDiv: OPRULES_READ(TfLiteDivParams, read.Activation(p))
    case Op::kL2Normalization: OPRULES_READ(TfLiteL2NormParams, read.Activation(p))
    case Op::kSoftmax: OPRULES_READ(TfLiteSoftmaxParams, OPRULES_SAME(beta))
    case Op::kLeakyRelu: OPRULES_READ(TfLiteLeakyReluParams, OPRULES_SAME(alpha))
    case Op::kGelu: OPRULES_READ(TfLiteGeluParams, OPRULES_SAME(approximate))
    case Op::kLocalResponseNormalization:
      OPRULES_READ(TfLiteLocalResponseNormParams, OPRULES_SAME(radius), OPRULES_SAME(bias), OPRULES_SAME(alpha),
                   OPRULES_SAME(beta))
    case Op::kFakeQuant:
      OPRULES_READ(TfLiteFakeQuantParams, OPRULES_SAME(min), OPRULES_SAME(max), OPRULES_SAME(num_bits),
                   OPRULES_SAME(narrow_range))
    case Op::kCast:
      OPRULES_READ(TfLiteCastParams, read.Type("in_data_type", p.in_data_type),
                   read.Type("out_data_type", p.out_data_type))

    case Op::kMean: case Op::kSum: case Op::kReduceProd: case Op::kReduceMax: case Op::kReduceMin:
    case Op::kReduceAny: case Op::kReduceAll:
      OPRULES_READ(TfLiteReducerParams, OPRULES_SAME(keep_dims))
    case Op::kArgMax: OPRULES_READ(TfLiteArgMaxParams, read.Type("output_type", p.output_type))
    case Op::kArgMin: OPRULES_READ(TfLiteArgMinParams, read.Type("output_type", p.output_type))
    case Op::kCumsum: OPRULES_READ(TfLiteCumsumParams, OPRULES_SAME(exclusive), OPRULES_SAME(reverse))
    case Op::kUnique: OPRULES_READ(TfLiteUniqueParams, read.Type("idx_out_type", p.index_out_type))
    case Op::kShape: OPRULES_READ(TfLiteShapeParams, read.Type("out_type", p.out_type))

    case Op::kConcatenation: OPRULES_READ(TfLiteConcatenationParams, read.Activation(p), OPRULES_SAME(axis))
    case Op::kReshape: OPRULES_READ(TfLiteReshapeParams, read.Numbers("new_shape", p.shape, p.num_dimensions))
    case Op::kSqueeze: OPRULES_READ(TfLiteSqueezeParams, OPRULES_LIST(squeeze_dims))
    case Op::kSpaceToDepth: OPRULES_READ(TfLiteSpaceToDepthParams, OPRULES_SAME(block_size))
    case Op::kDepthToSpace: OPRULES_READ(TfLiteDepthToSpaceParams, OPRULES_SAME(block_size))
    case Op::kGather: OPRULES_READ(TfLiteGatherParams, OPRULES_SAME(axis), OPRULES_SAME(batch_dims))
    case Op::kSplit: OPRULES_READ(TfLiteSplitParams, OPRULES_SAME(num_splits))
    case Op::kSplitV: OPRULES_READ(TfLiteSplitVParams, OPRULES_SAME(num_splits))
    case Op::kPack: OPRULES_READ(TfLitePackParams, OPRULES_SAME(values_count), OPRULES_SAME(axis))
    case Op::kUnpack: OPRULES_READ(TfLiteUnpackParams, OPRULES_SAME(num), OPRULES_SAME(axis))
    case Op::kOneHot: OPRULES_READ(TfLiteOneHotParams, OPRULES_SAME(axis))
    case Op::kMirrorPad: OPRULES_READ(TfLiteMirrorPaddingParams, read.Shifted("mode", p.mode))
    case Op::kSparseToDense: OPRULES_READ(TfLiteSparseToDenseParams, OPRULES_SAME(validate_indices))
    case Op::kReverseSequence:
      OPRULES_READ(TfLiteReverseSequenceParams, OPRULES_SAME(seq_dim), OPRULES_SAME(batch_dim))
    case Op::kStridedSlice:
      OPRULES_READ(TfLiteStridedSliceParams, OPRULES_SAME(begin_mask), OPRULES_SAME(end_mask),
                   OPRULES_SAME(ellipsis_mask), OPRULES_SAME(new_axis_mask), OPRULES_SAME(shrink_axis_mask),
                   OPRULES_SAME(offset))
    case Op::kResizeBilinear:
      OPRULES_READ(TfLiteResizeBilinearParams, OPRULES_SAME(align_corners), OPRULES_SAME(half_pixel_centers))
    case Op::kResizeNearestNeighbor:
      OPRULES_READ(TfLiteResizeNearestNeighborParams, OPRULES_SAME(align_corners), OPRULES_SAME(half_pixel_centers))

    case Op::kLshProjection: OPRULES_READ(TfLiteLSHProjectionParams, OPRULES_SAME(type))
    case Op::kEmbeddingLookupSparse: OPRULES_READ(TfLiteEmbeddingLookupSparseParams, OPRULES_SAME(combiner))
    case Op::kSkipGram:
      OPRULES_READ(TfLiteSkipGramParams, OPRULES_SAME(ngram_size), OPRULES_SAME(max_skip_size),
                   OPRULES_SAME(include_all_ngrams))
    case Op::kBucketize: OPRULES_READ(TfLiteBucketizeParams, OPRULES_LIST(boundaries))
    case Op::kRandomStandardNormal: case Op::kRandomUniform: case Op::kMultinomial:
      OPRULES_READ(TfLiteRandomParams, OPRULES_SAME(seed), OPRULES_SAME(seed2))

    case Op::kIf: OPRULES_READ(TfLiteIfParams, OPRULES_SAME(then_subgraph_index), OPRULES_SAME(else_subgraph_index))
    case Op::kWhile:
      OPRULES_READ(TfLiteWhileParams, OPRULES_SAME(cond_subgraph_index), OPRULES_SAME(body_subgraph_index))
    case Op::kCallOnce: OPRULES_READ(TfLiteCallOnceParams, OPRULES_SAME(init_subgraph_index))
    case Op::kVarHandle:
      OPRULES_READ(TfLiteVarHandleParams, read.Text("container", TextOf(p.container)),
                   read.Text("shared_name", TextOf(p.shared_name)))
    case Op::kHashtable:
      OPRULES_READ(TfLiteHashtableParams, OPRULES_SAME(table_id), read.Type("key_dtype", p.key_dtype),
                   read.Type("value_dtype", p.value_dtype))

// Headers that define this have all of the structs below. With older ones, these ops' options are undecided.
#ifdef TFLITE_STABLEHLO_CASE_PARAMS_MAX_BRANCHES_COUNT
    case Op::kStablehloComposite:
      OPRULES_READ(TfLiteStablehloCompositeParams, read.Text("name", TextOf(p.name)), OPRULES_SAME(version),
                   read.Number("decomposition_subgraph_index", p.subgraph_index),
                   read.Text("composite_attributes", BytesOf(p.attributes, p.attributes_size)))
    case Op::kStablehloCase:
      OPRULES_READ(TfLiteStablehloCaseParams,
                   read.Numbers("branch_subgraph_indices", p.branch_subgraph_indices, p.num_branches))
    case Op::kStablehloGather:
      OPRULES_READ(TfLiteStablehloGatherParams, OPRULES_LIST(offset_dims), OPRULES_LIST(collapsed_slice_dims),
                   OPRULES_LIST(start_index_map), OPRULES_SAME(index_vector_dim), OPRULES_LIST(slice_sizes),
                   OPRULES_SAME(indices_are_sorted))
    case Op::kStablehloScatter:
      OPRULES_READ(TfLiteStablehloScatterParams, OPRULES_SAME(indices_are_sorted), OPRULES_LIST(update_window_dims),
                   OPRULES_LIST(inserted_window_dims), OPRULES_LIST(scatter_dims_to_operand_dims),
                   OPRULES_SAME(index_vector_dim), OPRULES_SAME(unique_indices),
                   OPRULES_SAME(update_computation_subgraph_index))
    case Op::kStablehloRngBitGenerator:
      OPRULES_READ(TfLiteStablehloRngBitGeneratorParams, read.Shifted("algorithm", p.algorithm))
    case Op::kReduceWindow: OPRULES_READ(TfLiteReduceWindowParams, OPRULES_SAME(reduce_function))
#endif
    default:
      return;
  }
  // clang-format on
}

#undef OPRULES_LIST
#undef OPRULES_SAME
#undef OPRULES_READ

}  // namespace oprules

#endif  // OPRULES_TFLITE_OPTIONS_H_
