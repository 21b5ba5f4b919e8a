import { useEffect, useState } from "react";
import type { CatalogData } from "@/lib/catalog";
import { failure, type Jobs, type Outcome } from "./jobs";

const NOT_LOADED = "The planner's code could not be loaded. Check the connection, then try again.";

/** One worker, started on first use. It does one job at a time, and skips those that nobody waits for any more. */
export class Engine {
  private worker: Worker | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private settle: ((outcome: Outcome<never>) => void) | undefined;

  constructor(readonly prices: CatalogData | null) {}

  run<Job extends keyof Jobs>(
    job: Job,
    input: Parameters<Jobs[Job]>[0],
    signal?: AbortSignal,
  ): Promise<Outcome<ReturnType<Jobs[Job]>>> {
    const turn = this.last.then(async () => {
      if (signal?.aborted) return failure(signal.reason);
      const started = this.worker ? undefined : await this.start();
      return started?.ok === false ? started : this.ask(job, input);
    });
    this.last = turn;
    return turn;
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.settle?.(failure(new Error(NOT_LOADED)));
  }

  private start(): Promise<Outcome<never>> {
    this.worker = new Worker(new URL("./planner.worker.ts", import.meta.url));
    this.worker.onmessage = ({ data }: MessageEvent<Outcome<never>>): void => this.settle?.(data);
    this.worker.onerror = (): void => this.stop();
    return this.ask("prices", this.prices);
  }

  private ask(job: keyof Jobs, input: unknown): Promise<Outcome<never>> {
    return new Promise((settle) => {
      this.settle = settle;
      if (this.worker) this.worker.postMessage({ job, input });
      else this.stop();
    });
  }
}

export function useEngine(prices: CatalogData | null): Engine {
  const [engine] = useState(() => new Engine(prices));
  useEffect(() => (): void => engine.stop(), [engine]);
  return engine;
}
