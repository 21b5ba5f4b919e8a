/** Runs long computations on other threads, so that they hold up nobody's request. */
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import workerpool, { type Pool } from "workerpool";
import { InputError, type InputIssue } from "@/lib/errors/input-error";
import { HttpError } from "../errors";
import { processWide } from "../process-wide";
import type { TASKS } from "./tasks";
import { fairlyQueued } from "./fair-queue";

type Tasks = typeof TASKS;

/** At least two, so that a plan does not wait behind one long import. */
const THREADS = Math.max(2, Math.min(8, availableParallelism() - 1));
const MAX_QUEUED = 200;
const MAX_SECONDS = 120;
const MAX_HEAP_MIB = 2048;
/** Idle threads give their memory back. */
const IDLE_MS = 60_000;

const state = processWide("workers", () => ({
  pool: null as Pool | null,
  idle: undefined as NodeJS.Timeout | undefined,
}));

function createPool(): Pool {
  const entry =
    process.env.NODE_ENV === "production" ? ".workers/tasks.js" : "lib/server/workers/from-source.mjs";
  return workerpool.pool(resolve(/* turbopackIgnore: true */ entry), {
    workerType: "thread",
    maxWorkers: THREADS,
    workerThreadOpts: {
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MIB },
    },
  });
}

export async function stopWorkers(): Promise<void> {
  const { pool } = state;
  state.pool = null;
  clearTimeout(state.idle);
  await pool?.terminate(true);
}

/** An error loses its class on the way between threads. */
function revive(error: Error & { issues?: InputIssue[] }): Error {
  if (error.name === "InputError" && error.issues) return new InputError(error.issues);
  if (error.name === "TimeoutError") {
    return new HttpError(
      "too-large",
      `The work was stopped at the time limit of ${MAX_SECONDS} seconds. Send less at once.`,
    );
  }
  if (/memory limit/.test(error.message)) {
    return new HttpError(
      "too-large",
      `The work was stopped at the memory limit of ${MAX_HEAP_MIB} MiB. Send less at once.`,
    );
  }
  return error;
}

async function execute<Result>(name: string, args: unknown[]): Promise<Result> {
  const pool = (state.pool ??= createPool());
  if (pool.stats().pendingTasks >= MAX_QUEUED) {
    throw new HttpError(
      "unavailable",
      `The server is busy: the queue's limit of ${MAX_QUEUED} jobs is reached.`,
      { retryAfterSeconds: 5 },
    );
  }
  clearTimeout(state.idle);
  try {
    return await pool.exec(name, args).timeout(MAX_SECONDS * 1000);
  } catch (error) {
    throw revive(error as Error);
  } finally {
    const { activeTasks, pendingTasks } = pool.stats();
    clearTimeout(state.idle);
    if (activeTasks + pendingTasks === 0) state.idle = setTimeout(stopWorkers, IDLE_MS).unref();
  }
}

/** One person gets all threads but one. */
export function inWorker<Name extends keyof Tasks>(
  name: Name,
  ...args: Parameters<Tasks[Name]>
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  return fairlyQueued(THREADS - 1, () => execute(name, args));
}

/** A failure here will show again, to whoever asks for the first plan. */
export function warmWorker(): void {
  const workload = { messagesPerSecond: 1000, messageBytes: 1000 };
  inWorker("plan", { workload }, null, { limit: 1 }).catch(() => undefined);
}
