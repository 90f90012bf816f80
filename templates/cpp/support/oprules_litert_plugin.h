// What a LiteRT compiler plugin does for any pack: claim nodes, and hand each partition to the vendor's builder.
#ifndef OPRULES_LITERT_PLUGIN_H_
#define OPRULES_LITERT_PLUGIN_H_

#include <cstdio>
#include <list>
#include <memory>

#include "oprules_builder.h"
#include "oprules_litert.h"
#include "oprules_validator.h"

namespace oprules {

// The nodes that become one dispatch op. Every index, here and in operands, is into `subgraph`.
struct Partition {
  // Counted from 0 in the model.
  int index;
  // All of the subgraph that the nodes came from. It lives as long as the builder.
  const SubgraphView& subgraph;
  std::vector<int> nodes;
  // In the order in which the dispatch op passes them.
  std::vector<int> inputs;
  std::vector<int> outputs;
};

// What LiteRT stores in the model, and hands the vendor's dispatch library when the model runs.
struct CompiledPartition {
  std::vector<uint8_t> byte_code;
  // The name of the function to run in it. It starts as partition_N.
  std::string entry_point;
};

using CompiledModel = std::vector<CompiledPartition>;

// Pairs the tensors of a partition that LiteRT has cut out with those of the subgraph in which it was claimed.
class PartitionMatcher {
 public:
  PartitionMatcher(const SubgraphView& cut, const SubgraphView& whole) : cut_(cut), whole_(whole) {}

  bool Matches(const std::vector<int>& nodes) {
    const auto same = [&](const NodeView& node, int i) { return Same(node, whole_.nodes[static_cast<size_t>(i)]); };
    return std::equal(cut_.nodes.begin(), cut_.nodes.end(), nodes.begin(), nodes.end(), same);
  }

  // Only of tensors that the matched nodes use.
  std::vector<int> InWhole(std::vector<int> tensors) {
    for (int& tensor : tensors) tensor = pairs_[tensor];
    return tensors;
  }

 private:
  bool Same(const NodeView& a, const NodeView& b) {
    const auto option = [](const OptionView& x, const OptionView& y) {
      return x.numbers == y.numbers && x.text == y.text;
    };
    return a.op == b.op && a.custom_name == b.custom_name && a.custom_options.value == b.custom_options.value &&
           std::equal(a.options.begin(), a.options.end(), b.options.begin(), b.options.end(), option) &&
           Same(a.inputs, b.inputs) && Same(a.outputs, b.outputs);
  }

  bool Same(const std::vector<int>& cut, const std::vector<int>& whole) {
    return std::equal(cut.begin(), cut.end(), whole.begin(), whole.end(), [&](int i, int k) {
      const TensorView& a = cut_.tensors[static_cast<size_t>(i)];
      const TensorView& b = whole_.tensors[static_cast<size_t>(k)];
      return pairs_.emplace(i, k).first->second == k && reverse_.emplace(k, i).first->second == i && a.name == b.name &&
             a.type == b.type && a.signature == b.signature && a.scales == b.scales && a.zero_points == b.zero_points &&
             a.data.value.data() == b.data.value.data();
    });
  }

  const SubgraphView& cut_;
  const SubgraphView& whole_;
  std::unordered_map<int, int> pairs_;
  std::unordered_map<int, int> reverse_;
};

// `Pack` is the PluginPack of a pack's own header.
template <typename Pack>
class Plugin {
 public:
  using Target = typename Pack::Target;

  Plugin(const LiteRtCompilerContext& context, const Target& target)
      : sdk_version(Pack::SdkVersion(target)), context_(context), target_(target) {}

  LiteRtStatus Claim(const char* soc_model, LiteRtSubgraph subgraph, LiteRtOpList selected) {
    Target target = target_;
    if (!SetSoc(target, soc_model)) return kLiteRtStatusErrorInvalidArgument;
    // LiteRT asks again after it has inlined the composites that were refused.
    claimed_.remove_if([&](const Run& run) { return run.subgraph == subgraph; });
    const auto judged = std::make_shared<const Judged>(context_, subgraph, target);
    if (judged->view.status() != kLiteRtStatusOk) return judged->view.status();
    std::vector<bool> taken(judged->view.ops().size());
    for (const int node : judged->mapper.KeepPartitions(ConsecutiveRuns(judged->mapper.Candidates()))) {
      taken[static_cast<size_t>(node)] = true;
      const LiteRtStatus status = context_.push_op(selected, judged->view.ops()[static_cast<size_t>(node)], 0);
      if (status != kLiteRtStatusOk) return status;
    }
    for (const auto& nodes : ConsecutiveRuns(taken)) claimed_.push_back({subgraph, SocName(soc_model), judged, nodes});
    return kLiteRtStatusOk;
  }

  LiteRtStatus Compile(const char* soc_model, LiteRtModel partitions, CompiledModel& compiled) {
    std::list<Run> claimed;
    claimed.swap(claimed_);
    claimed.remove_if([&](const Run& run) { return run.soc != SocName(soc_model); });
    Target target = target_;
    if (!SetSoc(target, soc_model)) return kLiteRtStatusErrorInvalidArgument;
    LiteRtParamIndex count = 0;
    LiteRtStatus status = context_.get_num_model_subgraphs(partitions, &count);
    for (LiteRtParamIndex i = 0; i < count && status == kLiteRtStatusOk; ++i) {
      LiteRtSubgraph subgraph = nullptr;
      status = context_.get_model_subgraph(partitions, i, &subgraph);
      if (status == kLiteRtStatusOk) status = CompileOne(subgraph, target, claimed, compiled);
    }
    return status;
  }

  static bool SetSoc(Target& target, const char* soc_model) {
    if (!soc_model || Pack::SetSoc(target, soc_model)) return true;
    Complain("The SoC model " + std::string(soc_model) + " is not one of the pack's.");
    return false;
  }

  const std::string sdk_version;

 private:
  struct Judged {
    Judged(const LiteRtCompilerContext& context, LiteRtSubgraph subgraph, const Target& target)
        : view(context, subgraph), mapper(view.model(), target) {}
    const LiteRtView view;
    const typename Pack::Mapper mapper;
  };

  struct Run {
    LiteRtSubgraph subgraph;
    std::string soc;
    std::shared_ptr<const Judged> judged;
    std::vector<int> nodes;
  };

  static std::string SocName(const char* soc_model) { return soc_model ? soc_model : ""; }

  static LiteRtStatus Complain(const std::string& message) {
    std::fprintf(stderr, "%s: %s\n", Pack::kManufacturer, message.c_str());
    return kLiteRtStatusErrorCompilation;
  }

  // Cutting a partition out changes its inputs, outputs and consumers, so it is mapped where it was claimed.
  LiteRtStatus CompileOne(LiteRtSubgraph subgraph, const Target& target, std::list<Run>& claimed,
                          CompiledModel& compiled) const {
    const int index = static_cast<int>(compiled.size());
    const LiteRtView view(context_, subgraph);
    if (view.status() != kLiteRtStatusOk) return view.status();
    const SubgraphView& cut = view.subgraph();
    for (auto each = claimed.begin(); each != claimed.end(); ++each) {
      const SubgraphView& whole = each->judged->view.subgraph();
      PartitionMatcher matcher(cut, whole);
      if (!matcher.Matches(each->nodes)) continue;
      const Run run = std::move(*each);
      claimed.erase(each);
      const Partition partition{index, whole, run.nodes, matcher.InWhole(cut.inputs), matcher.InWhole(cut.outputs)};
      return Build(run.judged->mapper, target, partition, compiled);
    }
    // LiteRT chose this one itself, for odml.npu_call or another partition strategy. It is judged as it stands.
    Partition partition{index, cut, {}, cut.inputs, cut.outputs};
    for (size_t node = 0; node < cut.nodes.size(); ++node) partition.nodes.push_back(static_cast<int>(node));
    return Build(typename Pack::Mapper(view.model(), target), target, partition, compiled);
  }

  static LiteRtStatus Build(const typename Pack::Mapper& mapper, const Target& target, const Partition& partition,
                            CompiledModel& compiled) {
    const std::string name = "partition_" + std::to_string(partition.index);
    const auto builder = Pack::Make(target, partition);
    if (!builder) return Complain("There is no builder for " + name + ".");
    for (const int node : partition.nodes) {
      const MapStatus status = mapper.Map(node, *builder);
      if (status.ok()) continue;
      std::string message = "Node " + std::to_string(node) + " in " + name + ": " + status.error;
      for (const Violation& each : mapper.Validate(node).violations) {
        message += " " + each.message + " (" + each.rule + ")";
      }
      return Complain(message);
    }
    compiled.push_back({{}, name});
    return builder->Finish(compiled.back()) ? kLiteRtStatusOk : Complain("The builder could not finish " + name + ".");
  }

  const LiteRtCompilerContext& context_;
  const Target target_;
  // The partitions that have been claimed and not yet compiled, in order.
  std::list<Run> claimed_;
};

}  // namespace oprules

#endif  // OPRULES_LITERT_PLUGIN_H_
