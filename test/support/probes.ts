import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const BLOCK = 512;

/** Each model of test/fixtures/probes.tar.gz, named by its path there, such as `probes/ADD/….tflite`. */
export function* probes(): Generator<{ name: string; bytes: Uint8Array }> {
  const tar = gunzipSync(readFileSync(new URL("../fixtures/probes.tar.gz", import.meta.url)));
  const text = (start: number, length: number) => tar.toString("utf8", start, start + length).split("\0")[0] ?? "";
  for (let header = 0; tar[header]; ) {
    const name = text(header, 100);
    const size = Number.parseInt(text(header + 124, 12), 8);
    const start = header + BLOCK;
    if (name.endsWith(".tflite")) yield { name, bytes: new Uint8Array(tar.subarray(start, start + size)) };
    header = start + Math.ceil(size / BLOCK) * BLOCK;
  }
}
