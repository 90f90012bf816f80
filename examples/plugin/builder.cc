// The one part of the plugin that is written by hand. Its byte code is a listing; yours would call your SDK.
#include <string>

#include "acme_plugin.h"

namespace oprules::acme {
namespace {

template <typename T>
std::string Joined(const std::vector<T>& numbers) {
  std::string text;
  for (const T number : numbers) text += (text.empty() ? "" : ",") + std::to_string(number);
  return text;
}

// The data of a tensor of the model is partition.subgraph.tensors[operand.index].data.
std::string Describe(const Operand& operand) {
  if (operand.kind == Operand::Kind::kOmitted) return "none";
  std::string text = operand.kind == Operand::Kind::kTensor ? "t" + std::to_string(operand.index)
                     : operand.kind == Operand::Kind::kTemp ? "tmp" + std::to_string(operand.index)
                                                            : std::to_string(operand.data.size()) + "B";
  text += ":" + std::string(operand.type->name) + "[" + Joined(operand.shape) + "]";
  if (!operand.scales.empty()) text += "/channels@" + std::to_string(operand.axis);
  if (operand.block_size > 0) text += "/blocks@" + std::to_string(operand.axis);
  return text;
}

class Listing : public PluginBuilder {
 public:
  explicit Listing(const Partition& partition)
      : text_("partition " + std::to_string(partition.index) + " nodes " + Joined(partition.nodes) + " in " +
              Joined(partition.inputs) + " out " + Joined(partition.outputs) + "\n") {}

  bool AddOperation(const Operation& operation) override {
    text_ += "  " + std::string(operation.type.name);
    for (const Operand& input : operation.inputs) text_ += " " + Describe(input);
    for (const Operand& parameter : operation.parameters) {
      text_ += " " + std::string(parameter.name) + "=" + Describe(parameter);
    }
    text_ += " ->";
    for (const Operand& output : operation.outputs) text_ += " " + Describe(output);
    text_ += "\n";
    return true;
  }

  // The hook that api.yaml declares.
  bool ChannelsLast(Tensor weights, std::vector<uint8_t>& data) override {
    const std::string_view source = weights.view().data.value;
    const auto elements = static_cast<size_t>(weights.elements().value);
    const auto channels = static_cast<size_t>(weights.dim(0).value);
    const size_t width = weights.view().type == TensorType::kFloat32 ? 4 : 1;
    if (elements == 0 || source.size() < elements * width) return false;
    for (size_t i = 0; i < elements; ++i) {
      const size_t from = i % channels * (elements / channels) + i / channels;
      const std::string_view element = source.substr(from * width, width);
      data.insert(data.end(), element.begin(), element.end());
    }
    return true;
  }

  bool Finish(CompiledPartition& compiled) override {
    compiled.byte_code.assign(text_.begin(), text_.end());
    return true;
  }

 private:
  std::string text_;
};

}  // namespace

std::unique_ptr<PluginBuilder> MakeBuilder(const Target&, const Partition& partition) {
  return std::make_unique<Listing>(partition);
}

}  // namespace oprules::acme
