#include "oprules_value.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "oprules_list.h"

namespace oprules {
namespace {

constexpr int64_t kMaxSteps = 5000000;
// Searching a list or comparing versions of at most this length is free.
constexpr int64_t kShort = 64;

thread_local int64_t steps_left = kMaxSteps;

// Heads each allocation of a Scratch.
struct alignas(std::max_align_t) Block {
  Block* previous;
};
thread_local Block* newest_block = nullptr;

Int Truncated(double value) {
  return std::fabs(value) <= static_cast<double>(kMaxInt) ? Int(static_cast<int64_t>(value)) : Int();
}

// Counts code points, with `astral` for each one beyond U+FFFF.
int64_t Count(std::string_view text, int astral) {
  int64_t count = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xc0) != 0x80) count += byte >= 0xf0 ? astral : 1;
  }
  return count;
}

// The allowance is charged in UTF-16 units, so that every language runs out at the same point.
int64_t Cost(String text) { return Count(text.value, 2); }
bool Visit(String a, String b) { return a.decided && b.decided && Spend(Cost(a) + Cost(b)); }

String Kept(const std::string& text) {
  auto* copy = static_cast<char*>(Scratch::Allocate(text.size()));
  return std::string_view(copy, text.copy(copy, text.size()));
}

// Removes the first part of a version and returns its number.
int64_t TakePart(std::string_view& version) {
  int64_t number = 0;
  for (size_t i = 0; i < 15 && i < version.size() && version[i] >= '0' && version[i] <= '9'; ++i) {
    number = number * 10 + (version[i] - '0');
  }
  const size_t dot = version.find('.');
  version.remove_prefix(dot == std::string_view::npos ? version.size() : dot + 1);
  return number;
}

}  // namespace

void Begin() { steps_left = kMaxSteps; }

bool Spend(int64_t steps) {
  steps_left = std::max<int64_t>(steps_left - steps, -1);
  return steps_left >= 0;
}

bool SpendOnSearch(int64_t size) { return size <= kShort || Spend(size); }
int64_t Affordable(int64_t size) { return std::min(size, std::max<int64_t>(steps_left, 0)); }

Scratch::Scratch() : newest_(newest_block) {}

Scratch::~Scratch() {
  while (newest_block != newest_) {
    Block* const block = newest_block;
    newest_block = block->previous;
    ::operator delete(block);
  }
}

void* Scratch::Allocate(size_t bytes) {
  newest_block = new (::operator new(sizeof(Block) + bytes)) Block{newest_block};
  return newest_block + 1;
}

// Logic

Bool operator!(Bool a) { return a.decided ? Bool(!a.value) : Bool(); }
Bool operator&&(Bool a, Bool b) { return IsFalse(b) || IsTrue(a) ? b : a; }
Bool operator||(Bool a, Bool b) { return IsTrue(b) || IsFalse(a) ? b : a; }
Bool operator&&(Bool a, Callback<Bool> b) { return IsFalse(a) ? a : a && b(); }
Bool operator||(Bool a, Callback<Bool> b) { return IsTrue(a) ? a : a || b(); }

// Comparison

Bool operator==(String a, String b) { return a.decided && b.decided ? Bool(a.value == b.value) : Bool(); }
Bool operator!=(String a, String b) { return !(a == b); }

Bool operator==(Bytes a, Bytes b) {
  if (!a.decided || !b.decided) return {};
  if (a.value.size() != b.value.size()) return false;
  const auto same = [&](int64_t i) -> Bool { return a.value.data()[i] == b.value.data()[i]; };
  return Every(Size(a).value, same);
}

Bool operator!=(Bytes a, Bytes b) { return !(a == b); }

Int CompareVersions(String a, String b) {
  if (!a.decided || !b.decided || !SpendOnSearch(Cost(a) + Cost(b))) return {};
  while (!a.value.empty() || !b.value.empty()) {
    const int64_t difference = TakePart(a.value) - TakePart(b.value);
    if (difference != 0) return difference < 0 ? -1 : 1;
  }
  return 0;
}

// Integers. Operands are within 2^53, so only a product could overflow 64 bits.

Int Exact(int64_t value) { return value >= -kMaxInt && value <= kMaxInt ? Int(value) : Int(); }
Int operator-(Int a) { return Int(0) - a; }
Int operator+(Int a, Int b) { return a.decided && b.decided ? Exact(a.value + b.value) : Int(); }
Int operator-(Int a, Int b) { return a.decided && b.decided ? Exact(a.value - b.value) : Int(); }
Int operator*(Int a, Int b) { return ToInt(ToDouble(a) * ToDouble(b)); }
Int operator/(Int a, Int b) { return a.decided && IsTrue(b != 0) ? Int(a.value / b.value) : Int(); }
Int operator%(Int a, Int b) { return a.decided && IsTrue(b != 0) ? Int(a.value % b.value) : Int(); }
Int Min(Int a, Int b) { return If<Int>(b < a, b, a); }
Int Max(Int a, Int b) { return If<Int>(a < b, b, a); }
Int Abs(Int a) { return Max(a, -a); }
Int BitAnd(Int a, Int b) { return a.decided && b.decided ? Exact(a.value & b.value) : Int(); }

Bool Bit(Int mask, Int i) {
  if (!mask.decided || !IsTrue(i >= 0 && i <= 63)) return {};
  return (static_cast<uint64_t>(mask.value) >> i.value & 1) == 1;
}

Int Pow(Int a, Int b) {
  if (!a.decided || !IsTrue(b >= 0)) return {};
  if (Abs(a).value <= 1) return b.value == 0 ? Int(1) : b.value % 2 == 0 ? a * a : a;
  Int power = 1;
  for (int64_t i = 0; i < b.value && power.decided; ++i) power = power * a;
  return power;
}

// Doubles

Double operator-(Double a) { return a.decided ? Double(-a.value) : Double(); }
Double operator+(Double a, Double b) { return a.decided && b.decided ? Double(a.value + b.value) : Double(); }
Double operator-(Double a, Double b) { return a.decided && b.decided ? Double(a.value - b.value) : Double(); }
Double operator*(Double a, Double b) { return a.decided && b.decided ? Double(a.value * b.value) : Double(); }
Double operator/(Double a, Double b) { return a.decided && IsTrue(b != 0) ? Double(a.value / b.value) : Double(); }
Double Abs(Double a) { return a.decided ? Double(std::fabs(a.value)) : Double(); }
Double Log2(Double a) { return IsTrue(a > 0) ? Double(std::log2(a.value)) : Double(); }
Double Sqrt(Double a) { return IsTrue(a >= 0) ? Double(std::sqrt(a.value)) : Double(); }
Double Exp(Double a) { return a.decided ? Double(std::exp(a.value)) : Double(); }
Double Log(Double a) { return IsTrue(a > 0) ? Double(std::log(a.value)) : Double(); }
Double Tanh(Double a) { return a.decided ? Double(std::tanh(a.value)) : Double(); }
Double Erf(Double a) { return a.decided ? Double(std::erf(a.value)) : Double(); }

Double Max(Double a, Double b) { return -Min(-a, -b); }

// NaN spreads, and -0 is below 0.
Double Min(Double a, Double b) {
  if (!a.decided || !b.decided) return {};
  return b.value < a.value || std::isnan(b.value) || (a.value == b.value && std::signbit(b.value)) ? b : a;
}

Double Pow(Double a, Double b) {
  if (!a.decided || !b.decided) return {};
  // C makes these 1, where the rules' other languages make them NaN.
  if (std::fabs(a.value) == 1 && !std::isfinite(b.value)) return std::numeric_limits<double>::quiet_NaN();
  return std::pow(a.value, b.value);
}

// Floats. Rounding the double result once gives float32 arithmetic, whatever the compiler would fuse or widen.

Float operator-(Float a) { return ToFloat(-ToDouble(a)); }
Float operator+(Float a, Float b) { return ToFloat(ToDouble(a) + ToDouble(b)); }
Float operator-(Float a, Float b) { return ToFloat(ToDouble(a) - ToDouble(b)); }
Float operator*(Float a, Float b) { return ToFloat(ToDouble(a) * ToDouble(b)); }
Float operator/(Float a, Float b) { return ToFloat(ToDouble(a) / ToDouble(b)); }
Float Pow(Float a, Float b) { return ToFloat(Pow(ToDouble(a), ToDouble(b))); }
Float Min(Float a, Float b) { return ToFloat(Min(ToDouble(a), ToDouble(b))); }
Float Max(Float a, Float b) { return ToFloat(Max(ToDouble(a), ToDouble(b))); }
Float Abs(Float a) { return ToFloat(Abs(ToDouble(a))); }
Float Log2(Float a) { return ToFloat(Log2(ToDouble(a))); }

// Conversions

Double ToDouble(Int a) { return a.decided ? Double(static_cast<double>(a.value)) : Double(); }
Double ToDouble(Float a) { return a.decided ? Double(static_cast<double>(a.value)) : Double(); }
Double ToDouble(Double a) { return a; }
Float ToFloat(Int a) { return ToFloat(ToDouble(a)); }
Float ToFloat(Float a) { return a; }
Float ToFloat(Double a) { return a.decided ? Float(static_cast<float>(a.value)) : Float(); }
Int ToInt(Bool a) { return If<Int>(a, 1, 0); }
Int ToInt(Int a) { return a; }
Int ToInt(Float a) { return ToInt(ToDouble(a)); }
Int ToInt(Double a) { return a.decided ? Truncated(a.value) : Int(); }
Int Round(Double a) { return a.decided ? Truncated(std::round(a.value)) : Int(); }
Int Floor(Double a) { return a.decided ? Truncated(std::floor(a.value)) : Int(); }
Int Ceil(Double a) { return a.decided ? Truncated(std::ceil(a.value)) : Int(); }

// Strings

Int Size(String text) { return text.decided && Spend(Cost(text)) ? Int(Count(text.value, 1)) : Int(); }
String ToString(Int a) { return a.decided ? Kept(std::to_string(a.value)) : String(); }
String operator+(String a, String b) { return Visit(a, b) ? Kept(std::string(a.value).append(b.value)) : String(); }

Bool StartsWith(String text, String part) {
  return Visit(text, part) ? Bool(text.value.substr(0, part.value.size()) == part.value) : Bool();
}

Bool EndsWith(String text, String part) {
  if (!Visit(text, part)) return {};
  return text.value.substr(text.value.size() - std::min(text.value.size(), part.value.size())) == part.value;
}

Bool Contains(String text, String part) {
  return Visit(text, part) ? Bool(text.value.find(part.value) != std::string_view::npos) : Bool();
}

List<String> Split(String text, String separator) {
  if (!Visit(text, separator) || separator.value.empty()) return {};
  ListWriter<String> parts(static_cast<int64_t>(text.value.size() / separator.value.size()) + 1);
  for (std::string_view rest = text.value;;) {
    const size_t end = rest.find(separator.value);
    parts.Add(rest.substr(0, end));
    if (end == std::string_view::npos) return parts.Finish();
    rest.remove_prefix(end + separator.value.size());
  }
}

String Join(List<String> items, String separator) {
  if (!items.decided || !separator.decided) return {};
  const Int length = Sum(MapEach<Int>(items, [&](String item) -> Int { return Cost(item) + Cost(separator); }));
  if (!length.decided || !Spend(length.value)) return {};
  std::string text;
  for (int64_t i = 0; i < items.size; ++i) text.append(i ? separator.value : "").append(items.At(i).value);
  return Kept(text);
}

// Lists

Bool Every(int64_t size, Callback<Bool, int64_t> test) {
  Bool result = true;
  for (int64_t i = 0; i < size && !IsFalse(result); ++i) {
    if (!Spend(1)) return {};
    const Scratch scratch;
    result = result && test(i);
  }
  return result;
}

List<Int> Range(Int start, Int end) {
  const int64_t size = std::max<int64_t>(0, end.value - start.value);
  if (!start.decided || !end.decided || !Spend(size)) return {};
  const auto read = [](const List<Int>& list, int64_t i) { return *static_cast<const Int*>(list.data) + i; };
  return {ListOf<Int>({start}).data, size, read};
}

List<Int> Order(int64_t size, bool unique, Callback<bool, int64_t, int64_t> before) {
  auto* const first = static_cast<int64_t*>(Scratch::Allocate(static_cast<size_t>(size) * sizeof(int64_t)));
  int64_t* last = first + size;
  for (int64_t i = 0; i < size; ++i) first[i] = i;
  std::sort(first, last, [&](int64_t a, int64_t b) { return before(a, b) || (!before(b, a) && a < b); });
  if (unique) {
    last = std::unique(first, last, [&](int64_t a, int64_t b) { return !before(a, b); });
    std::sort(first, last);
  }
  const auto read = [](const List<Int>& list, int64_t i) -> Int { return static_cast<const int64_t*>(list.data)[i]; };
  return {first, last - first, read};
}

}  // namespace oprules
