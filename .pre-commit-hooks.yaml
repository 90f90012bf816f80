- id: rules-check
  name: rules check
  description: Checks the rule files and the models that oprules.yaml names.
  language: node
  entry: rules check
  pass_filenames: false
  files: \.(tflite|lite|task|litertlm|ya?ml|json)$
