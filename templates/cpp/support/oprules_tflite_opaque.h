// The adapter for delegates that are written against TfLiteOpaqueContext.
#ifndef OPRULES_TFLITE_OPAQUE_H_
#define OPRULES_TFLITE_OPAQUE_H_

#if __has_include("tflite/c/c_api_opaque.h")
#include "tflite/c/c_api_opaque.h"
#else
#include "tensorflow/lite/c/c_api_opaque.h"
#endif

#include "oprules_facts.h"
#include "oprules_tflite_options.h"

// TensorFlow 2.17 renamed TfLiteRegistrationExternal and its functions.
#if __has_include("tflite/core/c/operator.h") || __has_include("tensorflow/lite/core/c/operator.h")
#define OPRULES_OPERATOR(name) TfLiteOperator##name
#else
#define OPRULES_OPERATOR(name) TfLiteRegistrationExternal##name
#endif

namespace oprules {

inline TensorView ViewOf(const TfLiteOpaqueTensor* tensor) {
  TensorView view;
  view.name = TextOf(TfLiteOpaqueTensorName(tensor));
  view.type = SchemaType(TfLiteOpaqueTensorType(tensor));
  for (int32_t i = 0; i < TfLiteOpaqueTensorNumDims(tensor); ++i) {
    int32_t size = TfLiteOpaqueTensorDim(tensor, i);
    view.shape.push_back(size);
    TfLiteOpaqueTensorGetDimSignature(tensor, i, &size);
    view.signature.push_back(size);
  }
  view.variable = TfLiteOpaqueTensorIsVariable(tensor) != 0;
  view.stored = TfLiteOpaqueTensorGetAllocationType(tensor) == kTfLiteMmapRo;
  if (view.stored && TfLiteOpaqueTensorData(tensor)) {
    view.data = BytesOf(TfLiteOpaqueTensorData(tensor), TfLiteOpaqueTensorByteSize(tensor));
  }
  // This API hides sparsity. It shows in a constant that has fewer elements than its shape, or that DENSIFY reads.
  view.sparse = IsShortOfElements(view);
  LeaveUntoldUndecided(view);
  ReadQuantization(TfLiteOpaqueTensorGetQuantization(tensor), view);
  return view;
}

// Takes the result of one of the API's functions that give a list of tensors.
template <typename Getter, typename Owner>
TfLiteStatus ReadIndices(Getter get, Owner owner, std::vector<int>& indices) {
  const int* first = nullptr;
  int count = 0;
  TF_LITE_ENSURE_STATUS(get(owner, &first, &count));
  indices.assign(first, first + count);
  return kTfLiteOk;
}

inline TfLiteStatus ReadNode(TfLiteOpaqueContext* context, int index, NodeView& view) {
  TfLiteOpaqueNode* node = nullptr;
  OPRULES_OPERATOR()* registration = nullptr;
  TF_LITE_ENSURE_STATUS(TfLiteOpaqueContextGetNodeAndRegistration(context, index, &node, &registration));
  view.op = static_cast<Op>(OPRULES_OPERATOR(GetBuiltInCode)(registration));
  view.version = OPRULES_OPERATOR(GetVersion)(registration);
  view.knows_intermediates = false;
  if (view.op == Op::kCustom) {
    const void* data = nullptr;
    int size = 0;
    TF_LITE_ENSURE_STATUS(TfLiteOpaqueNodeGetCustomInitialData(node, &data, &size));
    view.custom_name = TextOf(OPRULES_OPERATOR(GetCustomName)(registration));
    view.custom_options = BytesOf(data, static_cast<size_t>(size));
  }
  ReadOptions(TfLiteOpaqueNodeGetBuiltinData(node), view);
  TF_LITE_ENSURE_STATUS(ReadIndices(TfLiteOpaqueNodeInputs, node, view.inputs));
  return ReadIndices(TfLiteOpaqueNodeOutputs, node, view.outputs);
}

// Describes the subgraph that a delegate's Prepare was handed. Nodes and tensors keep their indices.
inline TfLiteStatus ReadContext(TfLiteOpaqueContext* context, ModelView& model) {
  model = {{SubgraphView()}, {}, {}, false};
  SubgraphView& subgraph = model.subgraphs.front();
  for (size_t i = 0; i < TfLiteOpaqueContextGetNumTensors(context); ++i) {
    subgraph.tensors.push_back(ViewOf(TfLiteOpaqueContextGetOpaqueTensor(context, static_cast<int>(i))));
  }
  TfLiteIntArray* plan = nullptr;
  TF_LITE_ENSURE_STATUS(TfLiteOpaqueContextGetExecutionPlan(context, &plan));
  for (int i = 0, limit = NodeLimit(*plan); i < limit; ++i) {
    NodeView node;
    TF_LITE_ENSURE_STATUS(ReadNode(context, i, node));
    if (node.op == Op::kDelegate) break;
    if (node.op == Op::kDensify && !node.inputs.empty() && node.inputs.front() >= 0) {
      subgraph.tensors[static_cast<size_t>(node.inputs.front())].sparse = true;
    }
    subgraph.nodes.push_back(node);
  }
  TF_LITE_ENSURE_STATUS(ReadIndices(TfLiteOpaqueContextGetInputs, context, subgraph.inputs));
  return ReadIndices(TfLiteOpaqueContextGetOutputs, context, subgraph.outputs);
}

}  // namespace oprules

#undef OPRULES_OPERATOR

#endif  // OPRULES_TFLITE_OPAQUE_H_
