// An operand's type, shape and quantization, as a mapping builds them up.
#ifndef OPRULES_FORM_H_
#define OPRULES_FORM_H_

#include "oprules_builder.h"
#include "oprules_facts.h"

namespace oprules {

inline constexpr char kUnknownValue[] = "The mapping needs a value that is not known.";

// Without a type, no conversion applied. Its lists are borrowed from the model or from the innermost Scratch.
class Form {
 public:
  explicit Form(const OperandType* type = nullptr, const char* problem = nullptr) : type_(type), problem_(problem) {}
  const OperandType* type() const { return type_; }

  // With the tensor's shape and quantization. What it does not tell may still be replaced.
  Form Like(Tensor tensor) const;
  Form WithType(const OperandType& type) const;
  // The same elements in the same order.
  Form WithShape(List<Int> shape) const;
  // A shape in which the elements may have moved. Its dimension i was dimension origins[i], where that is known.
  Form WithDims(List<Int> shape, List<Int> origins) const;
  // Transposed: its dimension i was dimension perm[i].
  Form WithPerm(List<Int> perm) const;
  // Any but 0 is the one scale of the whole operand.
  Form WithScale(Float scale) const;
  // The zero points of channels move by as much as this one does.
  Form WithZeroPoint(Int zero_point) const;
  // A single one is the scale of the whole operand. New channels are taken to run along the first dimension.
  Form WithScales(List<Float> scales) const;
  Form WithZeroPoints(List<Int> zero_points) const;
  Form WithAxis(Int axis) const;

  // Why no operand can have this form, or null.
  const char* Flaw() const;
  // Only of a form that has no flaw.
  void Declare(Operand& operand) const;
  // Whether a constant of this form can have this element.
  bool Fits(double value) const;
  // Real numbers as the elements that stand for them: rounded with halves away from zero, and clamped.
  List<Double> Quantize(List<Double> reals) const;

 private:
  // A copy, which has a problem unless `decided`.
  Form Needing(bool decided, const char* problem = kUnknownValue) const;
  int64_t ZeroPointOf(int64_t channel) const;
  bool IsQuantizable() const;

  const OperandType* type_;
  const char* problem_;
  List<Int> shape_{nullptr, 0, nullptr};
  Float scale_ = 0;
  Int zero_point_ = 0;
  // Decided only per channel.
  List<Float> scales_;
  List<Int> zero_points_;
  // Set only if blockwise.
  const TensorView* blocks_ = nullptr;
  List<Int> block_perm_;
  // -1 once a new shape has left it open.
  int64_t axis_ = -1;
};

inline Form FormOf(const OperandType& type) { return Form(&type); }
// What a conversion gives if no case holds.
inline Form NoForm(bool decided) {
  return Form(nullptr, decided ? "The backend has no operand type for one of the tensors." : kUnknownValue);
}

int BitsIn(Storage storage);

}  // namespace oprules

#endif  // OPRULES_FORM_H_
