// What the rules see of a model: plain data, which an adapter fills in. Text and bytes are borrowed.
#ifndef OPRULES_VIEW_H_
#define OPRULES_VIEW_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "oprules_value.h"

namespace oprules {

struct TensorView {
  std::string_view name;
  TensorType type = TensorType::kFloat32;
  std::vector<int> shape;
  // The shape with -1 for each resizable dimension. Empty if it is the same as `shape`.
  std::vector<int> signature;
  Bool has_rank = true;
  bool variable = false;
  bool sparse = false;

  Quantization quantization = Quantization::kUnquantized;
  std::vector<float> scales;
  std::vector<int64_t> zero_points;
  int channel_axis = 0;
  int block_size = 0;

  // Whether the model holds the tensor's data, and that data if it is at hand.
  bool stored = false;
  Bytes data;
  // Whether that data lies outside the FlatBuffer.
  Bool detached = false;
  // The tensors that hold the scales and the zero points of a blockwise one, or -1.
  int block_scales = -1;
  int block_zero_points = -1;
  // False if the runtime tells only that the tensor is blockwise.
  bool knows_blocks = true;
};

// A field of an op's options, named as in the TFLite schema. A field that is left out is undecided.
struct OptionView {
  std::string_view name;
  // One element for a scalar. A bool is 0 or 1, and an enum is its code in the schema.
  std::vector<double> numbers;
  // A string or bytes.
  std::string_view text;
};

struct NodeView {
  Op op = Op::kCustom;
  std::string_view custom_name;
  int version = 1;
  // Indices into the subgraph's tensors, with -1 for an omitted operand.
  std::vector<int> inputs;
  std::vector<int> outputs;
  std::vector<int> intermediates;
  // False if the runtime does not tell.
  bool knows_intermediates = true;
  bool has_options = false;
  std::vector<OptionView> options;
  Bytes custom_options = std::string_view();
};

struct SubgraphView {
  std::string_view name;
  std::vector<TensorView> tensors;
  std::vector<NodeView> nodes;
  std::vector<int> inputs;
  std::vector<int> outputs;
};

struct SignatureView {
  std::string_view key;
  int subgraph = 0;
  std::vector<std::string_view> input_names;
  std::vector<std::string_view> output_names;
  std::vector<int> inputs;
  std::vector<int> outputs;
};

struct ModelView {
  std::vector<SubgraphView> subgraphs;
  std::vector<SignatureView> signatures;
  std::vector<std::string_view> metadata;
  // False if this is only the subgraph that a delegate was handed. Facts about the whole model are then undecided.
  bool whole = true;
};

}  // namespace oprules

#endif  // OPRULES_VIEW_H_
