/** The page's end of the worker. */
import type { Methods } from "./worker.js";

export class Engine {
  /** Is told each stage of a long task. */
  onProgress?: (stage: string) => void;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly broken = new Promise<never>((_, reject) => {
    this.worker.onerror = () => reject(new Error("The checker could not be loaded. Check the connection."));
    this.worker.onmessage = ({ data }) => this.onProgress?.(data);
  });

  ask<K extends keyof Methods>(method: K, ...args: Parameters<Methods[K]>): Promise<Awaited<ReturnType<Methods[K]>>> {
    const { port1, port2 } = new MessageChannel();
    this.worker.postMessage([method, args], [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) =>
        "error" in data ? reject(Object.assign(new Error(), data.error)) : resolve(data.value);
      this.broken.catch(reject);
    });
  }

  /** What has been asked is then never answered. */
  stop(): void {
    this.worker.terminate();
  }
}
