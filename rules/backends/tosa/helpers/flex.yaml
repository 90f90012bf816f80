# yaml-language-server: $schema=../../../schema/helpers.schema.json
lifted: target.liftFlex && node.customName.startsWith("Flex")
