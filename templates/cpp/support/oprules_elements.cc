// The elements of constants, decoded one at a time from the model's own bytes.
#include <cmath>

#include "oprules_facts.h"

namespace oprules {
namespace {

// The most elements of a constant that a rule may read.
constexpr int64_t kMaxValues = 5000000;

struct Layout {
  enum Kind { kOther, kSigned, kUnsigned, kReal } kind;
  int bits;
};

Layout LayoutOf(TensorType type) {
  switch (type) {
    case TensorType::kInt2: return {Layout::kSigned, 2};
    case TensorType::kInt4: return {Layout::kSigned, 4};
    case TensorType::kInt8: return {Layout::kSigned, 8};
    case TensorType::kInt16: return {Layout::kSigned, 16};
    case TensorType::kInt32: return {Layout::kSigned, 32};
    case TensorType::kInt64: return {Layout::kSigned, 64};
    case TensorType::kUint4: return {Layout::kUnsigned, 4};
    case TensorType::kBool:
    case TensorType::kUint8: return {Layout::kUnsigned, 8};
    case TensorType::kUint16: return {Layout::kUnsigned, 16};
    case TensorType::kUint32: return {Layout::kUnsigned, 32};
    case TensorType::kUint64: return {Layout::kUnsigned, 64};
    case TensorType::kFloat16:
    case TensorType::kBfloat16: return {Layout::kReal, 16};
    case TensorType::kFloat32: return {Layout::kReal, 32};
    default: return {Layout::kOther, 0};
  }
}

Int CountElements(const TensorView& tensor) {
  double count = 1;
  for (const int size : tensor.shape) count *= size;
  return ToInt(Double(count));
}

Int ReadInt(const List<Int>& list, int64_t i) {
  const TensorView& tensor = *static_cast<const TensorView*>(list.owner);
  const auto [kind, bits] = LayoutOf(tensor.type);
  const char* const data = tensor.data.value.data() + i * bits / 8;
  if (tensor.type == TensorType::kBool) return *data != 0;
  if (bits >= 8) return LoadInt(data, bits / 8, kind == Layout::kSigned);
  // The first element of a byte is in its lowest bits.
  const int value = static_cast<unsigned char>(*data) >> (i * bits % 8) & ((1 << bits) - 1);
  return kind == Layout::kSigned && value >> (bits - 1) ? value - (1 << bits) : value;
}

float FromHalf(int half) {
  const int exponent = half >> 10 & 31;
  const auto fraction = static_cast<float>(half & 1023);
  float magnitude = exponent ? std::ldexp(1024 + fraction, exponent - 25) : std::ldexp(fraction, -24);
  if (exponent == 31) magnitude = half & 1023 ? NAN : INFINITY;
  return half & 0x8000 ? -magnitude : magnitude;
}

Float ReadFloat(const List<Float>& list, int64_t i) {
  const TensorView& tensor = *static_cast<const TensorView*>(list.owner);
  const char* const data = tensor.data.value.data() + i * LayoutOf(tensor.type).bits / 8;
  if (tensor.type == TensorType::kFloat32) return LoadFloat(data);
  if (tensor.type == TensorType::kFloat16) return FromHalf(static_cast<int>(LoadInt(data, 2, false)));
  const char widened[] = {0, 0, data[0], data[1]};
  return LoadFloat(widened);
}

template <typename T>
List<T> Elements(const TensorView& tensor, typename List<T>::Reader read) {
  if (!tensor.stored || !tensor.data.decided || tensor.sparse || IsShortOfElements(tensor)) return {};
  for (const int size : tensor.shape) {
    if (size < 0) return {};
  }
  const Int count = CountElements(tensor);
  if (!IsTrue(count <= kMaxValues && Size(tensor.data) * 8 <= 2 * kMaxValues * LayoutOf(tensor.type).bits)) return {};
  return {nullptr, count.value, read, &tensor};
}

}  // namespace

bool IsShortOfElements(const TensorView& tensor) {
  return IsTrue(Size(tensor.data) * 8 < CountElements(tensor) * LayoutOf(tensor.type).bits);
}

Int Tensor::elements() const { return owner ? CountElements(view()) : Int(); }

List<Int> Tensor::values() const {
  const Layout::Kind kind = owner ? LayoutOf(view().type).kind : Layout::kOther;
  return kind == Layout::kSigned || kind == Layout::kUnsigned ? Elements<Int>(view(), ReadInt) : List<Int>();
}

List<Float> Tensor::floats() const {
  return owner && LayoutOf(view().type).kind == Layout::kReal ? Elements<Float>(view(), ReadFloat) : List<Float>();
}

}  // namespace oprules
