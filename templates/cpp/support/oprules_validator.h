// Verdicts, and the judge through which a pack's generated functions reach them.
#ifndef OPRULES_VALIDATOR_H_
#define OPRULES_VALIDATOR_H_

#include <string>

#include "oprules_facts.h"

namespace oprules {

enum class Verdict { kSupported, kUnsupported, kUnknown };
enum class Effect { kNone, kAbortsSetup, kWrongResults, kDriverDecides };
// Where a node that the backend computes ahead of time goes. kNone is a node that is not folded.
enum class Follows { kNone, kAllConsumers, kAnyConsumer, kWholeGraph };
enum class Use { kReference, kOptimized };

struct Violation {
  std::string rule;
  std::string message;
  bool undecided = false;
  // Set on a hazard.
  Effect effect = Effect::kNone;
};

struct Judgement {
  bool supported() const { return verdict == Verdict::kSupported; }

  Verdict verdict = Verdict::kUnknown;
  std::vector<Violation> violations;
  std::vector<Violation> hazards;
  Follows fold = Follows::kNone;
  // Set on a composite that the pack names. If it is supported, the nodes of its body do not matter.
  bool whole = false;
  // For a pack of kernels: the one that runs a supported node, and the id of the case that chose it, if any did.
  Use kernel = Use::kReference;
  std::string_view kernel_case;
  // Set on each node of a fusion: its id, and the last of its nodes, which has the operations of all.
  std::string_view fusion{};
  int fusion_root = -1;
  // False if the pack has mappings and none suits the node. It is then no candidate, whatever its verdict.
  bool mappable = true;
};

// Collects the outcome of one node's rules, or the model's. Nothing counts before Grant or after a fold.
class Judge {
 public:
  void Grant() { granted_ = true; }
  void TakeWhole() { result_.whole = true; }
  void Fold(Follows follows, Callback<Bool> when);
  void Kernel(std::string_view id, Use use, Callback<Bool> when);

  // A rule is stated as Rule, then Needs and When if it has them, then Require or Warn.
  Judge& Rule(std::string_view id, std::string_view says);
  Judge& Needs(std::initializer_list<std::string_view> names);
  Judge& When(Bool when);
  Judge& When(Callback<Bool> when) { return When(skipped_ ? Bool() : when()); }
  void Require(Bool check) { Warn(Effect::kNone, check); }
  void Require(Callback<Bool> check) { Warn(Effect::kNone, check); }
  void Warn(Effect effect, Bool check);
  void Warn(Effect effect, Callback<Bool> check) { Warn(effect, skipped_ || IsFalse(applies_) ? Bool() : check()); }

 private:
  friend class Validator;
  bool Judging() const { return granted_ && result_.fold == Follows::kNone; }

  const Scratch scratch_;
  Judgement result_;
  bool granted_ = false;
  bool kernel_chosen_ = false;
  std::vector<std::string_view> unmet_;
  std::string_view id_;
  std::string_view says_;
  bool skipped_ = false;
  Bool applies_;
};

// What a pack says of the backend as a whole.
struct Placement {
  std::string_view id;
  std::string_view name;
  // Otherwise the backend takes all of a model or none of it.
  bool partitions = true;
  Int max_partitions;
  Int min_nodes;
  Bool static_only;
  Bool all_or_nothing;
  // Whether any other node in the file's order ends a partition, as for a compiler plugin.
  bool consecutive = false;
};

class Lowering;

// A pack's mappings on one target.
struct MappingTable {
  // The pack's custom ops and composites, the most specific first.
  std::vector<std::string_view> named;
  std::vector<std::string_view> fusions;
  // The other nodes of a fusion that ends in this one. Undecided unless it matches.
  Callback<List<Node>, size_t, Node> members;
  // Runs the mapping of a fusion, or if none is named the node's own.
  Callback<void, std::string_view, Node, Lowering&> map;
};

std::vector<std::vector<int>> ConsecutiveRuns(const std::vector<bool>& taken);

// For Target::Set.
bool ParseParameter(std::string_view text, std::string& value);
bool ParseVersion(std::string_view text, std::string& value);
bool ParseParameter(std::string_view text, int64_t& value, int64_t min = -kMaxInt, int64_t max = kMaxInt);
bool ParseParameter(std::string_view text, bool& value);

inline bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> values) {
  for (const std::string_view value : values) {
    if (text == value) return true;
  }
  return false;
}

inline bool HasPrefix(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

inline std::string_view CompositeName(Node node) {
  const OptionView* const name = node.FindOption("name");
  return name ? std::string_view(name->text) : std::string_view();
}

// Judges every node of a model when it is made. The model must outlive it, and one thread uses it at a time.
class Validator {
 public:
  // A node that does not exist is unknown.
  const Judgement& Validate(int node, int subgraph = 0) const;
  // The outcome of the rules about the whole model, availability included. Unless it is supported, no node is taken.
  const Judgement& ValidateModel() const { return model_; }
  // Whether the backend would take each node if there were no limits on partitions. Of the body of a composite that it
  // takes whole, it takes none.
  std::vector<bool> Candidates(int subgraph = 0) const;
  // The nodes of those partitions that the limits leave, in order.
  std::vector<int> KeepPartitions(std::vector<std::vector<int>> partitions) const;

 protected:
  Validator(const ModelView& model, const Placement& placement) : facts_(model), placement_(placement) {}
  void JudgeAll(Callback<void, Node, Judge&> judge_node, Callback<void, Model, Judge&> judge_model);
  // Marks the nodes that are fused, and refuses those that pass the rules but cannot be mapped.
  void ApplyMappings(const MappingTable& table);
  // Absent if there is no such node.
  Node NodeAt(int node, int subgraph) const;
  Model WholeModel() const { return {&facts_, 0}; }

 private:
  Judgement Conclude(Node node, Judge& judge) const;
  bool IsBlocked(size_t subgraph) const;
  bool HasFallback() const { return placement_.partitions && !IsTrue(placement_.all_or_nothing); }
  void FindCovered();
  // Without the folded nodes that stay on the CPU.
  std::vector<bool> WithFolds(size_t subgraph, const std::vector<bool>& accepted) const;
  std::vector<std::vector<int>> Group(size_t subgraph, const std::vector<bool>& taken) const;

  ModelFacts facts_;
  const Placement placement_;
  std::vector<std::vector<Judgement>> nodes_;
  // By subgraph: whether only composites that are taken whole reach it.
  std::vector<bool> covered_;
  Judgement model_;
  const Judgement missing_;
};

}  // namespace oprules

#endif  // OPRULES_VALIDATOR_H_
