# yaml-language-server: $schema=../../../rules/schema/backend.schema.json
format: 1
id: acme
name: Acme NPU
dialect: tflite
scope: An imaginary device that does element-wise float arithmetic.
placement: { kind: partition, maxPartitions: target.partitions }
parameters:
  runtime: { type: version, values: ["1", "2"], default: "2", description: The release of the device's driver. }
  partitions: { type: int, min: 0, default: 0, description: The most partitions to delegate. 0 is no limit. }
