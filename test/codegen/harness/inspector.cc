// A delegate that claims nothing. It prints what both adapters see, and what a pack would claim.
#include <cstdio>

#include "gpu_rules.h"
#include "oprules_tflite_classic.h"
#include "oprules_tflite_opaque.h"

namespace {

using namespace oprules;

template <typename T>
void PrintNumbers(const std::vector<T>& numbers) {
  std::printf("[");
  for (const T& number : numbers) std::printf("%.17g,", static_cast<double>(number));
  std::printf("],");
}

// Each list ends in a comma, which the reader removes.
void Print(const SubgraphView& subgraph) {
  std::printf("[[");
  for (const TensorView& t : subgraph.tensors) {
    std::printf("[%d,%d,%d,%d,%d,%d,%zu,", static_cast<int>(t.type), t.variable, t.sparse,
                static_cast<int>(t.quantization), t.channel_axis, t.block_size, t.data.value.size());
    PrintNumbers(t.shape);
    PrintNumbers(t.signature.empty() ? t.shape : t.signature);
    PrintNumbers(t.scales);
    PrintNumbers(t.zero_points);
    std::printf("],");
  }
  std::printf("],[");
  for (const NodeView& node : subgraph.nodes) {
    std::printf("[%d,\"%s\",%d,%zu,", static_cast<int>(node.op), std::string(node.custom_name).c_str(), node.version,
                node.custom_options.value.size());
    PrintNumbers(node.inputs);
    PrintNumbers(node.outputs);
    std::printf("{");
    for (const OptionView& option : node.options) {
      std::printf("\"%s\":", std::string(option.name).c_str());
      PrintNumbers(option.text.empty() ? option.numbers : std::vector<double>(option.text.begin(), option.text.end()));
    }
    std::printf("}],");
  }
  std::printf("],");
  PrintNumbers(subgraph.outputs);
  std::printf("],");
}

bool printed = false;

TfLiteStatus Prepare(TfLiteContext* context, TfLiteDelegate*) {
  // The first subgraph comes first.
  if (printed) return kTfLiteOk;
  printed = true;
  ModelView classic;
  ModelView opaque;
  std::vector<int> nodes;
  TF_LITE_ENSURE_STATUS(ReadContext(context, classic));
  TF_LITE_ENSURE_STATUS(ReadContext(reinterpret_cast<TfLiteOpaqueContext*>(context), opaque));
  TF_LITE_ENSURE_STATUS(NodesToReplace(context, gpu::Mapper(classic), nodes));
  Print(classic.subgraphs.front());
  Print(opaque.subgraphs.front());
  PrintNumbers(nodes);
  std::fflush(stdout);
  return kTfLiteOk;
}

}  // namespace

extern "C" TfLiteDelegate* tflite_plugin_create_delegate(const char* const*, const char* const*, size_t, void*) {
  static TfLiteDelegate delegate{};
  delegate.Prepare = Prepare;
  delegate.flags = kTfLiteDelegateFlagsAllowDynamicTensors;
  printed = false;
  return &delegate;
}

extern "C" void tflite_plugin_destroy_delegate(TfLiteDelegate*) {}
