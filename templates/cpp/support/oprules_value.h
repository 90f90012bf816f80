// The scalars of a condition. Each is undecided unless it was given a value, and no operation traps or overflows.
#ifndef OPRULES_VALUE_H_
#define OPRULES_VALUE_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "oprules_dialect.h"

namespace oprules {

// Integers are exact up to this magnitude and undecided beyond it.
inline constexpr int64_t kMaxInt = (int64_t{1} << 53) - 1;

template <typename T>
struct Maybe {
  static constexpr bool kScalar = true;

  constexpr Maybe() = default;
  constexpr Maybe(T known) : value(known), decided(true) {}

  T value{};
  bool decided = false;
};

using Bool = Maybe<bool>;
using Int = Maybe<int64_t>;
using Float = Maybe<float>;
using Double = Maybe<double>;

// UTF-8 text, or a version.
struct String : Maybe<std::string_view> {
  using Maybe::Maybe;
  constexpr String(const char* text) : Maybe(text) {}
};

struct Bytes : Maybe<std::string_view> {
  using Maybe::Maybe;
  static constexpr bool kScalar = false;
};

// Names a type without letting a call deduce it from there, so that a literal converts to it.
template <typename T>
struct Identity {
  using Type = T;
};
template <typename T>
using Same = typename Identity<T>::Type;

// A borrowed callable. Unlike std::function it allocates nothing and is quick to compile.
template <typename Result, typename... Args>
class Callback {
 public:
  template <typename F, typename = decltype(&F::operator())>
  Callback(const F& callable)
      : callable_(&callable),
        call_([](const void* f, Args... args) -> Result { return (*static_cast<const F*>(f))(args...); }) {}

  Result operator()(Args... args) const { return call_(callable_, args...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

// Gives the next condition its full allowance of list elements to visit.
void Begin();
// Takes from that allowance, and says whether any is left.
bool Spend(int64_t steps);

// Owns the lists and strings that this thread computes during its lifetime.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  static void* Allocate(size_t bytes);

 private:
  void* const newest_;
};

// Logic. A side that may be costly is passed as a lambda, and is evaluated only if it matters.

inline bool IsTrue(Bool a) { return a.decided && a.value; }
inline bool IsFalse(Bool a) { return a.decided && !a.value; }

Bool operator!(Bool a);
Bool operator&&(Bool a, Bool b);
Bool operator||(Bool a, Bool b);
Bool operator&&(Bool a, Callback<Bool> b);
Bool operator||(Bool a, Callback<Bool> b);

template <typename T>
Bool Decided(T a) {
  return a.decided;
}

template <typename T>
T If(Bool test, Same<T> yes, Same<T> no) {
  return !test.decided ? T() : test.value ? yes : no;
}

template <typename T>
T If(Bool test, Callback<Same<T>> yes, Callback<Same<T>> no) {
  return !test.decided ? T() : test.value ? yes() : no();
}

// Comparison

#define OPRULES_COMPARISON(op)                                         \
  template <typename T>                                                \
  Bool operator op(Maybe<T> a, Same<Maybe<T>> b) {                     \
    return a.decided && b.decided ? Bool(a.value op b.value) : Bool(); \
  }
OPRULES_COMPARISON(==)
OPRULES_COMPARISON(!=)
OPRULES_COMPARISON(<)
OPRULES_COMPARISON(<=)
OPRULES_COMPARISON(>)
OPRULES_COMPARISON(>=)
#undef OPRULES_COMPARISON

Bool operator==(String a, String b);
Bool operator!=(String a, String b);
Bool operator==(Bytes a, Bytes b);
Bool operator!=(Bytes a, Bytes b);

// -1, 0 or 1. Each part between dots counts as its leading digits, and a missing part as 0.
Int CompareVersions(String a, String b);

// Numbers

#define OPRULES_ARITHMETIC(T) \
  T operator-(T a);           \
  T operator+(T a, T b);      \
  T operator-(T a, T b);      \
  T operator*(T a, T b);      \
  T operator/(T a, T b);      \
  T Pow(T a, T b);            \
  T Abs(T a);                 \
  Int ToInt(T a);             \
  Float ToFloat(T a);         \
  T Min(T a, T b);            \
  T Max(T a, T b);            \
  Double ToDouble(T a);
OPRULES_ARITHMETIC(Int)
OPRULES_ARITHMETIC(Float)
OPRULES_ARITHMETIC(Double)
#undef OPRULES_ARITHMETIC

Int Exact(int64_t value);
Int Round(Double a);
Int Floor(Double a);
Int Ceil(Double a);
Int operator%(Int a, Int b);
Int BitAnd(Int a, Int b);
Bool Bit(Int mask, Int i);
Int ToInt(Bool a);
Float Log2(Float a);
Double Log2(Double a);
Double Sqrt(Double a);
Double Exp(Double a);
Double Log(Double a);
Double Tanh(Double a);
Double Erf(Double a);

// Undecided if the member is newer than the catalogue.
template <typename Enum>
Maybe<Enum> Catalogued(Enum member) {
  return NameOf(member) ? member : Maybe<Enum>();
}

// The schema's code for an enum's member.
template <typename Enum>
Int Code(Maybe<Enum> a) {
  return a.decided ? Int(static_cast<int64_t>(a.value)) : Int();
}

// Strings

Int Size(String text);
String operator+(String a, String b);
Bool StartsWith(String text, String part);
Bool EndsWith(String text, String part);
Bool Contains(String text, String part);
String ToString(Int a);
inline String ToString(String a) { return a; }

template <typename Enum>
String ToString(Maybe<Enum> a) {
  return a.decided ? NameOf(a.value) : String();
}

// Bytes

// Little-endian numbers at any alignment. Integers saturate at kMaxInt.
int64_t LoadInt(const char* data, int size, bool is_signed);
float LoadFloat(const char* data);
double LoadDouble(const char* data);

Int Size(Bytes bytes);
Bool FlexHas(Bytes bytes, String key);
Bool FlexBool(Bytes bytes, String key);
Int FlexInt(Bytes bytes, String key);
Float FlexFloat(Bytes bytes, String key);
String FlexString(Bytes bytes, String key);
Int StructInt(Bytes bytes, Int offset);
Float StructFloat(Bytes bytes, Int offset);

}  // namespace oprules

#endif  // OPRULES_VALUE_H_
