// The adapter for LiteRT's compiler plugins, from 2.2 on. It calls nothing but LiteRtCompilerContext's functions.
#ifndef OPRULES_LITERT_H_
#define OPRULES_LITERT_H_

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "oprules_facts.h"
#include "oprules_litert_options.h"

namespace oprules {

// A LiteRtSubgraph as the rules see it. It borrows only the constants' data, so it stays true while LiteRT cuts the
// subgraph up. Nodes are in the subgraph's order, and a tensor keeps its index in the file unless another has it too.
class LiteRtView {
 public:
  LiteRtView(const LiteRtCompilerContext& context, LiteRtSubgraph subgraph) : context_(context) {
    model_.whole = false;
    SubgraphView& view = model_.subgraphs.emplace_back();
    ops_ = All(context.get_num_subgraph_ops, context.get_subgraph_op, subgraph);
    view.inputs = IndicesOf(All(context.get_num_subgraph_inputs, context.get_subgraph_input, subgraph));
    for (const LiteRtOp op : ops_) view.nodes.push_back(ReadNode(op));
    view.outputs = IndicesOf(All(context.get_num_subgraph_outputs, context.get_subgraph_output, subgraph));
  }
  LiteRtView(const LiteRtView&) = delete;
  LiteRtView& operator=(const LiteRtView&) = delete;

  // The first failure of a call into LiteRT. Unless there is none, the view is incomplete.
  LiteRtStatus status() const { return status_; }
  const ModelView& model() const { return model_; }
  const SubgraphView& subgraph() const { return model_.subgraphs.front(); }
  // By node.
  const std::vector<LiteRtOp>& ops() const { return ops_; }

 private:
  bool Ok(LiteRtStatus status) {
    if (status_ == kLiteRtStatusOk) status_ = status;
    return status_ == kLiteRtStatusOk;
  }

  template <typename Owner, typename Item>
  std::vector<Item> All(LiteRtStatus (*count)(Owner, LiteRtParamIndex*),
                        LiteRtStatus (*get)(Owner, LiteRtParamIndex, Item*), Owner owner) {
    LiteRtParamIndex size = 0;
    std::vector<Item> items(Ok(count(owner, &size)) ? size : 0);
    for (size_t i = 0; i < items.size(); ++i) {
      if (!Ok(get(owner, i, &items[i]))) return {};
    }
    return items;
  }

  NodeView ReadNode(LiteRtOp op) {
    NodeView node;
    LiteRtOpCode code{};
    Ok(context_.get_op_code(op, &code));
    node.op = static_cast<Op>(code);
    node.inputs = IndicesOf(All(context_.get_num_op_inputs, context_.get_op_input, op));
    node.outputs = IndicesOf(All(context_.get_num_op_outputs, context_.get_op_output, op));
    ReadOptions(context_, {op, node, texts_});
    return node;
  }

  std::vector<int> IndicesOf(const std::vector<LiteRtTensor>& tensors) {
    std::vector<int> indices;
    for (const LiteRtTensor tensor : tensors) indices.push_back(IndexOf(tensor));
    return indices;
  }

  int IndexOf(LiteRtTensor tensor) {
    if (!tensor) return -1;
    if (const auto known = indices_.find(tensor); known != indices_.end()) return known->second;
    uint32_t in_file = 0;
    Ok(context_.get_tensor_index(tensor, &in_file));
    const size_t index = in_file < used_.size() && used_[in_file] ? used_.size() : in_file;
    std::vector<TensorView>& tensors = model_.subgraphs.front().tensors;
    used_.resize(std::max(used_.size(), index + 1));
    tensors.resize(used_.size());
    used_[index] = true;
    indices_[tensor] = static_cast<int>(index);
    // Reading one tensor may add others.
    TensorView view = ReadTensor(tensor);
    tensors[index] = std::move(view);
    return static_cast<int>(index);
  }

  TensorView ReadTensor(LiteRtTensor tensor) {
    TensorView view;
    const char* name = nullptr;
    if (Ok(context_.get_tensor_name(tensor, &name)) && name) view.name = texts_.emplace_back(name);
    LiteRtRankedTensorType type{};
    Ok(context_.get_ranked_tensor_type(tensor, &type));
    view.type = SchemaType(type.element_type);
    const int32_t* const sizes = type.layout.dimensions;
    view.signature.assign(sizes, sizes + std::min<size_t>(type.layout.rank, LITERT_TENSOR_MAX_RANK));
    // LiteRT keeps only the signature. Converters give a resizable dimension the size 1.
    for (const int size : view.signature) view.shape.push_back(size < 0 ? 1 : size);
    LiteRtWeights weights = nullptr;
    const void* data = nullptr;
    size_t bytes = 0;
    if (Ok(context_.get_tensor_weights(tensor, &weights))) Ok(context_.get_weights_bytes(weights, &data, &bytes));
    view.stored = bytes > 0;
    if (view.stored) view.data = std::string_view(static_cast<const char*>(data), bytes);
    view.sparse = view.stored && IsShortOfElements(view);
    view.has_rank = view.detached = {};
    ReadQuantization(tensor, view);
    return view;
  }

  // LiteRT numbers types as TFLite's runtime does: the first ten in its own order, the rest one ahead of the schema.
  static TensorType SchemaType(LiteRtElementType type) {
    if (type == kLiteRtElementTypeFloat32) return TensorType::kFloat32;
    if (type == kLiteRtElementTypeFloat16) return TensorType::kFloat16;
    return static_cast<TensorType>(type > kLiteRtElementTypeNone && type < kLiteRtElementTypeFloat16 ? type : type - 1);
  }

  void ReadQuantization(LiteRtTensor tensor, TensorView& view) {
    LiteRtQuantizationTypeId kind = kLiteRtQuantizationNone;
    if (!Ok(context_.get_quantization_type_id(tensor, &kind)) || kind == kLiteRtQuantizationNone) return;
    view.quantization = Quantization::kOtherQuantization;
    LiteRtQuantizationPerTensor whole{};
    LiteRtQuantizationPerChannel channels{};
    if (kind == kLiteRtQuantizationPerTensor && Ok(context_.get_per_tensor_quantization(tensor, &whole))) {
      view.quantization = Quantization::kPerTensor;
      view.scales = {whole.scale};
      view.zero_points = {whole.zero_point};
    }
    if (kind == kLiteRtQuantizationPerChannel && Ok(context_.get_per_channel_quantization(tensor, &channels))) {
      view.quantization = Quantization::kPerChannel;
      view.scales.assign(channels.scales, channels.scales + channels.num_channels);
      view.zero_points.assign(channels.zero_points, channels.zero_points + channels.num_channels);
      view.channel_axis = channels.quantized_dimension;
    }
    if (kind == kLiteRtQuantizationBlockWise) ReadBlocks(tensor, view);
  }

  // The getter is found by its place in the table, so that a plugin built on the headers of 2.2 can use it later.
  void ReadBlocks(LiteRtTensor tensor, TensorView& view) {
    LiteRtStatus (*get)(LiteRtTensor, LiteRtQuantizationBlockWise*) = nullptr;
    constexpr size_t kOffset = sizeof(LiteRtAbiHeader) + 136 * sizeof get;
    if (context_.abi_header.struct_size >= kOffset + sizeof get) {
      std::memcpy(&get, reinterpret_cast<const char*>(&context_) + kOffset, sizeof get);
    }
    LiteRtQuantizationBlockWise blocks{};
    view.quantization = Quantization::kPerBlock;
    view.knows_blocks = get && Ok(get(tensor, &blocks));
    view.block_size = blocks.block_size;
    view.block_scales = IndexOf(blocks.scales);
    view.block_zero_points = IndexOf(blocks.zero_points);
  }

  const LiteRtCompilerContext& context_;
  LiteRtStatus status_ = kLiteRtStatusOk;
  ModelView model_;
  std::vector<LiteRtOp> ops_;
  std::unordered_map<LiteRtTensor, int> indices_;
  std::vector<bool> used_;
  std::deque<std::string> texts_;
};

}  // namespace oprules

#endif  // OPRULES_LITERT_H_
