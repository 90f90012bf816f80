# yaml-language-server: $schema=../../../schema/ops.schema.json
- ops: all
  except: ["custom:*"]
  source: [resolver, releases]
  let:
    since: 'node.version >= 1 && node.version <= size(runtimeReleases) ? runtimeReleases[node.version - 1] : ""'
    sinceLitert: 'node.version >= 1 && node.version <= size(litertReleases) ? litertReleases[node.version - 1] : ""'
  require:
    version:
      check: >-
        since != "" && target.runtime >= since || reaches(sinceLitert)
        || target.runtime > "2.24.0" && node.version > size(litertReleases) && undecided
      says: The runtime has this version of the op.
      fix: Upgrade the runtime, or convert the model with a converter that is no newer than it.
  demands:
    runtime: 'since != "" || undecided ? since : ""'
    litert: 'sinceLitert != "" || undecided ? sinceLitert : ""'
  examples:
    - { op: GELU, input: "FLOAT32[4]", target: { runtime: "2.9.0" }, expect: supported }
    - { op: GELU, input: "FLOAT32[4]", target: { runtime: "2.8.4" }, expect: unsupported, rule: version }
    - { op: FULLY_CONNECTED, inputs: &dense ["FLOAT32[4,4]", "const FLOAT32[4,4]"], version: 12, target: { litert: "2.1.6" }, expect: supported }
    - { op: FULLY_CONNECTED, inputs: *dense, version: 15, target: { litert: "2.3.0" }, expect: unsupported, rule: version }
    - { op: ADD, lhs: "FLOAT32[4]", rhs: "FLOAT32[4]", version: 99, expect: unsupported, rule: version }
    - { op: ADD, lhs: "FLOAT32[4]", rhs: "FLOAT32[4]", version: 99, target: { runtime: "3.0" }, expect: unknown }
