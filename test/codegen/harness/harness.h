// Runs a generated mapper over the models that views.ts wrote out, and prints what outcome.ts expects.
#include <string>

#include "oprules_builder.h"
#include "oprules_validator.h"

namespace oprules::harness {

using Settings = std::vector<std::pair<std::string, std::string>>;

std::string Json(std::string_view text);
std::string Json(double number);

// A hook's argument.
inline std::string Show(Bool value) { return value.value ? "true" : "false"; }
inline std::string Show(Int value) { return std::to_string(value.value); }
inline std::string Show(Float value) { return Json(static_cast<double>(value.value)); }
inline std::string Show(String value) { return Json(value.value); }
inline std::string Show(Tensor value) { return value.owner ? std::to_string(value.at) : "-1"; }

template <typename T>
std::string Show(List<T> items) {
  std::string text;
  for (int64_t i = 0; i < items.size; ++i) text += (i ? "," : "") + Show(items.At(i));
  return "[" + text + "]";
}

bool GiveArguments(std::initializer_list<std::string> arguments, std::vector<uint8_t>& data);
// Keeps an operation for the mapping that is being printed.
bool Record(const Operation& operation);
void PrintOutcome(const ModelView& model, const Validator& validator, Callback<MapStatus, int, int> map,
                  const Entry* entry);

// Defined for each pack.
void Run(const ModelView& model, const Settings& settings);

}  // namespace oprules::harness
