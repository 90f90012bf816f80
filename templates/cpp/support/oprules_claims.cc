// Decides, of the nodes that pass the rules, which are fused and which cannot be mapped.
#include <algorithm>

#include "oprules_lowering.h"
#include "oprules_validator.h"

namespace oprules {
namespace {

// Giving up a fusion can split others. Past this many rounds of that, all are given up.
constexpr int kMaxFusionRounds = 16;

using Nodes = std::vector<size_t>;

bool Holds(const Nodes& indices, size_t index) {
  return std::find(indices.begin(), indices.end(), index) != indices.end();
}

Nodes TensorsAmong(const Lowering& out, std::vector<Operand> Operation::*side) {
  Nodes tensors;
  for (const Operation& operation : out.operations()) {
    for (const Operand& operand : operation.*side) {
      if (operand.kind == Operand::Kind::kTensor) tensors.push_back(static_cast<size_t>(operand.index));
    }
  }
  return tensors;
}

// Whether the nodes differ, and nothing outside them needs what any but the last computes.
bool IsSealed(const SubgraphFacts& subgraph, const Nodes& nodes) {
  const auto count = [&](size_t node) { return std::count(nodes.begin(), nodes.end(), node); };
  for (size_t i = 0; i + 1 < nodes.size(); ++i) {
    if (count(nodes[i]) > 1) return false;
    for (const int output : subgraph.view->nodes[nodes[i]].outputs) {
      if (static_cast<size_t>(output) >= subgraph.tensors.size()) continue;
      const TensorFacts& tensor = subgraph.tensors[static_cast<size_t>(output)];
      const auto is_outside = [&](int consumer) { return count(static_cast<size_t>(consumer)) == 0; };
      if (tensor.is_output || std::any_of(tensor.consumers.begin(), tensor.consumers.end(), is_outside)) return false;
    }
  }
  return true;
}

// The claims on one subgraph.
class Claims {
 public:
  Claims(const SubgraphFacts& subgraph, std::vector<Judgement>& nodes, const MappingTable& table)
      : errors(nodes.size()), subgraph_(subgraph), nodes_(nodes), table_(table) {
    // From the end, so that a fusion comes before those that end in one of its nodes.
    for (size_t root = nodes.size(); root-- > 0;) {
      for (size_t which = 0; which < table.fusions.size() && IsFree(root); ++which) TryFusion(which, root);
    }
    for (size_t node = 0; node < nodes.size(); ++node) MapAlone(node);
  }

  bool HasFusions() const { return !taken_.empty(); }

  std::vector<bool> Accepted() const {
    std::vector<bool> accepted;
    for (size_t i = 0; i < nodes_.size(); ++i) accepted.push_back(nodes_[i].supported() && errors[i].empty());
    return accepted;
  }

  // Gives up the fusions that lie in several partitions, or with `all` every one if any does. False if none does.
  bool GiveUpSplit(const std::vector<std::vector<int>>& partitions, bool all) {
    Nodes homes(nodes_.size());
    for (size_t home = 0; home < partitions.size(); ++home) {
      for (const int node : partitions[home]) homes[static_cast<size_t>(node)] = home;
    }
    const auto is_whole = [&](const Nodes& nodes) {
      return std::all_of(nodes.begin(), nodes.end(), [&](size_t node) { return homes[node] == homes[nodes.back()]; });
    };
    auto lost = std::stable_partition(taken_.begin(), taken_.end(), is_whole);
    if (lost == taken_.end()) return false;
    if (all) lost = taken_.begin();
    for (auto fusion = lost; fusion != taken_.end(); ++fusion) {
      for (const size_t node : *fusion) {
        nodes_[node].fusion = {};
        nodes_[node].fusion_root = -1;
        MapAlone(node);
      }
    }
    taken_.erase(lost, taken_.end());
    return true;
  }

  // By node: why it cannot be mapped, or nothing.
  std::vector<std::string> errors;

 private:
  bool IsFree(size_t node) const {
    return nodes_[node].supported() && nodes_[node].fold == Follows::kNone && nodes_[node].fusion.empty();
  }

  // `members` are the nodes of the fusion, if one is named.
  std::string ErrorOf(size_t node, std::string_view fusion = {}, const Nodes& members = {}) const {
    Lowering out;
    table_.map(fusion, Node(&subgraph_, static_cast<int64_t>(node)), out);
    if (!out.error().empty()) return out.error();
    const Nodes written = TensorsAmong(out, &Operation::outputs);
    for (const size_t tensor : written) {
      const int producer = subgraph_.tensors[tensor].producer;
      if (producer < 0 || nodes_[static_cast<size_t>(producer)].supported()) continue;
      return "The mapping writes the output of a refused node.";
    }
    // One tensor may feed a fusion twice, and the mapping may expect the second from outside.
    for (const size_t tensor : TensorsAmong(out, &Operation::inputs)) {
      const bool is_inner = Holds(members, static_cast<size_t>(subgraph_.tensors[tensor].producer));
      if (is_inner && !Holds(written, tensor)) return "The fusion reads a result that it does not compute.";
    }
    return {};
  }

  void MapAlone(size_t node) {
    if (IsFree(node)) errors[node] = ErrorOf(node);
  }

  void TryFusion(size_t which, size_t root) {
    const std::string_view id = table_.fusions[which];
    const Scratch scratch;
    Begin();
    const List<Node> others = table_.members(which, Node(&subgraph_, static_cast<int64_t>(root)));
    if (!others.decided) return;
    Nodes nodes;
    for (int64_t i = 0; i < others.size; ++i) {
      if (!others.At(i).owner || !IsFree(others.At(i).at)) return;
      nodes.push_back(others.At(i).at);
    }
    nodes.push_back(root);
    if (!IsSealed(subgraph_, nodes) || !ErrorOf(root, id, nodes).empty()) return;
    for (const size_t node : nodes) {
      nodes_[node].fusion = id;
      nodes_[node].fusion_root = static_cast<int>(root);
    }
    taken_.push_back(std::move(nodes));
  }

  const SubgraphFacts& subgraph_;
  std::vector<Judgement>& nodes_;
  const MappingTable& table_;
  std::vector<Nodes> taken_;
};

// The pack itself says that the real backend claims such a node, and then fails.
bool Aborts(const Judgement& node) {
  return std::any_of(node.hazards.begin(), node.hazards.end(), [](const Violation& hazard) {
    return hazard.effect == Effect::kAbortsSetup && !hazard.undecided;
  });
}

// The op as the pack names it.
std::string KeyOf(Node node, const std::vector<std::string_view>& named) {
  const NodeView& view = node.view();
  const std::string name = view.op == Op::kCustom               ? "custom:" + std::string(view.custom_name)
                           : view.op == Op::kStablehloComposite ? "composite:" + std::string(CompositeName(node))
                                                                : "";
  for (const std::string_view key : named) {
    if (key.back() == '*' ? HasPrefix(name, key.substr(0, key.size() - 1)) : key == name) return std::string(key);
  }
  return NameOf(view.op);
}

}  // namespace

void Validator::ApplyMappings(const MappingTable& table) {
  for (size_t which = 0; which < nodes_.size(); ++which) {
    std::vector<Judgement>& nodes = nodes_[which];
    Claims claims(facts_.subgraphs[which], nodes, table);
    for (int round = 1; placement_.partitions && claims.HasFusions(); ++round) {
      const auto partitions = Group(which, WithFolds(which, claims.Accepted()));
      if (!claims.GiveUpSplit(partitions, round >= kMaxFusionRounds)) break;
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
      const std::string& error = claims.errors[i];
      nodes[i].mappable = error.empty();
      if (error.empty() || Aborts(nodes[i])) continue;
      const std::string op = KeyOf(Node(&facts_.subgraphs[which], static_cast<int64_t>(i)), table.named);
      const bool undecided = error == kUnknownValue;
      nodes[i].violations = {{std::string(placement_.id) + "/" + op + "/mapping", error, undecided}};
      nodes[i].verdict = undecided ? Verdict::kUnknown : Verdict::kUnsupported;
      if (!undecided) nodes[i].hazards.clear();
    }
  }
  FindCovered();
}

}  // namespace oprules
