import { ModelError } from "../error.js";
import type { ByteSource } from "../source.js";
import { tensorflowKind } from "../tensorflow/identify.js";

const CONVERT = "Convert it to .tflite with tf.lite.TFLiteConverter";

/** What people mistake for a .tflite file, by how it starts. */
const LOOKALIKES: [start: RegExp, message: string][] = [
  [/^$/, "The file is empty. Copy, download or convert the model again."],
  [/^version https:\/\/git-lfs/, "This is a Git LFS pointer, not the model. Run `git lfs pull` to fetch the model."],
  [/^(\/annex\/objects|[./]*\.git\/annex)\//, "This is a git-annex pointer, not the model. Run `git annex get`."],
  [/^\x89HDF/, `This is an HDF5 file, such as a Keras .h5 model. ${CONVERT}.from_keras_model.`],
  [/^GGUF/, "This is a GGUF model, not a TFLite one. Convert the original model with litert-torch."],
  [/^.{8}\{"/s, "This is a safetensors file, which holds no graph. Convert the model with litert-torch."],
  [/^.{4}ET\d\d/s, "This is an ExecuTorch program, not a TFLite model. Convert the model with litert-torch."],
  [
    /^\s*(node:? \{|saved_model_schema_version:)/,
    "This is a TensorFlow graph in text form. Save it in binary form, as with as_text=False.",
  ],
  [/^\s*<(!doctype|html)/i, "This is a web page, not the model. Download the raw file instead."],
];

function protobufLookalike(head: string): string | undefined {
  // ONNX starts with its IR version, which is 3 or more.
  if (head[0] === "\x08" && head.charCodeAt(1) >= 3 && "\x12\x1a\x22\x28\x32\x3a\x42".includes(head[2] ?? "?")) {
    return "This is an ONNX model. Convert it to .tflite first, for example with onnx2tf.";
  }
  if ("\n\x10\x12\x1a".includes(/^\n[\x80-\xff]{0,4}[^\x80-\xff](.)/s.exec(head)?.[1] ?? "?"))
    return "This is neither a TFLite model nor a GraphDef. Of a TensorFlow checkpoint, export a SavedModel first.";
  return undefined;
}

/** The first bytes of a file, a character for each. */
function headOf(source: ByteSource, length: number): string {
  return String.fromCharCode(...source.read(0, Math.min(length, source.size)));
}

export function isTflite(source: ByteSource): boolean {
  return headOf(source, 8).slice(4) === "TFL3";
}

export function bundleKind(source: ByteSource): "zip" | "litertlm" | undefined {
  const head = headOf(source, 64);
  if (head.startsWith("TFL3", 4)) return undefined;
  if (head.startsWith("LITERTLM")) return "litertlm";
  const marker = head.replace(/^\0+/, "").slice(0, 4);
  return marker === "PK\x03\x04" || marker === "PK\x05\x06" ? "zip" : undefined;
}

/** Says what a file is, given that it is no TFLite model. */
export function wrongFile(source: ByteSource): ModelError {
  if (bundleKind(source)) return new ModelError("This is a bundle or an archive, not a single .tflite model.");
  const kind = tensorflowKind(source);
  if (kind)
    return new ModelError(
      `This is a TensorFlow ${kind}. ${CONVERT}${kind === "SavedModel" ? ".from_saved_model" : ""}.`,
    );
  const head = headOf(source, 64);
  return new ModelError(
    LOOKALIKES.find(([start]) => start.test(head))?.[1] ??
      protobufLookalike(head) ??
      (head.startsWith("\x1f\x8b")
        ? "This is a gzip archive. Unpack it and check the .tflite file inside."
        : "This is not a TFLite model: it lacks the TFL3 identifier."),
  );
}

/** Says what an archive or folder is, given the names in it, none of which is a TFLite model. */
export function wrongContainer(names: string[]): ModelError | undefined {
  const has = (file: string): boolean => names.some((name) => name === file || name.endsWith(`/${file}`));
  if (has("saved_model.pb")) return new ModelError(`This is a TensorFlow SavedModel. ${CONVERT}.from_saved_model.`);
  if (has("model.weights.h5")) return new ModelError(`This is a Keras model. ${CONVERT}.from_keras_model.`);
  if (has("data.pkl")) return new ModelError("This is a PyTorch model. Convert it to .tflite with litert-torch.");
  return undefined;
}
