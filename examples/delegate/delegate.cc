// An external delegate with no switch over ops: the generated code decides what to claim and what each node becomes.
#include <memory>

#include "device.h"
#include "oprules_tflite_classic.h"

namespace acme {
namespace {

struct Delegate {
  TfLiteDelegate base{};
  rules::Target target;
  // Set while Prepare runs, which is when the runtime makes the kernels.
  const rules::Mapper* mapper = nullptr;
};

// One partition.
struct Kernel {
  Device device;
  std::string error;
};

void* InitKernel(TfLiteContext*, const char* buffer, size_t) {
  const auto& partition = *reinterpret_cast<const TfLiteDelegateParams*>(buffer);
  const auto& delegate = *static_cast<const Delegate*>(partition.delegate->data_);
  auto* const kernel = new Kernel{Device(delegate.target), {}};
  for (const int node : oprules::IntsOf(partition.nodes_to_replace)) {
    if (kernel->error.empty()) kernel->error = delegate.mapper->Map(node, kernel->device).error;
  }
  return kernel;
}

TfLiteStatus PrepareKernel(TfLiteContext* context, TfLiteNode* node) {
  const std::string& error = static_cast<const Kernel*>(node->user_data)->error;
  if (error.empty()) return kTfLiteOk;
  context->ReportError(context, "Acme could not map a node. %s", error.c_str());
  return kTfLiteError;
}

TfLiteStatus InvokeKernel(TfLiteContext* context, TfLiteNode* node) {
  Device& device = static_cast<Kernel*>(node->user_data)->device;
  for (const int index : oprules::IntsOf(node->inputs)) {
    const TfLiteTensor& input = context->tensors[index];
    device.Tensor(index).assign(input.data.f, input.data.f + input.bytes / sizeof(float));
  }
  TF_LITE_ENSURE(context, device.Run());
  for (const int index : oprules::IntsOf(node->outputs)) {
    const std::vector<float>& result = device.Tensor(index);
    TF_LITE_ENSURE(context, result.size() * sizeof(float) == context->tensors[index].bytes);
    std::copy(result.begin(), result.end(), context->tensors[index].data.f);
  }
  return kTfLiteOk;
}

TfLiteStatus PrepareDelegate(TfLiteContext* context, TfLiteDelegate* base) {
  auto& delegate = *static_cast<Delegate*>(base->data_);
  oprules::ModelView model;
  TF_LITE_ENSURE_STATUS(oprules::ReadContext(context, model));
  const rules::Mapper mapper(model, delegate.target);
  std::vector<int> nodes;
  TF_LITE_ENSURE_STATUS(oprules::NodesToReplace(context, mapper, nodes));

  TfLiteRegistration kernel{};
  kernel.builtin_code = static_cast<int>(oprules::Op::kDelegate);
  kernel.custom_name = "AcmeDelegate";
  kernel.init = InitKernel;
  kernel.free = [](TfLiteContext*, void* data) { delete static_cast<Kernel*>(data); };
  kernel.prepare = PrepareKernel;
  kernel.invoke = InvokeKernel;
  delegate.mapper = &mapper;
  const oprules::IntArray claimed(nodes);
  const TfLiteStatus status = context->ReplaceNodeSubsetsWithDelegateKernels(context, kernel, claimed.get(), base);
  delegate.mapper = nullptr;
  return status;
}

}  // namespace
}  // namespace acme

// The options are the pack's parameters.
extern "C" TfLiteDelegate* tflite_plugin_create_delegate(const char* const* keys, const char* const* values,
                                                         size_t count, void (*report_error)(const char*)) {
  auto delegate = std::make_unique<acme::Delegate>();
  for (size_t i = 0; i < count; ++i) {
    if (delegate->target.Set(keys[i], values[i])) continue;
    if (report_error) report_error((std::string("Acme cannot set ") + keys[i] + " to " + values[i]).c_str());
    return nullptr;
  }
  delegate->base.data_ = delegate.get();
  delegate->base.Prepare = acme::PrepareDelegate;
  // Otherwise the runtime would first prepare the graph, and stop at a custom op that it has no kernel for.
  delegate->base.flags = kTfLiteDelegateFlagsAllowDynamicTensors;
  return &delegate.release()->base;
}

extern "C" void tflite_plugin_destroy_delegate(TfLiteDelegate* delegate) {
  if (delegate) delete static_cast<acme::Delegate*>(delegate->data_);
}
