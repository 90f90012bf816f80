# yaml-language-server: $schema=../../schema/extensions.schema.json
com.mediatek.general_operation:
  operands:
    name: [{ id: 0x0100 }]
  operations:
    run: [{ id: 0x0000 }]
