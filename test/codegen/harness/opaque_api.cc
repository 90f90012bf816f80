// The part of TFLite's opaque API that the adapter calls. LiteRT's Python package exports none of it, so this reads
// the structs that the opaque pointers stand for.
#include "oprules_tflite_classic.h"
#include "oprules_tflite_opaque.h"

#if __has_include("tflite/core/c/operator.h") || __has_include("tensorflow/lite/core/c/operator.h")
#define OPERATOR(name) TfLiteOperator##name
#else
#define OPERATOR(name) TfLiteRegistrationExternal##name
#endif

namespace {

const TfLiteTensor& Real(const TfLiteOpaqueTensor* t) { return *reinterpret_cast<const TfLiteTensor*>(t); }
const TfLiteNode& Real(const TfLiteOpaqueNode* n) { return *reinterpret_cast<const TfLiteNode*>(n); }
const TfLiteRegistration& Real(const OPERATOR()* r) { return *reinterpret_cast<const TfLiteRegistration*>(r); }
TfLiteContext* Real(const TfLiteOpaqueContext* c) {
  return reinterpret_cast<TfLiteContext*>(const_cast<TfLiteOpaqueContext*>(c));
}

template <typename T>
TfLiteStatus Give(const T* data, int size, const T** first, int* count) {
  *first = data;
  *count = size;
  return kTfLiteOk;
}

TfLiteStatus GiveBoundary(const TfLiteOpaqueContext* c, bool inputs, const int** first, int* count) {
  static oprules::ModelView model;
  TF_LITE_ENSURE_STATUS(oprules::ReadContext(Real(c), model));
  const std::vector<int>& side = inputs ? model.subgraphs.front().inputs : model.subgraphs.front().outputs;
  return Give(side.data(), static_cast<int>(side.size()), first, count);
}

}  // namespace

using Tensor = const TfLiteOpaqueTensor*;
using Node = const TfLiteOpaqueNode*;
using Context = const TfLiteOpaqueContext*;

const char* TfLiteOpaqueTensorName(Tensor t) { return Real(t).name; }
TfLiteType TfLiteOpaqueTensorType(Tensor t) { return Real(t).type; }
int32_t TfLiteOpaqueTensorNumDims(Tensor t) { return Real(t).dims ? Real(t).dims->size : -1; }
int32_t TfLiteOpaqueTensorDim(Tensor t, int32_t i) { return Real(t).dims->data[i]; }
int TfLiteOpaqueTensorIsVariable(Tensor t) { return Real(t).is_variable; }
TfLiteAllocationType TfLiteOpaqueTensorGetAllocationType(Tensor t) { return Real(t).allocation_type; }
void* TfLiteOpaqueTensorData(Tensor t) { return Real(t).data.data; }
size_t TfLiteOpaqueTensorByteSize(Tensor t) { return Real(t).bytes; }
TfLiteQuantization TfLiteOpaqueTensorGetQuantization(Tensor t) { return Real(t).quantization; }
TfLiteStatus TfLiteOpaqueTensorGetDimSignature(Tensor t, int32_t i, int32_t* size) {
  const TfLiteIntArray* const signature = Real(t).dims_signature;
  *size = (signature && signature->size > 0 ? signature : Real(t).dims)->data[i];
  return kTfLiteOk;
}

void* TfLiteOpaqueNodeGetBuiltinData(Node n) { return Real(n).builtin_data; }
TfLiteStatus TfLiteOpaqueNodeGetCustomInitialData(Node n, const void** data, int* size) {
  return Give(Real(n).custom_initial_data, Real(n).custom_initial_data_size, data, size);
}
TfLiteStatus TfLiteOpaqueNodeInputs(Node n, const int** first, int* count) {
  return Give<int>(Real(n).inputs->data, Real(n).inputs->size, first, count);
}
TfLiteStatus TfLiteOpaqueNodeOutputs(Node n, const int** first, int* count) {
  return Give<int>(Real(n).outputs->data, Real(n).outputs->size, first, count);
}

TfLiteBuiltinOperator OPERATOR(GetBuiltInCode)(const OPERATOR()* r) {
  return static_cast<TfLiteBuiltinOperator>(Real(r).builtin_code);
}
int OPERATOR(GetVersion)(const OPERATOR()* r) { return Real(r).version; }
const char* OPERATOR(GetCustomName)(const OPERATOR()* r) { return Real(r).custom_name; }

size_t TfLiteOpaqueContextGetNumTensors(Context c) { return Real(c)->tensors_size; }
TfLiteOpaqueTensor* TfLiteOpaqueContextGetOpaqueTensor(Context c, int i) {
  return reinterpret_cast<TfLiteOpaqueTensor*>(&Real(c)->tensors[i]);
}
TfLiteStatus TfLiteOpaqueContextGetExecutionPlan(TfLiteOpaqueContext* c, TfLiteIntArray** plan) {
  return Real(c)->GetExecutionPlan(Real(c), plan);
}
TfLiteStatus TfLiteOpaqueContextGetNodeAndRegistration(TfLiteOpaqueContext* c, int i, TfLiteOpaqueNode** n,
                                                       OPERATOR()** r) {
  return Real(c)->GetNodeAndRegistration(Real(c), i, reinterpret_cast<TfLiteNode**>(n),
                                         reinterpret_cast<TfLiteRegistration**>(r));
}
TfLiteStatus TfLiteOpaqueContextGetInputs(Context c, const int** first, int* count) {
  return GiveBoundary(c, true, first, count);
}
TfLiteStatus TfLiteOpaqueContextGetOutputs(Context c, const int** first, int* count) {
  return GiveBoundary(c, false, first, count);
}
