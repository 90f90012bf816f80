#include "harness.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace oprules::harness {
namespace {

// The input is a sequence of doubles. A text is its length, and then its bytes.
class Reader {
 public:
  explicit Reader(const char* path) : file_(std::fopen(path, "rb")) {}
  ~Reader() { std::fclose(file_); }

  double Real() {
    double number = 0;
    Read(&number, sizeof number);
    return number;
  }
  int Whole() { return static_cast<int>(Real()); }

  // Each text has an allocation of its own, so that the sanitizer sees a read past its end.
  std::string_view Text() {
    const auto size = static_cast<size_t>(Real());
    Read(texts_.emplace_back(new char[size]).get(), size);
    return {texts_.back().get(), size};
  }
  Bytes Data() { return Whole() ? Bytes(Text()) : Bytes(); }

  template <typename T>
  void Numbers(std::vector<T>& numbers) {
    Each(numbers, [&](T& number) { number = static_cast<T>(Real()); });
  }
  void Texts(std::vector<std::string_view>& texts) {
    Each(texts, [&](std::string_view& text) { text = Text(); });
  }
  template <typename T>
  void Each(std::vector<T>& items, Same<Callback<void, T&>> read) {
    items.resize(static_cast<size_t>(Real()));
    for (T& item : items) read(item);
  }

 private:
  void Read(void* into, size_t size) {
    if (std::fread(into, 1, size, file_) != size) std::abort();
  }

  std::FILE* const file_;
  std::vector<std::unique_ptr<char[]>> texts_;
};

void ReadTensor(Reader& in, TensorView& tensor) {
  tensor.name = in.Text();
  tensor.type = static_cast<TensorType>(in.Whole());
  in.Numbers(tensor.shape);
  in.Numbers(tensor.signature);
  tensor.has_rank = in.Whole() != 0;
  tensor.variable = in.Whole();
  tensor.sparse = in.Whole();
  tensor.quantization = static_cast<Quantization>(in.Whole());
  in.Numbers(tensor.scales);
  in.Numbers(tensor.zero_points);
  tensor.channel_axis = in.Whole();
  tensor.block_size = in.Whole();
  tensor.stored = in.Whole();
  tensor.data = in.Data();
  tensor.detached = in.Whole() != 0;
  tensor.block_scales = in.Whole();
  tensor.block_zero_points = in.Whole();
}

void ReadNode(Reader& in, NodeView& node) {
  node.op = static_cast<Op>(in.Whole());
  node.custom_name = in.Text();
  node.version = in.Whole();
  in.Numbers(node.inputs);
  in.Numbers(node.outputs);
  in.Numbers(node.intermediates);
  node.has_options = in.Whole();
  in.Each(node.options, [&](OptionView& option) {
    option.name = in.Text();
    in.Numbers(option.numbers);
    option.text = in.Text();
  });
  node.custom_options = in.Data();
}

void ReadModel(Reader& in, ModelView& model) {
  in.Each(model.subgraphs, [&](SubgraphView& subgraph) {
    subgraph.name = in.Text();
    in.Each(subgraph.tensors, [&](TensorView& tensor) { ReadTensor(in, tensor); });
    in.Each(subgraph.nodes, [&](NodeView& node) { ReadNode(in, node); });
    in.Numbers(subgraph.inputs);
    in.Numbers(subgraph.outputs);
  });
  in.Each(model.signatures, [&](SignatureView& signature) {
    signature.key = in.Text();
    signature.subgraph = in.Whole();
    in.Texts(signature.input_names);
    in.Texts(signature.output_names);
    in.Numbers(signature.inputs);
    in.Numbers(signature.outputs);
  });
  in.Texts(model.metadata);
}

std::string Array(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ",") + item;
  return "[" + text + "]";
}

template <typename T>
std::string Array(const std::vector<T>& items, Same<Callback<std::string, const T&>> show) {
  std::vector<std::string> shown;
  for (const T& item : items) shown.push_back(show(item));
  return Array(shown);
}

template <typename T>
std::string Numbers(const std::vector<T>& numbers) {
  return Array(numbers, [](const T& number) { return Json(static_cast<double>(number)); });
}

template <typename T>
std::string Number(T value) {
  return std::to_string(static_cast<int64_t>(value));
}

std::string Describe(const Operand& operand) {
  const bool is_hook = operand.kind == Operand::Kind::kHook;
  return Array({Number(operand.kind), Json(operand.type ? operand.type->name : ""), Numbers(operand.shape),
                Json(static_cast<double>(operand.scale)), Number(operand.zero_point), Number(operand.index),
                Number(operand.state), Numbers(operand.values),
                is_hook ? std::string(operand.data.begin(), operand.data.end()) : Numbers(operand.data),
                is_hook || operand.has_text ? Json(operand.text) : "null", Json(operand.extension.name),
                Number(operand.extension.id),
                Array({Numbers(operand.scales), Numbers(operand.zero_points), Number(operand.axis),
                       Number(operand.block_size), Number(operand.block_scales), Number(operand.block_zero_points),
                       Numbers(operand.block_perm)}),
                Json(operand.name)});
}

std::string Describe(const std::vector<Violation>& violations) {
  return Array(violations, [](const Violation& each) {
    return Array({Json(each.rule), Json(each.message), Number(each.undecided), Number(each.effect)});
  });
}

std::vector<std::string> recorded;

}  // namespace

std::string Json(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    char escape[8];
    const bool is_special = (c >= 0 && c < ' ') || c == '"' || c == '\\';
    if (is_special) quoted.append(escape, static_cast<size_t>(std::snprintf(escape, sizeof escape, "\\u%04x", c)));
    if (!is_special) quoted += c;
  }
  return quoted + '"';
}

std::string Json(double number) {
  if (!std::isfinite(number)) return std::isnan(number) ? "\"NaN\"" : number < 0 ? "\"-Infinity\"" : "\"Infinity\"";
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.17g", number);
  return digits;
}

bool GiveArguments(std::initializer_list<std::string> arguments, std::vector<uint8_t>& data) {
  const std::string text = Array(arguments);
  data.assign(text.begin(), text.end());
  return true;
}

bool Record(const Operation& operation) {
  const auto describe = [](const Operand& operand) { return Describe(operand); };
  recorded.push_back(Array({Json(operation.type.name), Number(operation.type.code), Json(operation.extension.name),
                            Array(operation.inputs, describe), Array(operation.outputs, describe),
                            Array(operation.parameters, describe)}));
  return true;
}

void PrintOutcome(const ModelView& model, const Validator& validator, Callback<MapStatus, int, int> map,
                  const Entry* entry) {
  std::vector<std::string> nodes;
  std::vector<std::string> candidates;
  for (int subgraph = 0; subgraph < static_cast<int>(model.subgraphs.size()); ++subgraph) {
    int node = 0;
    for (const bool is_candidate : validator.Candidates(subgraph)) {
      const Judgement& judgement = validator.Validate(node, subgraph);
      recorded.clear();
      const MapStatus status = map(node++, subgraph);
      nodes.push_back(Array({Number(judgement.verdict), Describe(judgement.violations), Describe(judgement.hazards),
                             Number(judgement.fold), Number(judgement.kernel),
                             status.ok() ? Array(recorded) : Json(status.error), Json(judgement.fusion)}));
      candidates.push_back(Number(is_candidate));
    }
  }
  const auto names = [](const std::vector<std::string>& list) {
    return Array(list, [](const std::string& name) { return Json(name); });
  };
  const Judgement& whole = validator.ValidateModel();
  std::puts(Array({Describe(whole.violations), Describe(whole.hazards), Array(nodes),
                   entry ? Array({Json(entry->function), names(entry->arguments), names(entry->results)}) : "null",
                   Array(candidates)})
                .c_str());
}

}  // namespace oprules::harness

int main(int, char** argv) {
  using namespace oprules;
  harness::Reader in(argv[1]);
  std::vector<harness::Settings> targets;
  in.Each(targets, [&](harness::Settings& settings) {
    in.Each(settings, [&](std::pair<std::string, std::string>& setting) {
      setting.first = in.Text();
      setting.second = in.Text();
    });
  });
  std::vector<ModelView> models;
  in.Each(models, [&](ModelView& model) { harness::ReadModel(in, model); });
  for (const harness::Settings& settings : targets) {
    for (const ModelView& model : models) harness::Run(model, settings);
  }
}
