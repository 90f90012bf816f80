# yaml-language-server: $schema=../../../rules/schema/extensions.schema.json
com.example.acme.scale:
  operands:
    factor: [{ id: 0x0200, when: 'target.runtime >= "2"' }, { id: 0x0100 }]
  operations:
    run: [{ id: 0x0000 }]
