// Custom options: FlexBuffer maps and plain structs. Every read is checked, since the bytes come from a model.
#include <algorithm>
#include <cstring>

#include "oprules_value.h"

namespace oprules {
namespace {

// Positions are Ints, so that a read outside the bytes spreads as undecided through all that depends on it.
bool Fits(Bytes bytes, Int at, Int size) { return IsTrue(at >= 0 && at + size <= Size(bytes)); }

Int ReadInt(Bytes bytes, Int at, Int width, bool is_signed = false) {
  const int64_t size = width.value;
  if (!Fits(bytes, at, width) || (size != 1 && size != 2 && size != 4 && size != 8)) return {};
  return LoadInt(bytes.value.data() + at.value, static_cast<int>(size), is_signed);
}

Int Follow(Bytes bytes, Int at, Int width) { return at - ReadInt(bytes, at, width); }

enum FlexType { kNull, kInt, kUint, kFloat, kString = 5, kIndirectInt, kIndirectFloat = 8, kMap, kBool = 26 };

Double ReadNumber(Bytes bytes, Int at, int64_t width, int64_t type) {
  if (type != kFloat) return ToDouble(ReadInt(bytes, at, width, type == kInt));
  if (width < 4 || !Fits(bytes, at, width)) return {};
  const char* const data = bytes.value.data() + at.value;
  return width == 4 ? static_cast<double>(LoadFloat(data)) : LoadDouble(data);
}

// What a map holds under a key. All three are undecided if the bytes are malformed or the value is of another kind.
struct Entry {
  Bool present;
  Double number;
  String text;
};
constexpr Entry kAbsent = {false, {}, {}};

Entry ReadEntry(Bytes bytes, Int at, int64_t width, int64_t packed) {
  const int64_t type = packed >> 2;
  const int64_t own_width = int64_t{1} << (packed & 3);
  if (type == kNull) return kAbsent;
  const Int target = Follow(bytes, at, width);
  if (type == kString) {
    const Int length = ReadInt(bytes, target - own_width, own_width);
    if (!Fits(bytes, target, length)) return {};
    return {true, {}, std::string_view(bytes.value.data() + target.value, static_cast<size_t>(length.value))};
  }
  Double number;
  if (type == kBool) number = ToDouble(ToInt(ReadInt(bytes, at, width) != 0));
  if (type <= kFloat) number = ReadNumber(bytes, at, width, type);
  if (type >= kIndirectInt && type <= kIndirectFloat) {
    number = ReadNumber(bytes, target, own_width, type - kIndirectInt + kInt);
  }
  return number.decided ? Entry{true, number, {}} : Entry{};
}

// Negative if `key` sorts before the terminated name at `at`.
Int CompareKey(std::string_view key, Bytes bytes, Int at) {
  Int order = 0;
  for (size_t i = 0; i <= key.size() && IsTrue(order == 0); ++i) {
    const int64_t wanted = i < key.size() ? static_cast<unsigned char>(key[i]) : 0;
    order = Int(wanted) - ReadInt(bytes, at + static_cast<int64_t>(i), 1);
  }
  return order;
}

Entry Lookup(Bytes bytes, String key) {
  if (!bytes.decided || !key.decided) return {};
  if (bytes.value.empty()) return kAbsent;
  const Int root_width = ReadInt(bytes, Size(bytes) - 1, 1);
  const Int root_type = ReadInt(bytes, Size(bytes) - 2, 1);
  if (root_type.value >> 2 != kMap) return {};
  const int64_t width = int64_t{1} << (root_type.value & 3);
  const Int values = Follow(bytes, Size(bytes) - 2 - root_width, root_width);
  const Int count = ReadInt(bytes, values - width, width);
  const Int key_width = ReadInt(bytes, values - 2 * width, width);
  const Int keys = Follow(bytes, values - 3 * width, width);
  if (!Fits(bytes, values, count * (width + 1)) || !Fits(bytes, keys, count * key_width)) return {};

  // The keys are sorted, and the runtime searches them by halves.
  for (int64_t low = 0, high = count.value; low < high;) {
    const int64_t middle = (low + high) / 2;
    const Int order = CompareKey(key.value, bytes, Follow(bytes, keys + key_width * middle, key_width));
    if (!order.decided) return {};
    if (order.value == 0) {
      const Int packed = ReadInt(bytes, values + count * width + middle, 1);
      return ReadEntry(bytes, values + middle * width, width, packed.value);
    }
    if (order.value < 0) high = middle;
    if (order.value > 0) low = middle + 1;
  }
  return kAbsent;
}

uint64_t LoadBits(const char* data, int size) {
  uint64_t bits = 0;
  for (int i = size - 1; i >= 0; --i) bits = bits << 8 | static_cast<unsigned char>(data[i]);
  return bits;
}

}  // namespace

int64_t LoadInt(const char* data, int size, bool is_signed) {
  const uint64_t bits = LoadBits(data, size);
  const uint64_t sign = uint64_t{1} << (8 * size - 1);
  const bool negative = is_signed && (bits & sign) != 0;
  const uint64_t magnitude = negative ? sign - (bits ^ sign) : bits;
  const auto saturated = static_cast<int64_t>(std::min<uint64_t>(magnitude, kMaxInt));
  return negative ? -saturated : saturated;
}

float LoadFloat(const char* data) {
  const auto bits = static_cast<uint32_t>(LoadBits(data, 4));
  float value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

double LoadDouble(const char* data) {
  const uint64_t bits = LoadBits(data, 8);
  double value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

Int Size(Bytes bytes) { return bytes.decided ? Int(static_cast<int64_t>(bytes.value.size())) : Int(); }

Bool FlexHas(Bytes bytes, String key) { return Lookup(bytes, key).present; }
Bool FlexBool(Bytes bytes, String key) { return Lookup(bytes, key).number != 0; }
Int FlexInt(Bytes bytes, String key) { return ToInt(Lookup(bytes, key).number); }
Float FlexFloat(Bytes bytes, String key) { return ToFloat(Lookup(bytes, key).number); }
String FlexString(Bytes bytes, String key) { return Lookup(bytes, key).text; }

Int StructInt(Bytes bytes, Int offset) { return ReadInt(bytes, offset, 4, true); }

Float StructFloat(Bytes bytes, Int offset) {
  return Fits(bytes, offset, 4) ? Float(LoadFloat(bytes.value.data() + offset.value)) : Float();
}

}  // namespace oprules
