// Stands in for a vendor's driver. It receives the mapped operations, and runs them on the CPU.
#ifndef ACME_DEVICE_H_
#define ACME_DEVICE_H_

#include <algorithm>
#include <cmath>
#include <map>

#include "acme_rules.h"

namespace acme {

namespace rules = oprules::acme;
using oprules::Operand;
using oprules::Operation;

class Device : public rules::Builder {
 public:
  explicit Device(const rules::Target& target) : factor_id_(rules::ComExampleAcmeScaleFactorOperand(target)) {}

  bool AddOperation(const Operation& operation) override {
    // Like a real driver, it knows an extension's operand by the ID of its own release.
    const bool is_scale = operation.extension.name == rules::kComExampleAcmeScale;
    if (is_scale && operation.inputs.back().extension.id != factor_id_) return false;
    program_.push_back(operation);
    return true;
  }

  // The device's memory for one of the model's tensors.
  std::vector<float>& Tensor(int index) { return tensors_[index]; }

  // False if an input has been resized since it was mapped.
  bool Run() {
    for (const Operation& operation : program_) {
      const std::vector<float>& a = Memory(operation.inputs.front());
      const Operand& last = operation.inputs.back();
      std::vector<float> b = last.kind == Operand::Kind::kExtension ? Factors(last, a.size()) : Memory(last);
      if (a.size() != b.size()) return false;
      for (size_t i = 0; i < a.size(); ++i) b[i] = Compute(operation, a[i], b[i]);
      Memory(operation.outputs.front()) = std::move(b);
    }
    return true;
  }

 private:
  static float Compute(const Operation& operation, float a, float b) {
    if (!operation.extension.name.empty()) return a * b;
    switch (operation.type.code) {
      case rules::operations::kAdd.code: return a + b;
      case rules::operations::kMul.code: return a * b;
      case rules::operations::kRelu.code: return std::max(a, 0.0f);
      default: return std::tanh(a);
    }
  }

  static std::vector<float> Factors(const Operand& operand, size_t count) {
    return std::vector<float>(count, oprules::LoadFloat(reinterpret_cast<const char*>(operand.data.data())));
  }

  std::vector<float>& Memory(const Operand& operand) {
    return (operand.kind == Operand::Kind::kTemp ? temporaries_ : tensors_)[operand.index];
  }

  const int factor_id_;
  std::vector<Operation> program_;
  std::map<int, std::vector<float>> tensors_;
  std::map<int, std::vector<float>> temporaries_;
};

}  // namespace acme

#endif  // ACME_DEVICE_H_
