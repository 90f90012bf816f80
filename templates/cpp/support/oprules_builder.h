// What a node is mapped to, and the interface through which the backend receives it.
#ifndef OPRULES_BUILDER_H_
#define OPRULES_BUILDER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace oprules {

enum class Storage { kBool, kInt8, kUint8, kInt16, kUint16, kInt32, kInt64, kFloat16, kFloat32 };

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
};

struct Operation {
  // For an extension's operation, the name is "EXTENSION" and the code is its ID.
  OperationType type;
  ExtensionId extension;
  std::vector<Operand> inputs;
  std::vector<Operand> outputs;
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
