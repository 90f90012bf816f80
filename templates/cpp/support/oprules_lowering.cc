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
  if (!decided) Fail(kUnknownValue);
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
  std::vector<Operand> outer_parameters;
  operands_.swap(outer);
  parameters_.swap(outer_parameters);
  add_inputs();
  operands_.swap(operation.inputs);
  add_outputs();
  operands_.swap(operation.outputs);
  operands_.swap(outer);
  parameters_.swap(operation.parameters);
  parameters_.swap(outer_parameters);
  operations_.push_back(std::move(operation));
}

Operand& Lowering::Add(Operand::Kind kind) {
  operands_.emplace_back().kind = kind;
  return operands_.back();
}

Operand& Lowering::Declare(Operand& operand, Form form) {
  if (const char* const flaw = form.Flaw()) Fail(flaw);
  if (error_.empty()) form.Declare(operand);
  return operand;
}

void Lowering::AddParameter(std::string_view name, Callback<void> add) {
  std::vector<Operand> others;
  operands_.swap(others);
  add();
  if (operands_.size() > 1) Fail("The parameter " + std::string(name) + " has more than one operand.");
  if (!operands_.empty()) parameters_.emplace_back(std::move(operands_.front())).name = name;
  operands_.swap(others);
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
  slots_[slot] = {operands_.back(), form};
  return *this;
}

void Lowering::WithState(Tensor state) {
  if (operands_.back().kind == Operand::Kind::kOmitted || !Need(state.decided)) return;
  if (!state.owner) Fail("The tensor that holds the state is absent.");
  operands_.back().state = static_cast<int>(state.at);
}

void Lowering::AddResult(size_t slot, std::string_view name) {
  if (FormOfTemp(slot, name).type()) operands_.push_back(slots_[slot].first);
}

Form Lowering::FormOfTemp(size_t slot, std::string_view name) {
  if (slot < slots_.size() && slots_[slot].first.kind == Operand::Kind::kTemp) return slots_[slot].second;
  Fail("No operation has written the temporary " + std::string(name) + ".");
  return NoForm(false);
}

void Lowering::AddElement(const Form& form, double value) {
  if (!form.Fits(value)) return Fail("A constant does not fit " + std::string(form.type()->name) + ".");
  Operand& operand = operands_.back();
  const auto width = static_cast<size_t>(BitsIn(operand.type->storage));
  const size_t shift = operand.values.size() * width % 8;
  const uint64_t bits = BitsOf(value, operand.type->storage) & (~uint64_t{0} >> (64 - width));
  operand.values.push_back(value);
  if (shift > 0) {
    operand.data.back() = static_cast<uint8_t>(operand.data.back() | bits << shift);
    return;
  }
  for (size_t done = 0; done < width; done += 8) operand.data.push_back(static_cast<uint8_t>(bits >> done));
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
