// How the runtime groups the nodes that a backend takes.
#include <algorithm>

#include "oprules_validator.h"

namespace oprules {
namespace {

using Partitions = std::vector<std::vector<int>>;

bool KeepsOrder(Node node) {
  const Scratch scratch;
  Begin();
  const auto is_resource = [](Tensor tensor) { return tensor.type() == TensorType::kResource; };
  return !IsFalse(IsStateful(node)) || IsTrue(Exists(node.inputs() + node.outputs(), is_resource));
}

// TFLite's partitioner takes the first node that is ready, then all of that side that are or become ready, and so on.
Partitions ByDependencies(const SubgraphFacts& subgraph, const std::vector<bool>& taken) {
  std::vector<std::vector<size_t>> successors(taken.size());
  std::vector<int> waiting(taken.size());
  const auto follow = [&](int from, size_t to) {
    if (from < 0) return;
    successors[static_cast<size_t>(from)].push_back(to);
    ++waiting[to];
  };
  int last_stateful = -1;
  for (size_t i = 0; i < taken.size(); ++i) {
    for (const int input : subgraph.view->nodes[i].inputs) {
      const auto tensor = static_cast<size_t>(input);
      if (tensor < subgraph.tensors.size()) follow(subgraph.tensors[tensor].producer, i);
    }
    if (!KeepsOrder(Node(&subgraph, static_cast<int64_t>(i)))) continue;
    follow(last_stateful, i);
    last_stateful = static_cast<int>(i);
  }
  std::vector<int> ready[2];
  bool side = false;
  for (size_t i = taken.size(); i-- > 0;) {
    if (waiting[i] > 0) continue;
    side = taken[i];
    ready[side].push_back(static_cast<int>(i));
  }
  Partitions partitions;
  for (; !ready[side].empty(); side = !side) {
    std::vector<int>& nodes = ready[side];
    for (size_t at = 0; at < nodes.size(); ++at) {
      for (const size_t next : successors[static_cast<size_t>(nodes[at])]) {
        if (--waiting[next] == 0) ready[taken[next]].push_back(static_cast<int>(next));
      }
    }
    std::sort(nodes.begin(), nodes.end());
    if (side) partitions.push_back(nodes);
    nodes.clear();
  }
  return partitions;
}

}  // namespace

Partitions ConsecutiveRuns(const std::vector<bool>& taken) {
  Partitions runs;
  for (size_t i = 0; i < taken.size(); ++i) {
    if (taken[i] && (i == 0 || !taken[i - 1])) runs.emplace_back();
    if (taken[i]) runs.back().push_back(static_cast<int>(i));
  }
  return runs;
}

Partitions Validator::Group(size_t subgraph, const std::vector<bool>& taken) const {
  return placement_.consecutive ? ConsecutiveRuns(taken) : ByDependencies(facts_.subgraphs[subgraph], taken);
}

std::vector<bool> Validator::WithFolds(size_t subgraph, const std::vector<bool>& accepted) const {
  const bool whole_graph = std::find(accepted.begin(), accepted.end(), false) == accepted.end();
  std::vector<bool> taken = accepted;
  for (size_t i = 0; i < taken.size(); ++i) {
    const Follows follows = nodes_[subgraph][i].fold;
    if (follows == Follows::kNone) continue;
    const Node node(&facts_.subgraphs[subgraph], static_cast<int64_t>(i));
    bool all = true;
    bool any = false;
    for (int64_t output = 0; output < node.outputs().size; ++output) {
      const List<Node> consumers = node.output(output).consumers();
      for (int64_t k = 0; k < consumers.size; ++k) {
        all = all && accepted[consumers.At(k).at];
        any = any || accepted[consumers.At(k).at];
      }
    }
    const bool goes = follows == Follows::kAllConsumers ? all : follows == Follows::kAnyConsumer ? any : whole_graph;
    if (!goes) taken[i] = false;
  }
  return taken;
}

}  // namespace oprules
