/** The page's end of the one worker that all views share with the plan's ranges, which load it before a view is opened. */
import type { CatalogData } from "@/lib/catalog";
import type { Reply, Request } from "./messages";

const UNREACHABLE = "The calculation could not be loaded. Check the connection and try again.";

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
    worker = new Worker(new URL("./analysis.worker.ts", import.meta.url));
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
export function startAnalysis(
  job: Omit<Request & { type: "start" }, "type" | "id">,
  catalogData: CatalogData | null,
  onReply: (reply: Reply) => void,
): () => void {
  if (catalogData !== prices) send({ type: "prices", catalogData });
  prices = catalogData;
  const id = ++lastId;
  listeners.set(id, onReply);
  send({ type: "start", id, ...job });
  return () => {
    if (listeners.delete(id)) send({ type: "cancel", id });
  };
}
