#include "oprules_lowering.h"

#include <cmath>
#include <cstring>

namespace oprules {
namespace {

// Rounds to the nearest float16, and to the even one at a tie.
uint64_t HalfBits(double value) {
  const uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  const double magnitude = std::fabs(value);
  if (!(magnitude < 65520)) return sign | (std::isnan(value) ? 0x7e00 : 0x7c00);
  const int exponent = magnitude < std::ldexp(1.0, -14) ? -14 : std::ilogb(magnitude);
  const auto significand = static_cast<uint64_t>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return sign | ((static_cast<uint64_t>(exponent + 14) << 10) + significand);
}

uint64_t BitsOf(double value, Storage storage) {
  if (storage == Storage::kBool) return value != 0;
  if (storage == Storage::kFloat16) return HalfBits(value);
  if (storage != Storage::kFloat32) return static_cast<uint64_t>(ToInt(Double(value)).value);
  const auto single = static_cast<float>(value);
  uint32_t bits;
  std::memcpy(&bits, &single, sizeof bits);
  return bits;
}

int BytesIn(Storage storage) {
  switch (storage) {
    case Storage::kInt64: return 8;
    case Storage::kInt32: case Storage::kFloat32: return 4;
    case Storage::kInt16: case Storage::kUint16: case Storage::kFloat16: return 2;
    default: return 1;
  }
}

bool ReadStrings(Callback<List<String>> get, std::vector<std::string>& strings) {
  Begin();
  const List<String> list = get();
  strings.clear();
  for (int64_t i = 0; i < list.size; ++i) strings.emplace_back(list.At(i).value);
  return list.decided;
}

}  // namespace

MapStatus Lowering::Finish(OperationSink& sink) const {
  if (!error_.empty()) return {error_};
  for (const Operation& operation : operations_) {
    if (!sink.AddOperation(operation)) return {"The builder refused " + std::string(operation.type.name) + "."};
  }
  return {};
}

void Lowering::Fail(std::string_view message) {
  if (error_.empty()) error_ = message;
}

bool Lowering::Need(bool decided) {
  if (!decided) Fail("The mapping needs a value that is not known.");
  return error_.empty();
}

void Lowering::Emit(OperationType type, Callback<void> add_inputs, Callback<void> add_outputs) {
  Emit(Operation{type, {}, {}, {}}, add_inputs, add_outputs);
}

void Lowering::Emit(ExtensionId id, Callback<void> add_inputs, Callback<void> add_outputs) {
  if (id.id < 0) Fail("The extension has no ID on this target.");
  Emit(Operation{{"EXTENSION", id.id}, id, {}, {}}, add_inputs, add_outputs);
}

void Lowering::Emit(Operation operation, Callback<void> add_inputs, Callback<void> add_outputs) {
  if (!error_.empty()) return;
  std::vector<Operand> outer;
  operands_.swap(outer);
  add_inputs();
  operands_.swap(operation.inputs);
  add_outputs();
  operands_.swap(operation.outputs);
  operands_.swap(outer);
  operations_.push_back(std::move(operation));
}

Operand& Lowering::Add(Operand::Kind kind) {
  operands_.emplace_back().kind = kind;
  return operands_.back();
}

Operand& Lowering::Declare(Operand& operand, Form form) {
  if (!form.type) Fail("The backend has no operand type for one of the tensors.");
  if (!Need(form.decided)) return operand;
  operand.type = form.type;
  if (!form.type->is_tensor) return operand;
  for (int64_t i = 0; i < form.shape.size; ++i) operand.shape.push_back(form.shape.At(i).value);
  operand.scale = form.scale.value;
  operand.zero_point = form.zero_point.value;
  return operand;
}

Lowering& Lowering::AddTensor(Tensor tensor) {
  Need(tensor.decided);
  Add(tensor.owner ? Operand::Kind::kTensor : Operand::Kind::kOmitted);
  if (tensor.owner) operands_.back().index = static_cast<int>(tensor.at);
  return *this;
}

Lowering& Lowering::AddTensor(Tensor tensor, Form form) {
  AddTensor(tensor);
  if (tensor.owner) Declare(operands_.back(), form);
  return *this;
}

Lowering& Lowering::AddTemp(size_t slot, Form form) {
  Declare(Add(Operand::Kind::kTemp), form).index = temps_++;
  if (slot >= slots_.size()) slots_.resize(slot + 1);
  slots_[slot] = operands_.back();
  return *this;
}

void Lowering::WithState(Tensor state) {
  if (operands_.back().kind == Operand::Kind::kOmitted || !Need(state.decided)) return;
  if (!state.owner) Fail("The tensor that holds the state is absent.");
  operands_.back().state = static_cast<int>(state.at);
}

void Lowering::AddResult(size_t slot, std::string_view name) {
  if (slot < slots_.size() && slots_[slot].kind == Operand::Kind::kTemp) return operands_.push_back(slots_[slot]);
  Fail("No operation has written the temporary " + std::string(name) + ".");
}

void Lowering::AddElement(double value) {
  Operand& operand = operands_.back();
  operand.values.push_back(value);
  const uint64_t bits = BitsOf(value, operand.type->storage);
  for (int i = 0; i < BytesIn(operand.type->storage); ++i) operand.data.push_back(static_cast<uint8_t>(bits >> 8 * i));
}

Lowering& Lowering::AddExtension(ExtensionId id) {
  if (id.id < 0) Fail("The extension has no ID on this target.");
  Add(Operand::Kind::kExtension).extension = id;
  return *this;
}

Lowering& Lowering::Append(Maybe<std::string_view> bytes) {
  std::vector<uint8_t>& data = operands_.back().data;
  if (Need(bytes.decided)) data.insert(data.end(), bytes.value.begin(), bytes.value.end());
  return *this;
}

Lowering& Lowering::Append(List<Int> bytes) {
  std::vector<uint8_t>& data = operands_.back().data;
  for (int64_t i = 0; Need(bytes.decided) && i < bytes.size; ++i) {
    data.push_back(static_cast<uint8_t>(bytes.At(i).value));
  }
  return *this;
}

void Lowering::WithString(String text) {
  operands_.back().has_text = Need(text.decided);
  operands_.back().text = text.value;
}

bool ReadEntry(Callback<String> function, Callback<List<String>> arguments, Callback<List<String>> results,
               Entry& entry) {
  const Scratch scratch;
  Begin();
  const String name = function();
  entry.function = name.value;
  return name.decided && ReadStrings(arguments, entry.arguments) && ReadStrings(results, entry.results);
}

}  // namespace oprules
