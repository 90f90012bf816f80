#include "oprules_validator.h"

#include <algorithm>
#include <charconv>

namespace oprules {
namespace {

Verdict VerdictOf(const std::vector<Violation>& violations) {
  for (const Violation& violation : violations) {
    if (!violation.undecided) return Verdict::kUnsupported;
  }
  return violations.empty() ? Verdict::kSupported : Verdict::kUnknown;
}

Bool NewerThanCatalogue(Tensor tensor) { return tensor.present() && !Decided(tensor.type()); }

Violation Uncatalogued(std::string_view pack, const std::string& what) {
  return {std::string(pack) + "/all/catalogue",
          "The " + what + " is newer than this release's catalogue, so no rule can judge it.", true};
}

}  // namespace

bool ParseParameter(std::string_view text, std::string& value) {
  value = text;
  return true;
}

bool ParseVersion(std::string_view text, std::string& value) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_part = [&](char c) {
    const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    return is_digit(c) || is_letter || c == '_' || c == '.' || c == '+' || c == '-';
  };
  if (text.empty() || !is_digit(text.front()) || !std::all_of(text.begin(), text.end(), is_part)) return false;
  return ParseParameter(text, value);
}

bool ParseParameter(std::string_view text, int64_t& value, int64_t min, int64_t max) {
  int64_t parsed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), parsed);
  if (error != std::errc() || end != text.data() + text.size() || parsed < min || parsed > max) return false;
  value = parsed;
  return true;
}

bool ParseParameter(std::string_view text, bool& value) {
  if (text != "true" && text != "false") return false;
  value = text == "true";
  return true;
}

// Each of these leaves the allowance full, for the condition that comes next.

void Judge::Fold(Follows follows, Callback<Bool> when) {
  if (Judging() && IsTrue(when())) result_.fold = follows;
  Begin();
}

void Judge::Kernel(std::string_view id, Use use, Callback<Bool> when) {
  if (kernel_chosen_ || !granted_ || !result_.violations.empty()) return;
  const Bool taken = when();
  kernel_chosen_ = !IsFalse(taken);
  if (IsTrue(taken)) {
    result_.kernel = use;
    result_.kernel_case = id;
  }
  Begin();
}

Judge& Judge::Rule(std::string_view id, std::string_view says) {
  id_ = id;
  says_ = says;
  skipped_ = !Judging();
  applies_ = true;
  Begin();
  return *this;
}

Judge& Judge::Needs(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    skipped_ = skipped_ || std::find(unmet_.begin(), unmet_.end(), name) != unmet_.end();
  }
  return *this;
}

Judge& Judge::When(Bool when) {
  applies_ = when;
  return *this;
}

void Judge::Warn(Effect effect, Bool check) {
  Begin();
  const Bool holds = !applies_ || check;
  if (!skipped_ && IsTrue(holds)) return;
  unmet_.push_back(id_.substr(id_.rfind('/') + 1));
  if (skipped_) return;
  std::vector<Violation>& list = effect == Effect::kNone ? result_.violations : result_.hazards;
  list.push_back({std::string(id_), std::string(says_), !holds.decided, effect});
}

void Validator::JudgeAll(Callback<void, Node, Judge&> judge_node, Callback<void, Model, Judge&> judge_model) {
  Begin();
  for (SubgraphFacts& subgraph : facts_.subgraphs) {
    std::vector<Judgement>& judgements = nodes_.emplace_back();
    for (size_t i = 0; i < subgraph.view->nodes.size(); ++i) {
      const Node node(&subgraph, static_cast<int64_t>(i));
      Judge judge;
      judge_node(node, judge);
      judgements.push_back(Conclude(node, judge));
      for (int64_t k = 0; judgements.back().fold != Follows::kNone && k < node.outputs().size; ++k) {
        if (node.output(k).owner) subgraph.tensors[node.output(k).at].folded = true;
      }
    }
  }
  Judge judge;
  judge.Grant();
  judge_model(WholeModel(), judge);
  model_ = std::move(judge.result_);
  model_.verdict = VerdictOf(model_.violations);
  FindCovered();
}

void Validator::FindCovered() {
  const size_t count = nodes_.size();
  const auto each_call = [&](size_t caller, auto visit) {
    const auto& nodes = facts_.subgraphs[caller].view->nodes;
    for (size_t node = 0; node < nodes.size(); ++node) {
      for (const OptionView& option : nodes[node].options) {
        if (std::string_view(option.name).find("subgraph") == std::string_view::npos) continue;
        for (const auto number : option.numbers) {
          if (number >= 0 && static_cast<size_t>(number) < count) visit(node, static_cast<size_t>(number));
        }
      }
    }
  };
  std::vector<bool> called(count);
  for (size_t i = 0; i < count; ++i) each_call(i, [&](size_t, size_t callee) { called[callee] = callee > 0; });
  for (const auto& signature : facts_.view.signatures) {
    if (static_cast<size_t>(signature.subgraph) < count) called[static_cast<size_t>(signature.subgraph)] = false;
  }
  covered_ = called;
  std::vector<size_t> running;
  for (size_t i = 0; i < count; ++i) {
    if (!called[i]) running.push_back(i);
  }
  while (!running.empty()) {
    const size_t caller = running.back();
    running.pop_back();
    each_call(caller, [&](size_t node, size_t callee) {
      const Judgement& judged = nodes_[caller][node];
      const bool composite = facts_.subgraphs[caller].view->nodes[node].op == Op::kStablehloComposite;
      const bool whole = composite && judged.supported() && (placement_.partitions || judged.whole);
      if (!covered_[callee] || (whole && !(HasFallback() && IsBlocked(caller)))) return;
      covered_[callee] = false;
      running.push_back(callee);
    });
  }
}

Judgement Validator::Conclude(Node node, Judge& judge) const {
  Judgement result = std::move(judge.result_);
  if (!node.op().decided) {
    result.violations.push_back(Uncatalogued(placement_.id, "op"));
  } else if (!judge.granted_) {
    const NodeView& view = node.view();
    const std::string op = view.op == Op::kCustom ? "custom:" + std::string(view.custom_name) : NameOf(view.op);
    result.violations.push_back(
        {std::string(placement_.id) + "/" + op + "/op", std::string(placement_.name) + " does not take this op."});
  } else if (IsTrue(Exists(node.inputs() + node.outputs(), [](Tensor t) { return NewerThanCatalogue(t); }))) {
    result.violations.push_back(Uncatalogued(placement_.id, "tensor type"));
  }
  Begin();
  result.verdict = VerdictOf(result.violations);
  if (result.verdict == Verdict::kUnsupported) result.hazards.clear();
  return result;
}

Node Validator::NodeAt(int node, int subgraph) const {
  const auto which = static_cast<size_t>(subgraph);
  const bool exists = which < nodes_.size() && static_cast<size_t>(node) < nodes_[which].size();
  return exists ? Node(&facts_.subgraphs[which], node) : Node(nullptr, 0);
}

const Judgement& Validator::Validate(int node, int subgraph) const {
  const Node found = NodeAt(node, subgraph);
  return found.owner ? nodes_[static_cast<size_t>(subgraph)][found.at] : missing_;
}

bool Validator::IsBlocked(size_t subgraph) const {
  if (!model_.supported()) return true;
  if (!IsTrue(placement_.static_only)) return false;
  Begin();
  // The runtime never reaches the subgraphs after a dynamic one.
  for (size_t earlier = 0; earlier <= subgraph; ++earlier) {
    const SubgraphFacts& facts = facts_.subgraphs[earlier];
    for (size_t i = 0; i < facts.tensors.size(); ++i) {
      const Bool dynamic = Tensor(&facts, static_cast<int64_t>(i)).dynamic();
      // A delegate cannot see into the bodies of loops, but the runtime can, and holds a static-only one to the rule.
      if (facts_.view.whole ? !IsFalse(dynamic) : IsTrue(dynamic)) return true;
    }
  }
  return false;
}

std::vector<bool> Validator::Candidates(int subgraph) const {
  const auto which = static_cast<size_t>(subgraph);
  if (which >= nodes_.size()) return {};
  const std::vector<Judgement>& nodes = nodes_[which];
  const auto is_accepted = [](const Judgement& node) { return node.supported() && node.mappable; };
  const auto all_supported = [&](const std::vector<Judgement>& each) {
    return std::all_of(each.begin(), each.end(), is_accepted);
  };
  if (covered_[which]) return std::vector<bool>(nodes.size());
  if (!HasFallback()) {
    bool runs = true;
    for (size_t i = 0; i < nodes_.size(); ++i) {
      runs = runs && (covered_[i] || (all_supported(nodes_[i]) && !IsBlocked(i)));
    }
    return std::vector<bool>(nodes.size(), runs);
  }
  std::vector<bool> accepted(nodes.size());
  if (IsBlocked(which)) return accepted;
  std::transform(nodes.begin(), nodes.end(), accepted.begin(), is_accepted);
  return WithFolds(which, accepted);
}

std::vector<int> Validator::KeepPartitions(std::vector<std::vector<int>> partitions) const {
  const auto larger = [](const std::vector<int>& a, const std::vector<int>& b) { return a.size() > b.size(); };
  std::stable_sort(partitions.begin(), partitions.end(), larger);
  std::vector<int> nodes;
  int64_t kept = 0;
  for (const std::vector<int>& partition : partitions) {
    const Int limit = placement_.max_partitions;
    const auto size = static_cast<int64_t>(partition.size());
    if (IsTrue(limit > 0 && limit == kept++) || IsTrue(placement_.min_nodes > size)) break;
    nodes.insert(nodes.end(), partition.begin(), partition.end());
  }
  std::sort(nodes.begin(), nodes.end());
  return nodes;
}

}  // namespace oprules
