/** The page's end of the worker, which starts on first use. */
import type { CatalogData } from "@/lib/catalog";
import type { Job, Outcome, Reply, Request } from "./jobs";

const UNREACHABLE = "The planner's code could not be loaded. Check the connection, then try again.";

let worker: Worker | undefined;
let prices: CatalogData | null = null;
let lastId = 0;
const listeners = new Map<number, (reply: Reply) => void>();

function deliver(reply: Reply): void {
  listeners.get(reply.id)?.(reply);
  if (reply.done) listeners.delete(reply.id);
}

function send(request: Request): void {
  if (!worker) {
    worker = new Worker(new URL("./planner.worker.ts", import.meta.url));
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => deliver(data);
    worker.onerror = (): void => {
      worker?.terminate();
      [worker, prices] = [undefined, null];
      for (const id of listeners.keys())
        deliver({ id, done: true, issues: [{ path: "", message: UNREACHABLE }] });
    };
  }
  worker.postMessage(request);
}

/** Returns the function that cancels it. */
export function startJob(
  job: Job,
  catalogData: CatalogData | null,
  onReply: (reply: Reply) => void,
): () => void {
  if (catalogData !== prices) send({ type: "prices", catalogData });
  prices = catalogData;
  const id = ++lastId;
  listeners.set(id, onReply);
  send({ type: "start", id, job });
  return () => {
    if (listeners.delete(id)) send({ type: "cancel", id });
  };
}

/** For a job with one result. Once `signal` aborts, the job is dropped and the promise never settles. */
export const runJob = <Value>(
  job: Job,
  catalogData: CatalogData | null,
  signal?: AbortSignal,
): Promise<Outcome<Value>> =>
  new Promise((settle) => {
    if (signal?.aborted) return;
    const cancel = startJob(job, catalogData, ({ result, issues }) =>
      settle(issues ? { ok: false, issues } : { ok: true, value: result as Value }),
    );
    signal?.addEventListener("abort", cancel);
  });
