/** fio. A group of jobs ran together and is one run: its rates add, and its percentiles do not. */
import { max, sum } from "d3-array";
import type { Measurement, RunResult } from "@/lib/runs/result";
import { totalIfKnown } from "@/lib/units/totals";
import { judged, type Judgement } from "@/lib/runs/verdict";
import { InputError } from "@/lib/errors/input-error";
import { KiB } from "@/lib/units/constants";
import { formatBinaryBytes } from "@/lib/units/format";
import type { Importer, Reading } from "../importer";
import { jsonObjects } from "../json";
import { CUT_SHORT, damagedLines, runResult } from "../run-result";
import { cacheVerdict, type Direction, throughput, titled, tooShort } from "./disk-test";
import { lastReports, onceEach } from "./fio-dumps";
import {
  DIRECTIONS,
  type Group,
  groupsInJson,
  type Job,
  type Latencies,
  secondsOf,
  TERSE,
  type Transfer,
  transfersOf,
} from "./fio-jobs";
import { JOB_HEADING, readFioLog, SUMMARY } from "./fio-text";

const MARK = '"fio version"';
/** Smaller requests meet a device's IOPS limit first, and say little about a log's sequential rate. */
const LARGE_REQUEST_BYTES = 60 * KiB;
const SYNCING = ["fsync", "fdatasync", "end_fsync", "fsync_on_close", "sync"];

const isSet = ({ options }: Job, name: string): boolean =>
  !["0", "none", undefined].includes(options?.[name]);
const isDirect = (job: Job): boolean => isSet(job, "direct") || job.options?.buffered === "0";

/** Undefined where the file does not show it. Syncing takes writes to the device, and does nothing for reads. */
function isUncached(job: Job): boolean | undefined {
  const syncs = job.syncMs.size > 0 || SYNCING.some((name) => isSet(job, name));
  const uncached = isDirect(job) || (syncs && job.transfers.every(({ direction }) => direction === "write"));
  return uncached || (job.options && false);
}

/** By the rates, or else by --bs. NaN where neither says. */
function requestBytesOf(jobs: readonly Job[], transfers: readonly Transfer[]): number {
  const [, amount, prefix = ""] = /^(\d+)([km]?)i?b?$/i.exec(jobs[0]?.options?.bs ?? "") ?? [];
  const measured =
    sum(transfers, ({ bytesPerSecond }) => bytesPerSecond) / totalIfKnown(transfers.map(({ iops }) => iops));
  return measured < Infinity
    ? measured
    : Number(amount) * KiB ** ["", "k", "m"].indexOf(prefix.toLowerCase());
}

const percentilesOf = (name: string, jobs: readonly Latencies[]): Measurement[] =>
  [50, 99].map((at) => ({
    name: `${name} p${at}${jobs.length > 1 ? " of the slowest job" : ""}`,
    value: jobs.every((ms) => ms.get(at)) ? (max(jobs, (ms) => ms.get(at)) ?? NaN) : NaN,
    unit: "ms",
    higherIsBetter: false,
  }));

function measurementsOf(direction: Direction, group: Group): Measurement[] {
  const transfers = transfersOf(group).filter((transfer) => transfer.direction === direction);
  if (transfers.length === 0) return [];
  const bytesPerSecond = sum(transfers, (transfer) => transfer.bytesPerSecond);
  const requestBytes = requestBytesOf(group.jobs, transfers);
  const iops = totalIfKnown(transfers.map((transfer) => transfer.iops)) || bytesPerSecond / requestBytes;
  const small = requestBytes < LARGE_REQUEST_BYTES;
  const name = titled(direction);
  const syncing = direction === "write" ? group.jobs.filter(({ syncMs }) => syncMs.size > 0) : [];
  return [
    throughput(`${name} throughput`, bytesPerSecond, small ? undefined : `disk-${direction}`),
    {
      name: `${name} IOPS`,
      value: iops,
      unit: "IOPS",
      higherIsBetter: true,
      ...(small && { measures: `disk-${direction}-iops` as const }),
      baseValue: iops,
    },
    ...percentilesOf(
      "Sync",
      syncing.map(({ syncMs }) => syncMs),
    ),
    // Before a sync, a buffered write has only been copied to the page cache, so its latency is not the device's.
    ...(syncing.every(isDirect)
      ? percentilesOf(
          name,
          transfers.map(({ latencyMs }) => latencyMs),
        )
      : []),
  ];
}

function verdictOf(jobs: readonly Job[], transfers: readonly Transfer[]): Judgement {
  if (jobs.some(({ failed }) => failed)) return judged("invalid", "A job ended with an error.");
  if (transfers.length === 0) return judged("invalid", "The file shows nothing read or written.");
  const uncached = jobs.map(isUncached);
  const cached = cacheVerdict(
    uncached.includes(undefined) ? undefined : uncached.every(Boolean),
    "direct=1 or fsync",
  );
  const doubt = cached ?? tooShort(secondsOf(transfers));
  if (doubt) return doubt;
  if (jobs.some(({ options }) => !options))
    return judged(
      "lower-bound",
      "Writes were synced to the device, but the file does not show whether a set rate held them back.",
    );
  if (jobs.some((job) => isSet(job, "rate") || isSet(job, "rate_iops"))) {
    return { ...judged("lower-bound", "The jobs were held to a set rate."), throttled: true };
  }
  if (new Set(transfers.map(({ direction }) => direction)).size > 1) {
    return judged("lower-bound", "Reads and writes shared the device, so each could be faster alone.");
  }
  const requestBytes = requestBytesOf(jobs, transfers);
  if (Number.isNaN(requestBytes))
    return judged("unknown", "The file does not show the size of the requests, which may have set the pace.");
  const parallel =
    jobs.length > 1 ||
    jobs.some(({ options }) => Number(options?.iodepth) > 1 || Number(options?.numjobs) > 1);
  if (!parallel && requestBytes < LARGE_REQUEST_BYTES) {
    return judged("lower-bound", "One small request at a time measures the device's latency, not its limit.");
  }
  return judged(
    "saturated",
    `Requests of ${formatBinaryBytes(requestBytes)} went past the page cache as fast as the device took them.`,
  );
}

function resultOf(group: Group): RunResult {
  const { jobs, truncated } = group;
  const transfers = transfersOf(group);
  const { rw, bs, iodepth, ioengine, numjobs } = jobs[0]?.options ?? {};
  return runResult({
    label: [...new Set(jobs.map(({ name }) => name))].join(", "),
    operation: "disk",
    ...verdictOf(jobs, transfers),
    durationSeconds: secondsOf(transfers),
    truncated: truncated || undefined,
    measurements: DIRECTIONS.flatMap((direction) => measurementsOf(direction, group)),
    environment: { rw, bs, iodepth, ioengine, numjobs },
  });
}

export const fio: Importer = {
  format: "fio",
  label: "fio",
  sharesFile: true,
  recognises: ({ text }) =>
    text.includes(MARK) ||
    (text.includes("(groupid=") && JOB_HEADING.test(text)) ||
    SUMMARY.test(text) ||
    (text.includes("%=") && TERSE.test(text)),
  read(source): Reading {
    const inJson = source.text.includes(MARK) ? jsonObjects(source, MARK).flatMap(groupsInJson) : [];
    const { groups: inText, terse, damaged } = readFioLog(source.bare);
    const forms = [inJson, inText, terse].map(lastReports);
    const groups = onceEach(forms.map(({ kept }) => kept));
    if (!groups.some(({ jobs }) => jobs.some(({ failed, transfers }) => failed || transfers.length > 0))) {
      throw new InputError(
        "No result of a fio job was found: nothing was read or written, or the output is cut short.",
      );
    }
    const warnings = damagedLines(damaged);
    if (groups.some(({ truncated }) => truncated)) warnings.push(CUT_SHORT);
    if (forms.some(({ dumps }) => dumps > 0))
      warnings.push({
        code: "status-dumps",
        message:
          "The same jobs are reported several times as they go on. Each report counts from the start, so the last was read.",
      });
    return { results: groups.map(resultOf), warnings };
  },
};
