# What a graph's author can do, by topic. rules/dialects/tflite/advice.yaml explains the keys.

topics:
  types:
    fix: Build the graph so that this op has one of those types, with a tf.cast before and after it if need be.
  none:
    fix: No change at the source is known to help. If the op is near the graph's start or end, do that step in the app.
