// Registers the neuron pack's custom ops with a resolver that has one already, and prints what it then holds.
#include <cstdio>
#include <map>
#include <string>

#include "neuron_custom_ops.h"

struct Resolver {
  const TfLiteRegistration* FindOp(const char* name, int) const { return ops.count(name) ? &ops.at(name) : nullptr; }
  void AddCustom(const char* name, const TfLiteRegistration* registration, int = 1) { ops[name] = *registration; }
  std::map<std::string, TfLiteRegistration> ops;
};

void Report(TfLiteContext*, const char* message, ...) { std::puts(message); }

int main() {
  Resolver resolver;
  resolver.ops["TFLite_Detection_PostProcess"] = {};
  oprules::neuron::RegisterCustomOps(resolver);
  TfLiteContext context{};
  context.ReportError = Report;
  for (const auto& [name, op] : resolver.ops) {
    if (!op.invoke) std::printf("%s: kept\n", name.c_str());
    if (!op.invoke) continue;
    std::printf("%s: %d %d\n", name.c_str(), op.prepare(&context, nullptr), op.invoke(&context, nullptr));
  }
}
