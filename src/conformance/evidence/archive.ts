/**
 * A pack's evidence/probes.br: the models of all its recordings, each once, and what the backend did with them.
 * Under the Brotli compression is a line of JSON and then the models' bytes, end to end.
 */
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { bytesSource } from "../../model/source.js";
import { tensorflowKind } from "../../model/tensorflow/identify.js";
import { VerifyError } from "../oracles/oracle.js";
import { type Observation, parseObservation } from "../oracles/recording.js";
import type { ObservedModel } from "../verification.js";

/** The cases of each recording, by its name. */
export type Archive = Map<string, ObservedModel[]>;

interface Header {
  format: 1;
  sizes: number[];
  /** An observation for each model, or `null` where the recording has none. */
  recordings: Record<string, (Observation | null)[]>;
}

export const MAX_MODEL_BYTES = 1 << 21;
const MAX_BYTES = 1 << 28;

/** Keeps what is compared, and none of the backend's words. */
const essence = ({ verdicts, partitions, whole, setup, numbers }: Observation): Observation => ({
  verdicts,
  partitions,
  whole,
  setup: setup && (setup === "ok" ? "ok" : "aborted"),
  numbers: numbers && (numbers === "ok" ? "ok" : "wrong"),
});

export function packArchive(archive: Archive): Uint8Array {
  const keyOf = ({ bytes }: ObservedModel): string => Buffer.from(bytes).toString("latin1");
  const models = [...new Set([...archive.values()].flat().map(keyOf))];
  const recordings = [...archive].map(([name, cases]) => {
    const seen = new Map(cases.map((each) => [keyOf(each), essence(each.seen)]));
    return [name, models.map((model) => seen.get(model) ?? null)];
  });
  const header: Header = {
    format: 1,
    sizes: models.map(({ length }) => length),
    recordings: Object.fromEntries(recordings),
  };
  const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), Buffer.from(models.join(""), "latin1")]);
  if (bytes.length > MAX_BYTES)
    throw new VerifyError(`A pack's evidence holds at most ${MAX_BYTES >> 20} MiB of models.`);
  return brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } });
}

/** Models are named by their place in the archive. */
export function unpackArchive(packed: Uint8Array, file: string): Archive {
  try {
    const bytes = brotliDecompressSync(packed, { maxOutputLength: MAX_BYTES });
    let end = bytes.indexOf("\n") + 1;
    const { format, sizes, recordings }: Header = JSON.parse(bytes.toString("utf8", 0, end));
    if (format !== 1) throw new Error(`it has format ${format}, and this release reads format 1`);
    const models = sizes.map((size) => {
      end += size;
      return new Uint8Array(bytes.subarray(end - size, end));
    });
    const casesOf = (observations: unknown[]): ObservedModel[] =>
      models.flatMap((model, index) => {
        const seen = observations[index] ? parseObservation(observations[index]) : undefined;
        if (typeof seen === "string") throw new Error(seen);
        return seen
          ? [{ name: `${index}.${tensorflowKind(bytesSource(model)) ? "pb" : "tflite"}`, bytes: model, seen }]
          : [];
      });
    return new Map(Object.entries(recordings).map(([name, observations]) => [name, casesOf(observations)]));
  } catch (error) {
    throw new VerifyError(`${file} cannot be read: ${(error as Error).message.replace(/\.$/, "")}.`);
  }
}
