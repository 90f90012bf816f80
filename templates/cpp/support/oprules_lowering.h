// What a pack's generated mappings call to build the operations of one node.
#ifndef OPRULES_LOWERING_H_
#define OPRULES_LOWERING_H_

#include <utility>

#include "oprules_form.h"

namespace oprules {

inline ExtensionId InExtension(std::string_view name, int id) { return {name, id}; }

// An ordered choice. Once a case is undecided, no later one can be taken.
class Cases {
 public:
  bool Take(Bool when) {
    stuck_ = stuck_ || !when.decided;
    return !stuck_ && when.value;
  }
  bool Otherwise() const { return !stuck_; }

 private:
  bool stuck_ = false;
};

// The first step that fails settles the outcome, and the later ones do nothing.
class Lowering {
 public:
  Lowering() { Begin(); }
  // Hands the operations over, unless a step failed.
  MapStatus Finish(OperationSink& sink) const;

  // Empty unless a step failed.
  const std::string& error() const { return error_; }
  const std::vector<Operation>& operations() const { return operations_; }

  void Fail(std::string_view message);
  bool Test(Bool condition) { return Need(condition.decided) && condition.value; }

  template <typename T>
  void ForEach(List<T> items, Same<Callback<void, T>> body) {
    for (int64_t i = 0; Need(items.decided) && i < items.size; ++i) {
      if (!Spend(1)) return Fail("The mapping takes too many steps.");
      body(items.At(i));
    }
  }

  // An operation that is emitted among the operands of another comes before it.
  void Emit(OperationType type, Callback<void> add_inputs, Callback<void> add_outputs);
  void Emit(ExtensionId id, Callback<void> add_inputs, Callback<void> add_outputs);

  // Gives the operation that is being emitted the operand that `add` adds, if it adds one.
  void AddParameter(std::string_view name, Callback<void> add);

  Lowering& AddTensor(Tensor tensor);
  Lowering& AddTensor(Tensor tensor, Form form);
  Lowering& AddTemp(size_t slot, Form form);
  void WithState(Tensor state);
  void AddResult(size_t slot, std::string_view name);
  Form FormOfTemp(size_t slot, std::string_view name);
  void AddOmitted(const OperandType& type) { Add(Operand::Kind::kOmitted).type = &type; }

  template <typename T>
  void AddConstant(Form form, Maybe<T> value) {
    AddShapedConstant(form, ListOf<Maybe<T>>({value}));
  }
  template <typename T>
  void AddConstant(Form form, List<T> values) {
    AddShapedConstant(form.WithShape(ListOf<Int>({values.size})), values);
  }
  template <typename T>
  void AddShapedConstant(Form form, List<T> values) {
    Declare(Add(Operand::Kind::kConstant), form);
    for (int64_t i = 0; Need(values.decided) && i < values.size; ++i) {
      AddElement(form, static_cast<double>(values.At(i).value));
    }
  }
  void AddTable(Form form, List<Double> reals) { AddConstant(form, form.Quantize(reals)); }

  // Without `hooks`, the operand gets no data.
  template <typename Hooks, typename Method, typename... Args>
  void AddHook(std::string_view name, Form form, Hooks* hooks, Method method, Args... args) {
    Operand& operand = Declare(Add(Operand::Kind::kHook), form);
    operand.text = name;
    if (!Need((args.decided && ...))) return;
    if (hooks && !(hooks->*method)(args..., operand.data)) Fail("The hook " + operand.text + " failed.");
  }

  Lowering& AddExtension(ExtensionId id);
  Lowering& Append(Maybe<std::string_view> bytes);
  Lowering& Append(List<Int> bytes);
  void WithString(String text);

 private:
  // Whether to go on, given that the next step needs a value.
  bool Need(bool decided);
  Operand& Add(Operand::Kind kind);
  Operand& Declare(Operand& operand, Form form);
  void AddElement(const Form& form, double value);
  void Emit(Operation operation, Callback<void> add_inputs, Callback<void> add_outputs);

  const Scratch scratch_;
  std::string error_;
  std::vector<Operation> operations_;
  std::vector<Operand> operands_;
  std::vector<Operand> parameters_;
  std::vector<std::pair<Operand, Form>> slots_;
  int temps_ = 0;
};

// False if a part is undecided.
bool ReadEntry(Callback<String> function, Callback<List<String>> arguments, Callback<List<String>> results,
               Entry& entry);

}  // namespace oprules

#endif  // OPRULES_LOWERING_H_
