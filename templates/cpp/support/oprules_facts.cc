#include "oprules_facts.h"

namespace oprules {
namespace {

template <typename T>
int64_t SizeOf(const std::vector<T>& items) {
  return static_cast<int64_t>(items.size());
}

template <typename T>
bool Holds(const std::vector<T>& items, int index) {
  return index >= 0 && index < SizeOf(items);
}

template <typename T, typename Element>
List<T> Borrow(const std::vector<Element>& items) {
  const auto read = [](const List<T>& list, int64_t i) { return T(static_cast<const Element*>(list.data)[i]); };
  return {items.data(), SizeOf(items), read};
}

// Entities 0 to `size` of an owner.
template <typename T, typename Owner>
List<T> Each(const Owner* owner, int64_t size) {
  const auto read = [](const List<T>& list, int64_t i) { return T(static_cast<const Owner*>(list.owner), i); };
  return {nullptr, size, read, owner};
}

Tensor TensorAt(const SubgraphFacts* owner, int index) {
  return Holds(owner->tensors, index) ? Tensor(owner, index) : Tensor(nullptr, 0);
}

List<Tensor> Operands(const SubgraphFacts* owner, const std::vector<int>& indices) {
  const auto read = [](const List<Tensor>& list, int64_t i) {
    return TensorAt(static_cast<const SubgraphFacts*>(list.owner), static_cast<const int*>(list.data)[i]);
  };
  return {indices.data(), SizeOf(indices), read, owner};
}

SubgraphFacts Link(const ModelFacts* model, const SubgraphView& view) {
  std::vector<TensorFacts> tensors(view.tensors.size());
  TensorFacts omitted;
  const auto at = [&](int i) -> TensorFacts& { return Holds(tensors, i) ? tensors[static_cast<size_t>(i)] : omitted; };
  for (const int input : view.inputs) at(input).is_input = true;
  for (const int output : view.outputs) at(output).is_output = true;
  int index = 0;
  for (const NodeView& node : view.nodes) {
    for (const int output : node.outputs) at(output).producer = index;
    for (const int input : node.inputs) {
      std::vector<int>& consumers = at(input).consumers;
      if (consumers.empty() || consumers.back() != index) consumers.push_back(index);
    }
    ++index;
  }
  return {model, &view, std::move(tensors)};
}

// The size of computed strings is known only when the graph runs.
void MarkUnsized(const SubgraphFacts& subgraph, const std::vector<int>& outputs) {
  for (const int output : outputs) {
    const Tensor tensor = TensorAt(&subgraph, output);
    if (IsTrue(!tensor.stored() && (tensor.type() == TensorType::kString || tensor.type() == TensorType::kVariant))) {
      subgraph.tensors[tensor.at].dynamic = true;
    }
  }
}

// Nodes are prepared in order, and each one's conditions read what the earlier ones left.
void Prepare(const SubgraphFacts& subgraph) {
  subgraph.prepared = true;
  MarkUnsized(subgraph, subgraph.view->outputs);
  for (int64_t i = 0; i < SizeOf(subgraph.view->nodes); ++i) {
    const Scratch scratch;
    const Node node(&subgraph, i);
    Bool dynamic = MakesDynamic(node);
    for (const int input : node.view().inputs) {
      const Tensor tensor = TensorAt(&subgraph, input);
      if (tensor.owner) dynamic = dynamic || tensor.dynamic();
    }
    const Bool precomputed = IsTrue(dynamic) ? Bool(false) : Precomputes(node);
    for (const int output : node.view().outputs) {
      if (!Holds(subgraph.tensors, output)) continue;
      const TensorFacts& tensor = subgraph.tensors[static_cast<size_t>(output)];
      if (!IsFalse(dynamic)) tensor.dynamic = dynamic;
      if (!IsFalse(precomputed)) tensor.precomputed = precomputed;
    }
    MarkUnsized(subgraph, node.view().outputs);
  }
}

const TensorFacts& FactsOf(Tensor tensor) { return tensor.owner->tensors[tensor.at]; }

const TensorFacts& Prepared(Tensor tensor) {
  if (!tensor.owner->prepared) Prepare(*tensor.owner);
  return FactsOf(tensor);
}

const SubgraphFacts* FactsOf(Subgraph subgraph) { return &subgraph.owner->subgraphs[subgraph.at]; }
const SignatureView& ViewOf(Signature signature) { return signature.owner->view.signatures[signature.at]; }

List<Tensor> Operands(Signature signature, const std::vector<int>& indices) {
  const int subgraph = ViewOf(signature).subgraph;
  if (!Holds(signature.owner->subgraphs, subgraph)) return {};
  return Operands(FactsOf(Subgraph(signature.owner, subgraph)), indices);
}

}  // namespace

ModelFacts::ModelFacts(const ModelView& model) : view(model) {
  for (const SubgraphView& subgraph : model.subgraphs) subgraphs.push_back(Link(this, subgraph));
}

// Defines a fact that only what is present has.
#define OPRULES_FACT(Type, name, ...) \
  Type name() const {                 \
    if (!owner) return {};            \
    return __VA_ARGS__;               \
  }

Bool Tensor::present() const { return decided ? Bool(owner != nullptr) : Bool(); }
Int Tensor::dim(Int i) const { return shape()[IsTrue(i < 0) ? rank() + i : i]; }
OPRULES_FACT(Int, Tensor::index, static_cast<int64_t>(at))
OPRULES_FACT(String, Tensor::name, view().name)
OPRULES_FACT(Maybe<TensorType>, Tensor::type, Catalogued(view().type))
OPRULES_FACT(Int, Tensor::rank, SizeOf(view().shape))
OPRULES_FACT(List<Int>, Tensor::shape, Borrow<Int>(view().shape))
OPRULES_FACT(List<Int>, Tensor::signature, view().signature.empty() ? shape() : Borrow<Int>(view().signature))
OPRULES_FACT(Bool, Tensor::has_rank, view().has_rank)
OPRULES_FACT(Bool, Tensor::stored, view().stored)
OPRULES_FACT(Int, Tensor::stored_bytes, view().stored ? Size(view().data) : Int(0))
OPRULES_FACT(Bool, Tensor::detached, view().detached)
OPRULES_FACT(Bool, Tensor::constant, view().stored || FactsOf(*this).folded)
OPRULES_FACT(Bool, Tensor::precomputed, Prepared(*this).precomputed)
OPRULES_FACT(Bool, Tensor::dynamic, Prepared(*this).dynamic)
OPRULES_FACT(Bool, Tensor::variable, view().variable)
OPRULES_FACT(Bool, Tensor::sparse, view().sparse)
OPRULES_FACT(Maybe<Quantization>, Tensor::quantization, view().quantization)
OPRULES_FACT(Float, Tensor::scale, If<Float>(quantization() == Quantization::kPerTensor, scales()[0], 0))
OPRULES_FACT(Int, Tensor::zero_point,
             If<Int>(quantization() == Quantization::kPerTensor && Size(zero_points()) > 0, zero_points()[0], 0))
OPRULES_FACT(List<Float>, Tensor::scales, Borrow<Float>(view().scales))
OPRULES_FACT(List<Int>, Tensor::zero_points, Borrow<Int>(view().zero_points))
OPRULES_FACT(Int, Tensor::channel_axis, view().channel_axis)
OPRULES_FACT(Int, Tensor::block_size, view().knows_blocks ? Int(view().block_size) : Int())
OPRULES_FACT(Tensor, Tensor::block_scales, view().knows_blocks ? TensorAt(owner, view().block_scales) : Tensor())
OPRULES_FACT(Tensor, Tensor::block_zero_points,
             view().knows_blocks ? TensorAt(owner, view().block_zero_points) : Tensor())
OPRULES_FACT(Bool, Tensor::is_input, FactsOf(*this).is_input)
OPRULES_FACT(Bool, Tensor::is_output, FactsOf(*this).is_output)
OPRULES_FACT(Node, Tensor::producer,
             FactsOf(*this).producer < 0 ? Node(nullptr, 0) : Node(owner, FactsOf(*this).producer))

List<Node> Tensor::consumers() const {
  if (!owner) return {};
  const auto read = [](const List<Node>& list, int64_t i) {
    return Node(static_cast<const SubgraphFacts*>(list.owner), static_cast<const int*>(list.data)[i]);
  };
  return {FactsOf(*this).consumers.data(), SizeOf(FactsOf(*this).consumers), read, owner};
}

Bool Node::present() const { return decided ? Bool(owner != nullptr) : Bool(); }
Tensor Node::input(int64_t i) const { return i < inputs().size ? inputs().At(i) : Tensor(nullptr, 0); }
Tensor Node::output(int64_t i) const { return i < outputs().size ? outputs().At(i) : Tensor(nullptr, 0); }
OPRULES_FACT(Model, Node::model, Model(owner->model, 0))
OPRULES_FACT(Int, Node::index, static_cast<int64_t>(at))
OPRULES_FACT(Maybe<Op>, Node::op, Catalogued(view().op))
OPRULES_FACT(String, Node::custom_name, view().custom_name)
OPRULES_FACT(Int, Node::version, view().version)
OPRULES_FACT(List<Tensor>, Node::inputs, Operands(owner, view().inputs))
OPRULES_FACT(List<Tensor>, Node::outputs, Operands(owner, view().outputs))
OPRULES_FACT(List<Tensor>, Node::intermediates,
             view().knows_intermediates ? Operands(owner, view().intermediates) : List<Tensor>())
OPRULES_FACT(Bool, Node::has_options, view().has_options)
OPRULES_FACT(Bytes, Node::custom_options, view().custom_options)
OPRULES_FACT(Subgraph, Node::subgraph, Subgraph(owner->model, owner - owner->model->subgraphs.data()))

const OptionView* Node::FindOption(std::string_view name) const {
  if (!owner) return nullptr;
  for (const OptionView& option : view().options) {
    if (option.name == name) return &option;
  }
  return nullptr;
}

Bool FromNumber(double number, Bool) { return number != 0; }
Float FromNumber(double number, Float) { return ToFloat(Double(number)); }

Int FromNumber(double number, Int) {
  const Double limit = ToDouble(Int(kMaxInt));
  return ToInt(Max(-limit, Min(limit, number)));
}

OPRULES_FACT(Int, Subgraph::index, owner->view.whole ? Int(static_cast<int64_t>(at)) : Int())
OPRULES_FACT(String, Subgraph::name, owner->view.whole ? String(FactsOf(*this)->view->name) : String())
OPRULES_FACT(List<Tensor>, Subgraph::inputs, Operands(FactsOf(*this), FactsOf(*this)->view->inputs))
OPRULES_FACT(List<Tensor>, Subgraph::outputs, Operands(FactsOf(*this), FactsOf(*this)->view->outputs))
OPRULES_FACT(List<Tensor>, Subgraph::tensors, Each<Tensor>(FactsOf(*this), SizeOf(FactsOf(*this)->tensors)))
OPRULES_FACT(List<Node>, Subgraph::nodes, Each<Node>(FactsOf(*this), SizeOf(FactsOf(*this)->view->nodes)))

OPRULES_FACT(String, Signature::key, ViewOf(*this).key)
OPRULES_FACT(Int, Signature::subgraph, ViewOf(*this).subgraph)
OPRULES_FACT(List<String>, Signature::input_names, Borrow<String>(ViewOf(*this).input_names))
OPRULES_FACT(List<String>, Signature::output_names, Borrow<String>(ViewOf(*this).output_names))
OPRULES_FACT(List<Tensor>, Signature::inputs, Operands(*this, ViewOf(*this).inputs))
OPRULES_FACT(List<Tensor>, Signature::outputs, Operands(*this, ViewOf(*this).outputs))

OPRULES_FACT(List<Subgraph>, Model::subgraphs,
             owner->view.whole ? Each<Subgraph>(owner, SizeOf(owner->subgraphs)) : List<Subgraph>())
OPRULES_FACT(List<Signature>, Model::signatures,
             owner->view.whole ? Each<Signature>(owner, SizeOf(owner->view.signatures)) : List<Signature>())
OPRULES_FACT(List<String>, Model::metadata, owner->view.whole ? Borrow<String>(owner->view.metadata) : List<String>())

}  // namespace oprules
