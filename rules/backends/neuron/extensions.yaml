# yaml-language-server: $schema=../../schema/extensions.schema.json
com.mediatek.compiled_network:
  operands:
    graph: [{ id: 0x0200, when: 'target.runtime >= "8"' }, { id: 0x0100 }]
  operations:
    run: [{ id: 0x0000 }]

com.mediatek.general_operation:
  operands:
    name: [{ id: 0x0100 }]
  operations:
    run: [{ id: 0x0000 }]
