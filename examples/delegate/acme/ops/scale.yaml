# yaml-language-server: $schema=../../../../rules/schema/ops.schema.json
- ops: [custom:acme-scale]
  require:
    factor:
      check: size(node.customOptions) == 4
      says: The op's options are one 32-bit float.
  map:
    op: { extension: com.example.acme.scale, operation: run }
    inputs:
      - input
      - { extension: com.example.acme.scale, operand: factor, bytes: node.customOptions }
