/** Runs models on LiteRT's WebAssembly build, through the bindings that its JavaScript API wraps. */
import type { Graph } from "../../model/graph.js";
import { modelChunks } from "../../model/tflite/write.js";

interface Handle {
  delete(): void;
}

interface TensorType extends Handle {
  bytes(): number;
}

interface TensorBuffer extends Handle {
  lock(mode: unknown): number;
  unlock(): void;
  packedSize(): number;
}

interface LoadedModel extends Handle {
  getInputTensorType(signature: number, input: number): TensorType;
}

interface LiteRt {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  setupLogging(): void;
  LiteRtEnvironment: { create(device: null): Handle };
  LiteRtTensorBufferType: { HOST_MEMORY: unknown };
  LiteRtTensorBufferLockMode: { READ: unknown; WRITE: unknown };
  LiteRtTensorBuffer: {
    createManaged(environment: Handle, kind: unknown, type: TensorType, size: number): TensorBuffer;
  };
  loadModel(environment: Handle, address: number, size: number): LoadedModel;
  compileModel(
    environment: Handle,
    model: LoadedModel,
    options: object,
  ): Handle & { run(signature: number, inputs: TensorBuffer[]): TensorBuffer[] };
}

/** What `litert.cjs` exports, and as a script defines as `ModuleFactory`. */
export type ModuleFactory = (settings: object) => Promise<unknown>;

/** Gives kernels with a memory of their own. */
export type LoadKernels = () => Promise<Kernels>;

/** The model did not run. The message has the runtime's own words. */
export class RunError extends Error {
  override name = "RunError";
}

/** The module's memory ends at 2 GiB, and the runtime packs a copy of the weights. */
const MOST_MODEL_BYTES = 900 << 20;
/** A larger model is encoded twice, first only for its size, so that no second copy is held. */
const MOST_KEPT_BYTES = 32 << 20;
/** The runtime keeps its default delegate from a subgraph whose name starts so. */
const UNDELEGATED = "VALIDATION:";
const COMPILE_OPTIONS = { accelerator: "wasm", cpuOptions: { numThreads: 1 }, gpuOptions: {}, webNNOptions: {} };

/** `wasm` is `litert.wasm`, compiled. */
export async function startKernels(factory: ModuleFactory, wasm: WebAssembly.Module): Promise<Kernels> {
  const log: string[] = [];
  const print = (line: string): unknown => log.push(line);
  const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): unknown =>
    WebAssembly.instantiate(wasm, imports).then(done);
  return new Kernels((await factory({ print, printErr: print, instantiateWasm })) as LiteRt, log);
}

export class Kernels {
  /** After a trap, the module's memory cannot be trusted. */
  isBroken = false;
  private readonly environment: Handle;

  constructor(
    private readonly runtime: LiteRt,
    private readonly log: string[],
  ) {
    runtime.setupLogging();
    this.environment = runtime.LiteRtEnvironment.create(null);
  }

  /**
   * Runs the first subgraph once for each list of inputs, and gives its outputs' bytes. Its inputs and outputs are
   * distinct tensors of fixed shapes. Throws a `RunError`.
   */
  run(graph: Graph, samples: Uint8Array[][], withDelegate = false): Uint8Array[][] {
    if (this.isBroken) throw new RunError("the kernels have crashed");
    const handles: Handle[] = [];
    const keep = <T extends Handle>(handle: T): T => {
      handles.unshift(handle);
      return handle;
    };
    this.log.length = 0;
    const { address, size } = this.store(withSignature(graph, withDelegate));
    keep({ delete: () => this.runtime._free(address) });
    try {
      const model = keep(this.runtime.loadModel(this.environment, address, size));
      const compiled = keep(this.runtime.compileModel(this.environment, model, COMPILE_OPTIONS));
      return samples.map((sample) => {
        const inputs = sample.map((bytes, i) => keep(this.buffer(keep(model.getInputTensorType(0, i)), bytes)));
        const outputs = compiled.run(0, inputs).map(keep);
        // After some failures the runtime reports success, and leaves the outputs unwritten.
        if (this.complaint()) throw new Error();
        return outputs.map((output) => this.contents(output));
      });
    } catch (error) {
      this.isBroken = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      throw new RunError(this.complaint() ?? `the runtime stopped with "${String(error).split("\n")[0]}"`);
    } finally {
      if (!this.isBroken) for (const handle of handles) handle.delete();
    }
  }

  private complaint(): string | undefined {
    const line = this.log.find((each) => each.startsWith("ERROR"));
    return line && `the runtime says "${line.replace(/^ERROR: (\[.*?\] )?/, "").slice(0, 200)}"`;
  }

  private store(graph: Graph): { address: number; size: number } {
    const tooLarge = new RunError(`the model is too large for them (the limit is ${MOST_MODEL_BYTES >> 20} MiB)`);
    let size = 0;
    let kept: Uint8Array[] | undefined = [];
    for (const chunk of modelChunks(graph)) {
      size += chunk.length;
      if (size > MOST_KEPT_BYTES) kept = undefined;
      kept?.push(chunk);
      if (size > MOST_MODEL_BYTES) throw tooLarge;
    }
    const address = this.runtime._malloc(size);
    if (address === 0) throw tooLarge;
    let at = address;
    for (const chunk of kept ?? modelChunks(graph)) {
      this.runtime.HEAPU8.set(chunk, at);
      at += chunk.length;
    }
    return { address, size };
  }

  private buffer(type: TensorType, bytes: Uint8Array): TensorBuffer {
    const { LiteRtTensorBuffer, LiteRtTensorBufferType, LiteRtTensorBufferLockMode } = this.runtime;
    const buffer = LiteRtTensorBuffer.createManaged(
      this.environment,
      LiteRtTensorBufferType.HOST_MEMORY,
      type,
      type.bytes(),
    );
    const address = buffer.lock(LiteRtTensorBufferLockMode.WRITE);
    this.runtime.HEAPU8.set(bytes.subarray(0, type.bytes()), address);
    buffer.unlock();
    return buffer;
  }

  private contents(buffer: TensorBuffer): Uint8Array {
    const address = buffer.lock(this.runtime.LiteRtTensorBufferLockMode.READ);
    const bytes = this.runtime.HEAPU8.slice(address, address + buffer.packedSize());
    buffer.unlock();
    return bytes;
  }
}

/** The runtime orders inputs and outputs by their names in a signature. */
function withSignature(graph: Graph, withDelegate: boolean): Graph {
  const named = (tensors: number[] = []): { name: string; tensor: number }[] =>
    tensors.map((tensor, i) => ({ name: String(i).padStart(7, "0"), tensor }));
  const [main] = graph.subgraphs;
  return {
    ...graph,
    subgraphs: graph.subgraphs.map((each) => ({ ...each, name: withDelegate ? "" : UNDELEGATED })),
    signatures: [{ key: "run", subgraph: 0, inputs: named(main?.inputs), outputs: named(main?.outputs) }],
  };
}
