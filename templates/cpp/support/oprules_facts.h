// A model as conditions see it. Every fact of an absent tensor or node but `present` is undecided.
#ifndef OPRULES_FACTS_H_
#define OPRULES_FACTS_H_

#include "oprules_list.h"
#include "oprules_view.h"

namespace oprules {

struct ModelFacts;
struct Node;
struct Subgraph;
struct Model;

// What follows about a tensor from the graph around it.
struct TensorFacts {
  int producer = -1;
  std::vector<int> consumers;
  bool is_input = false;
  bool is_output = false;
  bool folded = false;
  mutable Bool dynamic = false;
  mutable Bool precomputed = false;
};

struct SubgraphFacts {
  const ModelFacts* model;
  const SubgraphView* view;
  std::vector<TensorFacts> tensors;
  mutable bool prepared = false;
};

struct ModelFacts {
  explicit ModelFacts(const ModelView& model);
  ModelFacts(const ModelFacts&) = delete;
  ModelFacts& operator=(const ModelFacts&) = delete;

  const ModelView& view;
  std::vector<SubgraphFacts> subgraphs;
};

// One of its owner's tensors, nodes, subgraphs or signatures. Without an owner, it is absent.
template <typename Owner>
struct Entity {
  static constexpr bool kScalar = false;

  Entity() = default;
  Entity(const Owner* holder, int64_t position) : owner(holder), at(static_cast<size_t>(position)), decided(true) {}

  friend Bool operator==(Entity a, Entity b) {
    return a.decided && b.decided ? Bool(a.owner == b.owner && a.at == b.at) : Bool();
  }
  friend Bool operator!=(Entity a, Entity b) { return !(a == b); }
  friend bool Before(Entity a, Entity b) {
    if (a.owner == b.owner) return a.at < b.at;
    return reinterpret_cast<uintptr_t>(a.owner) < reinterpret_cast<uintptr_t>(b.owner);
  }

  const Owner* owner = nullptr;
  size_t at = 0;
  bool decided = false;
};

struct Tensor : Entity<SubgraphFacts> {
  using Entity::Entity;
  // Only of a tensor that is present.
  const TensorView& view() const { return owner->view->tensors[at]; }

  Bool present() const;
  Int index() const;
  String name() const;
  Maybe<TensorType> type() const;
  Int rank() const;
  List<Int> shape() const;
  List<Int> signature() const;
  Int dim(Int i) const;
  Bool has_rank() const;
  Int elements() const;
  Bool stored() const;
  Int stored_bytes() const;
  Bool detached() const;
  Bool constant() const;
  Bool precomputed() const;
  Bool dynamic() const;
  Bool variable() const;
  Bool sparse() const;
  Maybe<Quantization> quantization() const;
  Float scale() const;
  Int zero_point() const;
  List<Float> scales() const;
  List<Int> zero_points() const;
  Int channel_axis() const;
  Int block_size() const;
  Tensor block_scales() const;
  Tensor block_zero_points() const;
  List<Int> values() const;
  List<Float> floats() const;
  Bool is_input() const;
  Bool is_output() const;
  Node producer() const;
  List<Node> consumers() const;
};

// The last argument only picks the overload.
Bool FromNumber(double number, Bool);
Int FromNumber(double number, Int);
Float FromNumber(double number, Float);
template <typename Enum>
Maybe<Enum> FromNumber(double number, Maybe<Enum>) {
  return number >= 0 && number <= 0xffff ? Catalogued(static_cast<Enum>(static_cast<int>(number))) : Maybe<Enum>();
}

inline String FromOption(const OptionView& option, String) { return option.text; }
inline Bytes FromOption(const OptionView& option, Bytes) { return option.text; }
template <typename T>
T FromOption(const OptionView& option, T) {
  return option.numbers.size() == 1 ? FromNumber(option.numbers.front(), T()) : T();
}
template <typename T>
List<T> FromOption(const OptionView& option, List<T>) {
  const auto read = [](const List<T>& list, int64_t i) {
    return FromNumber(static_cast<const double*>(list.data)[i], T());
  };
  return {option.numbers.data(), static_cast<int64_t>(option.numbers.size()), read};
}

struct Node : Entity<SubgraphFacts> {
  using Entity::Entity;
  // Only of a node that is present.
  const NodeView& view() const { return owner->view->nodes[at]; }
  Tensor input(int64_t i) const;
  Tensor output(int64_t i) const;
  Model model() const;

  Bool present() const;
  Int index() const;
  Maybe<Op> op() const;
  String custom_name() const;
  Int version() const;
  List<Tensor> inputs() const;
  List<Tensor> outputs() const;
  List<Tensor> intermediates() const;
  Bool has_options() const;
  Bytes custom_options() const;
  Subgraph subgraph() const;

  template <typename T>
  T option(std::string_view name) const {
    const OptionView* const found = FindOption(name);
    return found ? FromOption(*found, T()) : T();
  }
  const OptionView* FindOption(std::string_view name) const;
};

struct Subgraph : Entity<ModelFacts> {
  using Entity::Entity;

  Int index() const;
  String name() const;
  List<Tensor> inputs() const;
  List<Tensor> outputs() const;
  List<Tensor> tensors() const;
  List<Node> nodes() const;
};

struct Signature : Entity<ModelFacts> {
  using Entity::Entity;

  String key() const;
  Int subgraph() const;
  List<String> input_names() const;
  List<String> output_names() const;
  List<Tensor> inputs() const;
  List<Tensor> outputs() const;
};

struct Model : Entity<ModelFacts> {
  using Entity::Entity;

  List<Subgraph> subgraphs() const;
  List<Signature> signatures() const;
  List<String> metadata() const;
};

// What the runtime does to a node's outputs while it prepares the graph.
Bool MakesDynamic(Node node);
Bool Precomputes(Node node);
// Whether the node keeps its order among others of its kind.
Bool IsStateful(Node node);

// Whether a constant's data is too short for its shape.
bool IsShortOfElements(const TensorView& tensor);

}  // namespace oprules

#endif  // OPRULES_FACTS_H_
