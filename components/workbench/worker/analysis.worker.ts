/** Runs analyses a slice at a time, so that a cancellation or a newer request is seen between slices. */
import { builtInCatalog, catalogFrom } from "@/lib/catalog";
import { plannerFor, planScenarioSteps } from "@/lib/evidence/planner";
import { type Scenario, validateScenario } from "@/lib/evidence/scenario";
import type { Steps } from "@/lib/model/analysis/steps";
import { InputError } from "@/lib/model/input-error";
import type { Planner } from "@/lib/model/planner";
import { ANALYSES } from "./analyses";
import type { Reply, Request } from "./messages";

const SLICE_MS = 10;

type Analysis = (planner: Planner, scenario: Scenario, options: unknown) => Steps<unknown>;

interface Job {
  id: number;
  ranges: boolean;
  steps: Steps<unknown>;
  shown: boolean;
}

let catalog = builtInCatalog;
let jobs: Job[] = [];
let awake = false;
const drop = (id: number): void => void (jobs = jobs.filter((job) => job.id !== id));
const reply = (message: Reply): void => postMessage(message);
// Unlike a timer, a message to oneself is not delayed, even in a background tab.
const turns = new MessageChannel();

function* start({ name, scenario, options }: Request & { type: "start" }): Steps<unknown> {
  if (name === "ranges")
    return yield* planScenarioSteps(validateScenario(scenario), catalog, { uncertainty: true });
  return yield* (ANALYSES[name] as Analysis)(plannerFor(scenario, catalog), scenario, options);
}

/** A view with nothing on screen yet goes first, the newest before the others. Then the plan's ranges, then refinements. */
const nextJob = (): Job | undefined =>
  jobs.findLast(({ shown, ranges }) => !shown && !ranges) ?? jobs.find(({ ranges }) => ranges) ?? jobs[0];

function runSlice(job: Job): void {
  const { id, steps } = job;
  const end = performance.now() + SLICE_MS;
  try {
    do {
      const { done = false, value: result } = steps.next();
      if (result === undefined) continue;
      job.shown = true;
      if (done) drop(id);
      return reply({ id, done, result });
    } while (performance.now() < end);
  } catch (error) {
    drop(id);
    if (!(error instanceof InputError)) console.error(error);
    reply({
      id,
      done: true,
      issues: error instanceof InputError ? error.issues : [{ path: "", message: String(error) }],
    });
  }
}

turns.port1.onmessage = (): void => {
  const job = nextJob();
  awake = job !== undefined;
  if (!job) return;
  runSlice(job);
  turns.port2.postMessage(null);
};

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (data.type === "prices") catalog = catalogFrom(data.catalogData);
  else if (data.type === "cancel") drop(data.id);
  else jobs.push({ id: data.id, ranges: data.name === "ranges", steps: start(data), shown: false });
  if (!awake) turns.port2.postMessage(null);
  awake = true;
});
