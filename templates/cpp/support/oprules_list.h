// The lists of a condition. One that would hold an undecided element is undecided as a whole.
#ifndef OPRULES_LIST_H_
#define OPRULES_LIST_H_

#include <initializer_list>
#include <new>

#include "oprules_value.h"

namespace oprules {

// Borrows its elements, from the model or from the innermost Scratch.
template <typename T>
struct List {
  using Reader = T (*)(const List& list, int64_t i);
  static constexpr bool kScalar = false;

  List() = default;
  List(const void* elements, int64_t length, Reader reader, const void* holder = nullptr)
      : data(elements), owner(holder), size(length), read(reader), decided(true) {}

  T At(int64_t i) const { return read(*this, i); }
  T operator[](Int i) const { return i.decided && i.value >= 0 && i.value < size ? At(i.value) : T(); }

  const void* data = nullptr;
  const void* owner = nullptr;
  int64_t size = 0;
  Reader read = nullptr;
  bool decided = false;
};

// Fills a list of at most `capacity` elements.
template <typename T>
class ListWriter {
 public:
  explicit ListWriter(int64_t capacity)
      : items_(static_cast<T*>(Scratch::Allocate(static_cast<size_t>(capacity) * sizeof(T)))) {}

  void Add(T item) {
    decided_ = decided_ && item.decided;
    new (items_ + size_++) T(item);
  }
  void Add(List<T> items, int64_t start, int64_t end) {
    for (int64_t i = start; i < end; ++i) Add(items.At(i));
  }
  List<T> Finish() const { return decided_ ? List<T>(items_, size_, Read) : List<T>(); }

 private:
  static T Read(const List<T>& list, int64_t i) { return static_cast<const T*>(list.data)[i]; }

  T* const items_;
  int64_t size_ = 0;
  bool decided_ = true;
};

template <typename T>
List<T> ListOf(std::initializer_list<T> items) {
  ListWriter<T> list(static_cast<int64_t>(items.size()));
  for (const T& item : items) list.Add(item);
  return list.Finish();
}

template <typename T>
bool Visit(List<T> items) {
  return items.decided && Spend(items.size);
}

template <typename T>
Int Size(List<T> items) {
  return items.decided ? Int(items.size) : Int();
}

// Macros

// Whether `test` holds for each index below `size`.
Bool Every(int64_t size, Callback<Bool, int64_t> test);
// At least `size`, unless the allowance would run out before so many elements were visited.
int64_t Affordable(int64_t size);

template <typename T>
Bool All(List<T> items, Same<Callback<Bool, T>> test) {
  return items.decided ? Every(items.size, [&](int64_t i) { return test(items.At(i)); }) : Bool();
}

template <typename T>
Bool Exists(List<T> items, Same<Callback<Bool, T>> test) {
  return items.decided ? !Every(items.size, [&](int64_t i) { return !test(items.At(i)); }) : Bool();
}

template <typename Result, typename T>
List<Result> MapEach(List<T> items, Same<Callback<Result, T>> convert) {
  if (!items.decided) return {};
  ListWriter<Result> results(Affordable(items.size));
  for (int64_t i = 0; i < items.size; ++i) {
    const Result result = Spend(1) ? convert(items.At(i)) : Result();
    if (!result.decided) return {};
    results.Add(result);
  }
  return results.Finish();
}

template <typename T>
List<T> Filter(List<T> items, Same<Callback<Bool, T>> test) {
  const List<Bool> keep = MapEach<Bool>(items, test);
  if (!keep.decided) return {};
  ListWriter<T> kept(keep.size);
  for (int64_t i = 0; i < keep.size; ++i) {
    if (keep.At(i).value) kept.Add(items.At(i));
  }
  return kept.Finish();
}

// Comparison

template <typename T>
Bool operator==(List<T> a, List<T> b) {
  if (!a.decided || !b.decided) return {};
  return a.size == b.size ? Every(a.size, [&](int64_t i) { return a.At(i) == b.At(i); }) : Bool(false);
}

template <typename T>
Bool operator!=(List<T> a, List<T> b) {
  return !(a == b);
}

// Charges for a search through `size` scalars.
bool SpendOnSearch(int64_t size);

template <typename T>
Bool In(Same<T> item, List<T> items) {
  if (!item.decided || !items.decided) return {};
  if constexpr (T::kScalar) {
    if (!SpendOnSearch(items.size)) return {};
    for (int64_t i = 0; i < items.size; ++i) {
      if (IsTrue(item == items.At(i))) return true;
    }
    return false;
  } else {
    return Exists(items, [&](T other) { return item == other; });
  }
}

template <typename T>
Bool In(T item, std::initializer_list<Same<T>> items) {
  const Scratch scratch;
  return In<T>(item, ListOf<T>(items));
}

// New lists

List<Int> Range(Int start, Int end);
List<String> Split(String text, String separator);
String Join(List<String> items, String separator);

template <typename T>
List<T> operator+(List<T> a, List<T> b) {
  const bool first = Visit(a);
  if (!Visit(b) || !first) return {};
  ListWriter<T> both(a.size + b.size);
  both.Add(a, 0, a.size);
  both.Add(b, 0, b.size);
  return both.Finish();
}

template <typename T>
List<T> Slice(List<T> items, Int start, Int end) {
  if (!IsTrue(start >= 0 && start <= end && end <= Size(items)) || !Spend(end.value - start.value)) return {};
  ListWriter<T> part(end.value - start.value);
  part.Add(items, start.value, end.value);
  return part.Finish();
}

template <typename T>
List<T> Flatten(List<List<T>> lists) {
  int64_t total = 0;
  if (!lists.decided) return {};
  for (int64_t i = 0; i < lists.size; ++i) {
    if (!Spend(1) || !Visit(lists.At(i))) return {};
    total += lists.At(i).size;
  }
  ListWriter<T> flat(total);
  for (int64_t i = 0; i < lists.size; ++i) flat.Add(lists.At(i), 0, lists.At(i).size);
  return flat.Finish();
}

// The indices below `size` in stable order. If `unique`, only the first of each set of equals, in their old order.
List<Int> Order(int64_t size, bool unique, Callback<bool, int64_t, int64_t> before);

template <typename T>
bool Before(Maybe<T> a, Maybe<T> b) {
  // NaN sorts last.
  return a.value < b.value || (a.value == a.value && b.value != b.value);
}

template <typename T>
List<T> Reordered(List<T> items, bool unique) {
  if (!Visit(items)) return {};
  const auto before = [&](int64_t a, int64_t b) { return Before(items.At(a), items.At(b)); };
  const List<Int> order = Order(items.size, unique, before);
  ListWriter<T> result(order.size);
  for (int64_t i = 0; i < order.size; ++i) result.Add(items[order.At(i)]);
  return result.Finish();
}

template <typename T>
List<T> Sorted(List<T> items) {
  return Reordered(items, false);
}

template <typename T>
List<T> Distinct(List<T> items) {
  return Reordered(items, true);
}

// Reductions

template <typename T>
T Reduce(List<T> items, T (*step)(T, T), Same<T> total) {
  if (!Visit(items)) return {};
  for (int64_t i = 0; i < items.size; ++i) total = step(total, items.At(i));
  return total;
}

template <typename T>
T Sum(List<T> items) {
  return Reduce<T>(items, operator+, 0);
}

template <typename T>
T Product(List<T> items) {
  return Reduce<T>(items, operator*, 1);
}

template <typename T>
T Least(List<T> items) {
  return Reduce<T>(items, Min, items[0]);
}

template <typename T>
T Greatest(List<T> items) {
  return Reduce<T>(items, Max, items[0]);
}

}  // namespace oprules

#endif  // OPRULES_LIST_H_
