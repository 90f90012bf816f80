#include "oprules_form.h"

#include <algorithm>
#include <cmath>

namespace oprules {
namespace {

bool IsInteger(Storage storage) {
  return storage != Storage::kBool && storage != Storage::kFloat16 && storage != Storage::kFloat32;
}

bool IsUnsigned(Storage storage) {
  return storage == Storage::kUint4 || storage == Storage::kUint8 || storage == Storage::kUint16 ||
         storage == Storage::kUint32 || storage == Storage::kUint64;
}

double Clamp(double value, Storage storage) {
  const auto limit = static_cast<double>(kMaxInt);
  const double end = std::ldexp(1.0, BitsIn(storage) - !IsUnsigned(storage));
  return std::min(std::max(value, IsUnsigned(storage) ? 0 : std::max(-end, -limit)), std::min(end - 1, limit));
}

int64_t IndexOf(List<Int> items, Int item, int64_t start = 0) {
  for (int64_t i = start; i < items.size; ++i) {
    if (IsTrue(items.At(i) == item)) return i;
  }
  return -1;
}

// -1 unless exactly one dimension has that size.
int64_t OnlyIndexOf(List<Int> shape, Int size) {
  const int64_t first = IndexOf(shape, size);
  return IndexOf(shape, size, first + 1) < 0 ? first : -1;
}

bool IsPermutation(List<Int> perm, int64_t rank) {
  for (int64_t i = 0; i < rank; ++i) {
    if (IndexOf(perm, i) < 0) return false;
  }
  return perm.size == rank;
}

double ElementsBefore(List<Int> shape, int64_t axis) {
  double count = 1;
  for (int64_t i = 0; i < std::min(axis, shape.size); ++i) count *= static_cast<double>(shape.At(i).value);
  return count;
}

template <typename T>
List<T> Tabulate(int64_t size, Same<Callback<T, int64_t>> item) {
  ListWriter<T> items(size);
  for (int64_t i = 0; i < size; ++i) items.Add(item(i));
  return items.Finish();
}

}  // namespace

int BitsIn(Storage storage) {
  switch (storage) {
    case Storage::kInt64: case Storage::kUint64: return 64;
    case Storage::kInt32: case Storage::kUint32: case Storage::kFloat32: return 32;
    case Storage::kInt16: case Storage::kUint16: case Storage::kFloat16: return 16;
    case Storage::kInt4: case Storage::kUint4: return 4;
    case Storage::kInt2: return 2;
    default: return 8;
  }
}

Form Form::Needing(bool decided, const char* problem) const {
  Form form = *this;
  if (!decided && !problem_) form.problem_ = problem;
  return form;
}

Form Form::Like(Tensor tensor) const {
  Form form(type_, problem_);
  form.shape_ = tensor.shape();
  form.scale_ = tensor.scale();
  form.zero_point_ = tensor.zero_point();
  if (IsTrue(tensor.quantization() == Quantization::kPerChannel)) {
    form.scales_ = tensor.scales();
    form.zero_points_ = tensor.zero_points();
    // Converters give some biases their filter's axis, or leave it at 0 after a reshape.
    const Int axis = tensor.channel_axis();
    const Int channels = form.scales_.size;
    form.axis_ = IsTrue(form.shape_[axis] == channels) ? axis.value : OnlyIndexOf(form.shape_, channels);
  }
  if (IsTrue(tensor.quantization() == Quantization::kPerBlock)) {
    form.blocks_ = &tensor.view();
    form.axis_ = form.shape_.size - 1;
  }
  return form;
}

Form Form::WithType(const OperandType& type) const {
  Form form = *this;
  form.type_ = &type;
  return form;
}

Form Form::WithShape(List<Int> shape) const {
  Form form = Needing(shape.decided);
  form.shape_ = shape;
  if (axis_ < 0 || !shape.decided) return form;
  int64_t at = IndexOf(shape, shape_[axis_]);
  while (at >= 0 && ElementsBefore(shape, at) != ElementsBefore(shape_, axis_)) {
    at = IndexOf(shape, shape_[axis_], at + 1);
  }
  if (at < 0 && !blocks_) return WithDims(shape, {});
  form.axis_ = block_perm_.decided ? -1 : at;
  return form;
}

Form Form::WithDims(List<Int> shape, List<Int> origins) const {
  Form form = Needing(shape.decided);
  form.shape_ = shape;
  if (axis_ < 0 || !shape.decided) return form;
  const Int size = shape_[axis_];
  const int64_t traced = IndexOf(origins, axis_);
  form.axis_ = IsTrue(shape[traced] == size) ? traced : -1;
  if (!blocks_) {
    if (form.axis_ < 0) form.axis_ = OnlyIndexOf(shape, size);
  } else if (IsPermutation(origins, shape_.size)) {
    bool moved = false;
    const List<Int> perm = Tabulate<Int>(origins.size, [&](int64_t i) {
      const Int origin = block_perm_.decided ? block_perm_[origins.At(i)] : origins.At(i);
      moved = moved || origin.value != i;
      return origin;
    });
    form.block_perm_ = moved ? perm : List<Int>();
  } else {
    form.axis_ = -1;
  }
  return form;
}

Form Form::WithPerm(List<Int> perm) const {
  if (!perm.decided || !shape_.decided) return Needing(false);
  if (!IsPermutation(perm, shape_.size)) return Needing(false, "A perm does not name each dimension once.");
  return WithDims(Tabulate<Int>(perm.size, [&](int64_t i) { return shape_[perm.At(i)]; }), perm);
}

Form Form::WithScale(Float scale) const {
  Form form = Needing(scale.decided);
  form.scale_ = scale;
  if (IsTrue(scale == 0.0f)) return form;
  form.scales_ = {};
  form.zero_points_ = form.block_perm_ = {};
  form.blocks_ = nullptr;
  form.axis_ = -1;
  return form;
}

int64_t Form::ZeroPointOf(int64_t channel) const {
  return zero_points_[channel < zero_points_.size ? channel : 0].value;
}

Form Form::WithZeroPoint(Int zero_point) const {
  Form form = Needing(zero_point.decided);
  form.zero_point_ = zero_point;
  const auto moved = [&](int64_t i) { return Int(ZeroPointOf(i)) + zero_point - zero_point_; };
  if (scales_.decided) form.zero_points_ = Tabulate<Int>(scales_.size, moved);
  return form;
}

Form Form::WithScales(List<Float> scales) const {
  if (scales.size < 2) return WithScale(scales.decided ? Float(scales[0].value) : Float());
  Form form = *this;
  form.scale_ = 0;
  form.scales_ = scales;
  if (scales_.size != scales.size) form.zero_points_ = ListOf<Int>({zero_point_.value});
  form.blocks_ = nullptr;
  form.block_perm_ = {};
  form.axis_ = scales_.decided ? axis_ : 0;
  return form;
}

Form Form::WithZeroPoints(List<Int> zero_points) const {
  if (!scales_.decided) return WithZeroPoint(zero_points.decided ? Int(zero_points[0].value) : Int());
  Form form = Needing(zero_points.decided);
  form.zero_points_ = zero_points;
  return form;
}

Form Form::WithAxis(Int axis) const {
  Form form = Needing(axis.decided);
  form.axis_ = axis.value < 0 ? axis.value + shape_.size : axis.value;
  return form;
}

bool Form::IsQuantizable() const { return type_->is_tensor && IsInteger(type_->storage); }

const char* Form::Flaw() const {
  if (problem_) return problem_;
  if (!shape_.decided || !scale_.decided || !zero_point_.decided) return kUnknownValue;
  if (!IsQuantizable() || !(scales_.decided || blocks_)) return nullptr;
  if (blocks_ && blocks_->block_scales < 0) return "The scales of a blockwise tensor are not at hand.";
  if (axis_ < 0 || axis_ >= shape_.size) {
    return "An operand's shape does not tell which dimension is quantized. Give it a perm or an axis.";
  }
  const bool matches =
      scales_.size == shape_[axis_].value && (zero_points_.size <= 1 || zero_points_.size == scales_.size);
  return blocks_ || matches ? nullptr : "An operand does not have one scale and zero point for each channel.";
}

void Form::Declare(Operand& operand) const {
  operand.type = type_;
  if (!type_->is_tensor) return;
  for (int64_t i = 0; i < shape_.size; ++i) operand.shape.push_back(shape_.At(i).value);
  operand.scale = scale_.value;
  operand.zero_point = zero_point_.value;
  if (!IsQuantizable() || !(scales_.decided || blocks_)) return;
  operand.axis = static_cast<int>(axis_);
  for (int64_t i = 0; i < scales_.size; ++i) {
    operand.scales.push_back(scales_.At(i).value);
    operand.zero_points.push_back(ZeroPointOf(i));
  }
  if (!blocks_) return;
  operand.block_size = blocks_->block_size;
  operand.block_scales = blocks_->block_scales;
  operand.block_zero_points = blocks_->block_zero_points;
  for (int64_t i = 0; i < block_perm_.size; ++i) {
    operand.block_perm.push_back(static_cast<int>(block_perm_.At(i).value));
  }
}

bool Form::Fits(double value) const {
  const Storage storage = type_->storage;
  // Packs rely on the others to wrap around, as a cast does.
  const bool checked = BitsIn(storage) < 8 || storage == Storage::kUint32 || storage == Storage::kUint64;
  return !checked || Clamp(value, storage) == value;
}

List<Double> Form::Quantize(List<Double> reals) const {
  if (!reals.decided || !type_) return reals;
  return Tabulate<Double>(reals.size, [&](int64_t i) {
    if (!IsInteger(type_->storage)) return ToDouble(ToFloat(reals.At(i)));
    const double steps = std::round(reals.At(i).value / static_cast<double>(scale_.value));
    if (!(scale_.value > 0) || std::isnan(steps)) return Double();
    return Double(Clamp(steps + static_cast<double>(zero_point_.value), type_->storage) + 0.0);
  });
}

}  // namespace oprules
