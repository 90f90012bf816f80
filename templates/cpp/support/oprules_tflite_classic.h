// The adapter for delegates that are written against TfLiteContext. It calls nothing but that struct's functions.
#ifndef OPRULES_TFLITE_CLASSIC_H_
#define OPRULES_TFLITE_CLASSIC_H_

#include "oprules_tflite_options.h"
#include "oprules_validator.h"

namespace oprules {

// A TfLiteIntArray that needs no function of the runtime's library.
class IntArray {
 public:
  explicit IntArray(const std::vector<int>& values) : words_(values) {
    words_.insert(words_.begin(), static_cast<int>(values.size()));
  }
  const TfLiteIntArray* get() const { return reinterpret_cast<const TfLiteIntArray*>(words_.data()); }

 private:
  std::vector<int> words_;
};

inline TensorView ViewOf(const TfLiteTensor& tensor) {
  TensorView view;
  view.name = TextOf(tensor.name);
  view.type = SchemaType(tensor.type);
  view.shape = IntsOf(tensor.dims);
  view.signature = IntsOf(tensor.dims_signature);
  view.variable = tensor.is_variable;
  view.sparse = tensor.sparsity != nullptr;
  view.stored = tensor.allocation_type == kTfLiteMmapRo;
  if (view.stored && tensor.data.raw_const) view.data = BytesOf(tensor.data.raw_const, tensor.bytes);
  LeaveUntoldUndecided(view);
  ReadQuantization(tensor.quantization, view);
  return view;
}

inline NodeView ViewOf(const TfLiteNode& node, const TfLiteRegistration& registration) {
  NodeView view;
  view.op = static_cast<Op>(registration.builtin_code);
  view.version = registration.version;
  view.inputs = IntsOf(node.inputs);
  view.outputs = IntsOf(node.outputs);
  view.intermediates = IntsOf(node.intermediates);
  if (view.op == Op::kCustom) {
    view.custom_name = TextOf(registration.custom_name);
    view.custom_options = BytesOf(node.custom_initial_data, static_cast<size_t>(node.custom_initial_data_size));
  }
  ReadOptions(node.builtin_data, view);
  return view;
}

// The context does not list a subgraph's inputs and outputs, but they are those of a partition of all its nodes.
inline TfLiteStatus ReadBoundary(TfLiteContext* context, const std::vector<int>& plan, SubgraphView& subgraph) {
  TfLiteDelegateParams* whole = nullptr;
  int count = 0;
  TF_LITE_ENSURE_STATUS(context->PreviewDelegatePartitioning(context, IntArray(plan).get(), &whole, &count));
  if (count == 0) return kTfLiteOk;
  for (const int index : IntsOf(whole->input_tensors)) {
    if (index < 0) continue;
    const TensorView& tensor = subgraph.tensors[static_cast<size_t>(index)];
    if (!tensor.stored && !tensor.variable) subgraph.inputs.push_back(index);
  }
  subgraph.outputs = IntsOf(whole->output_tensors);
  return kTfLiteOk;
}

// Describes the subgraph that a delegate's Prepare was handed. Nodes and tensors keep their indices.
inline TfLiteStatus ReadContext(TfLiteContext* context, ModelView& model) {
  model = {{SubgraphView()}, {}, {}, false};
  SubgraphView& subgraph = model.subgraphs.front();
  for (size_t i = 0; i < context->tensors_size; ++i) subgraph.tensors.push_back(ViewOf(context->tensors[i]));
  TfLiteIntArray* plan = nullptr;
  TF_LITE_ENSURE_STATUS(context->GetExecutionPlan(context, &plan));
  for (int i = 0, limit = NodeLimit(*plan); i < limit; ++i) {
    TfLiteNode* node = nullptr;
    TfLiteRegistration* registration = nullptr;
    TF_LITE_ENSURE_STATUS(context->GetNodeAndRegistration(context, i, &node, &registration));
    if (static_cast<Op>(registration->builtin_code) == Op::kDelegate) break;
    subgraph.nodes.push_back(ViewOf(*node, *registration));
  }
  return ReadBoundary(context, IntsOf(plan), subgraph);
}

// The nodes to pass to ReplaceNodeSubsetsWithDelegateKernels: the candidates, within the pack's partition limits.
inline TfLiteStatus NodesToReplace(TfLiteContext* context, const Validator& validator, std::vector<int>& nodes) {
  TfLiteIntArray* plan = nullptr;
  TF_LITE_ENSURE_STATUS(context->GetExecutionPlan(context, &plan));
  const std::vector<bool> candidates = validator.Candidates();
  nodes.clear();
  for (const int node : IntsOf(plan)) {
    const auto index = static_cast<size_t>(node);
    if (index < candidates.size() && candidates[index]) nodes.push_back(node);
  }
  TfLiteDelegateParams* previews = nullptr;
  int count = 0;
  TF_LITE_ENSURE_STATUS(context->PreviewDelegatePartitioning(context, IntArray(nodes).get(), &previews, &count));
  std::vector<std::vector<int>> partitions;
  for (int i = 0; i < count; ++i) partitions.push_back(IntsOf(previews[i].nodes_to_replace));
  nodes = validator.KeepPartitions(partitions);
  return kTfLiteOk;
}

}  // namespace oprules

#endif  // OPRULES_TFLITE_CLASSIC_H_
