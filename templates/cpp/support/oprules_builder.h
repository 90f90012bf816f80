// What a node is mapped to, and the interface through which the backend receives it.
#ifndef OPRULES_BUILDER_H_
#define OPRULES_BUILDER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace oprules {

// Elements of under 8 bits are packed, with the first in a byte's lowest bits.
enum class Storage {
  kBool, kInt8, kUint8, kInt16, kUint16, kInt32, kInt64, kFloat16, kFloat32, kUint32, kUint64, kInt4, kUint4, kInt2
};

// A `code` is -1 where api.yaml gives none.
struct OperandType {
  std::string_view name;
  int64_t code;
  bool is_tensor;
  Storage storage;
};

struct OperationType {
  std::string_view name;
  int64_t code;
};

// An operand type or an operation of a vendor's extension.
struct ExtensionId {
  std::string_view name;
  int id = -1;
};

struct Operand {
  enum class Kind { kTensor, kTemp, kConstant, kHook, kOmitted, kExtension };
  Kind kind = Kind::kOmitted;

  // Null for an extension's operand, for an absent tensor, and in a pack that has no conversions.
  const OperandType* type = nullptr;
  std::vector<int64_t> shape;
  float scale = 0;
  int64_t zero_point = 0;

  // kTensor: its index in the subgraph. kTemp: its number, counted from 0 in each node.
  int index = -1;
  // The tensor to which this one is copied after each run, or -1.
  int state = -1;
  // kConstant: the elements.
  std::vector<double> values;
  // kConstant: the elements in the type's storage, little-endian. kHook: what the hook gave. kExtension: the payload.
  std::vector<uint8_t> data;
  // kHook: the hook's name. kExtension: the text that the operand stands for, if `has_text`.
  std::string text;
  bool has_text = false;
  ExtensionId extension;

  // Per channel: one of each for every index along `axis`.
  std::vector<float> scales{};
  std::vector<int64_t> zero_points{};
  // The dimension of this operand along which its channels or its blocks run, or -1.
  int axis = -1;
  // Blockwise: the length of a block, and the model's tensors that hold the scales and the zero points, or -1.
  int block_size = 0;
  int block_scales = -1;
  int block_zero_points = -1;
  // Those tensors are never transposed. If the operand is, its dimension i is their dimension block_perm[i].
  std::vector<int> block_perm{};

  // Set on an operation's parameter.
  std::string_view name{};
};

struct Operation {
  // Null if the mapping gave none of this name.
  const Operand* Parameter(std::string_view name) const {
    for (const Operand& parameter : parameters) {
      if (parameter.name == name) return &parameter;
    }
    return nullptr;
  }

  // For an extension's operation, the name is "EXTENSION" and the code is its ID.
  OperationType type;
  ExtensionId extension;
  std::vector<Operand> inputs;
  std::vector<Operand> outputs;
  std::vector<Operand> parameters{};
};

class OperationSink {
 public:
  virtual ~OperationSink() = default;
  // Called in order, and only once all of a node's operations are known. False ends the mapping.
  virtual bool AddOperation(const Operation& operation) = 0;
};

struct MapStatus {
  bool ok() const { return error.empty(); }
  std::string error;
};

// The function that a compiler exports for the model.
struct Entry {
  std::string function;
  std::vector<std::string> arguments;
  std::vector<std::string> results;
};

}  // namespace oprules

#endif  // OPRULES_BUILDER_H_
