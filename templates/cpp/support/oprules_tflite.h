// What the adapters for TFLite's two C APIs share. It needs only headers, from LiteRT or from TensorFlow 2.14 on.
#ifndef OPRULES_TFLITE_H_
#define OPRULES_TFLITE_H_

#include <algorithm>

#if __has_include("tflite/c/common.h")
#include "tflite/c/builtin_op_data.h"
#include "tflite/c/common.h"
#else
#include "tensorflow/lite/c/builtin_op_data.h"
#include "tensorflow/lite/c/common.h"
#endif

#include "oprules_view.h"

namespace oprules {

inline std::string_view TextOf(const char* text) { return text ? text : std::string_view(); }

inline std::string_view BytesOf(const void* data, size_t size) {
  return data ? std::string_view(static_cast<const char*>(data), size) : std::string_view();
}

inline std::vector<int> IntsOf(const TfLiteIntArray* array) {
  return array ? std::vector<int>(array->data, array->data + array->size) : std::vector<int>();
}

// The runtime numbers its first ten types in an order of its own. From there on, it is one ahead of the schema.
inline TensorType SchemaType(TfLiteType type) {
  switch (type) {
    case kTfLiteFloat32: return TensorType::kFloat32;
    case kTfLiteFloat16: return TensorType::kFloat16;
    default: return static_cast<TensorType>(type > kTfLiteNoType && type < kTfLiteFloat16 ? type : type - 1);
  }
}

// The newer kinds are known by number, since a delegate may run in a runtime that is newer than its headers.
inline void ReadQuantization(const TfLiteQuantization& quantization, TensorView& tensor) {
  constexpr int kBlockwise = 2;
  const auto* const words = static_cast<const int32_t*>(quantization.params);
  if (quantization.type == kTfLiteNoQuantization || !words) return;
  tensor.quantization = Quantization::kOtherQuantization;
  if (static_cast<int>(quantization.type) == kBlockwise) {
    tensor.quantization = Quantization::kPerBlock;
    tensor.block_scales = words[0];
    tensor.block_zero_points = words[1];
    tensor.block_size = words[2];
    tensor.channel_axis = words[3];
  }
  if (quantization.type != kTfLiteAffineQuantization) return;
  const auto& affine = *static_cast<const TfLiteAffineQuantization*>(quantization.params);
  if (!affine.scale || affine.scale->size == 0) return;
  tensor.quantization = affine.scale->size == 1 ? Quantization::kPerTensor : Quantization::kPerChannel;
  tensor.scales.assign(affine.scale->data, affine.scale->data + affine.scale->size);
  for (const int zero_point : IntsOf(affine.zero_point)) tensor.zero_points.push_back(zero_point);
  // The runtime may keep one zero point for all channels.
  if (tensor.zero_points.size() == 1) tensor.zero_points.resize(tensor.scales.size(), tensor.zero_points.front());
  tensor.channel_axis = affine.quantized_dimension;
}

// The runtime keeps a scalar and a tensor of unknown rank alike, and does not tell where in the file data lies.
inline void LeaveUntoldUndecided(TensorView& tensor) {
  if (tensor.shape.empty() && !tensor.stored) tensor.has_rank = {};
  if (tensor.stored) tensor.detached = {};
}

// Nodes that an earlier delegate replaced keep their indices, and its kernels come after the model's own nodes.
inline int NodeLimit(const TfLiteIntArray& plan) {
  return plan.size == 0 ? 0 : *std::max_element(plan.data, plan.data + plan.size) + 1;
}

}  // namespace oprules

#endif  // OPRULES_TFLITE_H_
