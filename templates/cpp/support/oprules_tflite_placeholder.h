// A kernel that stands in for a custom op which only a delegate can run.
#ifndef OPRULES_TFLITE_PLACEHOLDER_H_
#define OPRULES_TFLITE_PLACEHOLDER_H_

#include "oprules_tflite.h"

namespace oprules {

// Prepare succeeds, since the runtime may prepare a graph before it applies a delegate. Invoke fails.
inline const TfLiteRegistration* Placeholder() {
  static const TfLiteRegistration placeholder = [] {
    TfLiteRegistration registration{};
    registration.prepare = [](TfLiteContext*, TfLiteNode*) { return kTfLiteOk; };
    registration.invoke = [](TfLiteContext* context, TfLiteNode*) {
      context->ReportError(context, "This custom op runs only on its delegate, which did not take the node.");
      return kTfLiteError;
    };
    return registration;
  }();
  return &placeholder;
}

template <typename Resolver>
void AddPlaceholder(Resolver& resolver, const char* name) {
  if (!resolver.FindOp(name, 1)) resolver.AddCustom(name, Placeholder());
}

}  // namespace oprules

#endif  // OPRULES_TFLITE_PLACEHOLDER_H_
