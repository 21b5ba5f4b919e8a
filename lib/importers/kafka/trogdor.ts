/** Kafka's Trogdor: the status of a produce or consume task, as `trogdor.sh client showTask` prints it or as JSON. */
import { milliseconds } from "date-fns/milliseconds";
import type { RunResult } from "@/lib/runs/result";
import { totalIfKnown } from "@/lib/units/totals";
import { judge, judged, type Judgement } from "@/lib/runs/verdict";
import { InputError } from "@/lib/errors/input-error";
import { type Clock, clockOf, timeBefore } from "../clock";
import type { Importer, Reading } from "../importer";
import { type JsonObject, jsonValueAt, numberAt, objectAt, textAt } from "../json";
import { checkRunCount } from "../limits";
import { contextOf, CUT_SHORT, messageSize, runResult } from "../run-result";

const MARK = /"total(?:Sent|MessagesReceived)"/;
const PART =
  /Task (\S{1,200}) of type \S{1,200} is ([A-Z]+)\.(.*)(?:\nError: (.*))?|(?:(Spec|[Ss]tatus):? |^[ \t]{0,80})\{/gm;
const ENDED = /(\w+) at (\S+) after (?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?/;

interface Task {
  id: string;
  spec: JsonObject;
  status?: unknown;
  /** NaN until it is done. */
  seconds: number;
  ended?: Clock;
  error: string;
  truncated: boolean;
}

const bare = (status: unknown): Task => ({
  id: "",
  spec: {},
  status,
  seconds: NaN,
  error: "",
  truncated: false,
});

function taskInText([, id = "", state, info = "", error]: RegExpExecArray): Task {
  const [, outcome, at = "", ...parts] = ENDED.exec(info) ?? [];
  const [hours, minutes, seconds] = parts.map((part) => Number(part ?? 0));
  return {
    id,
    spec: {},
    seconds: (state === "DONE" && milliseconds({ hours, minutes, seconds }) / 1000) || NaN,
    ended: clockOf(at),
    error: error ?? (outcome === "FAILED" ? "no cause is given" : ""),
    truncated: state !== "DONE" || outcome === "CANCELLED",
  };
}

/** One task's state, the coordinator's `tasks`, an agent's `workers`, or a status alone. */
function tasksInJson(json: JsonObject, id: string = ""): Task[] {
  const listed = json.tasks ?? json.workers;
  if (listed)
    return Object.entries(objectAt(listed)).flatMap(([name, task]) => tasksInJson(objectAt(task), name));
  if (!json.status) return [bare(json)];
  return [
    {
      id: textAt(json.taskId) || id,
      spec: objectAt(json.spec),
      status: json.status,
      seconds: (numberAt(json.doneMs) - numberAt(json.startedMs)) / 1000 || NaN,
      ended: { epochMs: numberAt(json.doneMs), zoned: true },
      error: textAt(json.error),
      truncated: json.doneMs === undefined || json.cancelled === true,
    },
  ];
}

function tasksIn(text: string): Task[] {
  const tasks: Task[] = [];
  const part = new RegExp(PART);
  let open: Task | undefined;
  for (let match = part.exec(text); match; match = part.exec(text)) {
    if (match[1]) {
      open = taskInText(match);
      checkRunCount(tasks.push(open));
      continue;
    }
    const isSpec = match[5] === "Spec";
    const { end, value } = jsonValueAt(text, part.lastIndex - 1, (json) => isSpec || MARK.test(json));
    part.lastIndex = end;
    if (!value) continue;
    if (open && isSpec) open.spec = value;
    else if (open && match[5] && !open.status) open.status = value;
    else for (const task of tasksInJson(value)) checkRunCount(tasks.push(task));
  }
  // A task that was asked for while it ran is there again when it is done.
  const last = new Map(tasks.map((task) => [task.id, task]));
  return tasks.filter((task) => !(task.truncated && !(task.seconds > 0)) || last.get(task.id) === task);
}

/** A status stands alone, or under the name of each node or consumer. */
function clientsIn(status: unknown): JsonObject[] {
  const json = objectAt(status);
  return "totalSent" in json || "totalMessagesReceived" in json
    ? [json]
    : Object.values(json).flatMap(clientsIn);
}

function verdictOf(
  { seconds, error, spec }: Task,
  records: number,
  producing: boolean,
  latencyMs: number,
): Judgement {
  if (error) return judged("invalid", `The task failed: ${error.slice(0, 200)}.`);
  if (!(seconds > 0))
    return judged(
      "unknown",
      "The file does not give the task's length, so there is no rate. Use the whole output of showTask, once the task is done.",
    );
  const target = numberAt(spec.targetMessagesPerSec);
  const signals = { recordsPerSecond: records / seconds, seconds, series: [], latencyMs };
  // One thread sends, and waits for its sends every 100 ms, so missing the target does not show a limit of the brokers.
  const held = judge({ ...signals, targetRecordsPerSecond: target > 0 && producing ? target : undefined });
  return held.throttled ? held : judge(signals);
}

function resultOf(task: Task, clients: JsonObject[]): RunResult {
  const total = (field: string): number => totalIfKnown(clients.map((client) => numberAt(client[field])));
  const producing = clients.some((client) => "totalSent" in client);
  const records = total(producing ? "totalSent" : "totalMessagesReceived");
  const size = producing
    ? numberAt(objectAt(task.spec.valueGenerator).size)
    : (messageSize(total("totalBytesReceived"), records) ?? NaN);
  // A consumer's latency is that of its polls, and several clients' percentiles do not combine.
  const ms = (field: string): number =>
    producing && clients.length === 1 && records > 0 ? total(field) : NaN;
  return runResult({
    label: task.id,
    operation: producing ? "produce" : "consume",
    recordsPerSecond: records / task.seconds,
    bytesPerSecond: (records * size) / task.seconds,
    messageBytes: size,
    ...verdictOf(task, records, producing, ms("p50LatencyMs")),
    records,
    durationSeconds: task.seconds,
    startedAt: timeBefore(task.ended, task.seconds),
    meanMs: ms("averageLatencyMs"),
    percentiles: [50, 95, 99].map((percentile) => ({ percentile, ms: ms(`p${percentile}LatencyMs`) })),
    truncated: task.truncated || undefined,
    context: contextOf({ "workload.messageBytes": size }),
  });
}

export const trogdor: Importer = {
  format: "trogdor",
  label: "Trogdor",
  sharesFile: true,
  recognises: ({ text }) => text.includes('"averageLatencyMs"') && MARK.test(text),
  read(source): Reading {
    const results = tasksIn(source.bare).flatMap((task) => {
      const clients = clientsIn(task.status);
      return clients.length > 0 ? [resultOf(task, clients)] : [];
    });
    if (results.length === 0) throw new InputError("No whole status of a Trogdor task was found.");
    const warnings = results.some(({ truncated }) => truncated) ? [CUT_SHORT] : [];
    if (results.some(({ messageBytes }) => messageBytes === null))
      warnings.push({
        code: "size-unknown",
        message: "The status does not state the message size. State it, or run showTask with --verbose.",
      });
    return { results, warnings };
  },
};
