/** A run, restated as a cluster under load that the model can evaluate. */
import { type Broker, searchedJvms, withFastestJvm } from "@/lib/model/broker";
import type { ModelParameters } from "@/lib/model/parameters";
import { InputError } from "@/lib/errors/input-error";
import { type Load, changedLoad } from "@/lib/model/load";
import { cloudMachine, findInstance, type Machine, ownMachine } from "@/lib/model/machine";
import type { Cluster } from "@/lib/model/schema/hardware";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import { filledSettings, javaVersion, resolveSettings } from "@/lib/model/settings";
import { healthyLoad } from "@/lib/model/sizing";
import { UNLIMITED_DISK } from "@/lib/model/storage/disk";
import { givenDisk } from "@/lib/model/storage/given";
import { trafficOf } from "@/lib/model/traffic";
import { VOLUME_TYPES } from "@/lib/model/vocabulary";
import type { RunContext, RunResult, Verdict } from "@/lib/runs/result";
import type { Evidence } from "@/lib/runs/evidence";

export interface ModelledRun {
  name: string;
  evidence: Evidence;
  result: Partial<RunResult>;
  context: RunContext;
  verdict: Verdict;
  broker: Broker;
  /** False where the run does not say enough to know that limit's supply. */
  known: { machine: boolean; disk: boolean; network: boolean; copies: boolean };
  /** Settings that it leaves out, and takes from the scenario. */
  inherited: string[];
  /** Null for a test of a disk or a network, and for a run with no rate or message size. */
  load: Load | null;
}

/** Stands in for what a run does not say of its machine; `known` keeps it out of every figure. */
const UNSTATED = { vcpu: 1, memoryGiB: 16, networkGbps: 1e4 };
const SAME_SIZE = 0.05;
const NO_WRITES = { bytes: 0, messages: 0, batches: 0, requests: 0 };

export const runName = ({ name, file, result, runId }: Evidence, index: number): string =>
  name ?? file ?? result?.label ?? runId ?? `Run ${index + 1}`;

function contextOf({
  result,
  name: _name,
  file: _file,
  runId: _id,
  clientOf: _whole,
  saturated: _saturated,
  ...stated
}: Evidence): RunContext {
  const read = result?.context ?? {};
  const machine =
    stated.cluster?.instance || stated.cluster?.hardware ? { instance: undefined, hardware: undefined } : {};
  return {
    ...read,
    ...stated,
    cluster: { ...read.cluster, ...machine, ...stated.cluster },
    workload: { ...read.workload, ...stated.workload },
    kafka: { ...read.kafka, ...stated.kafka },
  };
}

export function sameMachine(a: Machine, b: Machine): boolean {
  return a.instance || b.instance
    ? a.instance?.id === b.instance?.id
    : a.vcpu === b.vcpu && a.processor === b.processor;
}

function isChecked({ cluster }: RunContext, checked: Cluster | undefined): boolean {
  return (
    checked !== undefined &&
    checked.brokers === cluster?.brokers &&
    checked.instance === cluster.instance &&
    checked.hardware?.vcpu === cluster.hardware?.vcpu &&
    checked.storage.type === cluster.storage?.type
  );
}

/** A run of the very cluster being checked is taken to have the scenario's settings where it states none. */
function inheritedBy(
  context: RunContext,
  asked: SizingScenario,
): { consumerGroups?: number; tls?: boolean; replicationFactor?: number } {
  if (!isChecked(context, asked.cluster)) return {};
  const { workload, kafka } = context;
  const settings = filledSettings(asked);
  return {
    ...(workload?.consumerGroups === undefined && {
      consumerGroups: asked.workload?.consumerGroups ?? settings.defaults.workload.consumerGroups,
    }),
    ...(kafka?.tls === undefined && { tls: settings.kafka.tls }),
    ...(kafka?.replicationFactor === undefined && {
      replicationFactor: settings.kafka.replicationFactor,
    }),
  };
}

/** What any other run leaves out is read so that it does not flatter: plaintext, and no consumers. */
function scenarioOf(
  context: RunContext,
  messagesPerSecond: number,
  messageBytes: number,
  result: Partial<RunResult>,
  asked: SizingScenario,
): SizingScenario {
  const inherited = inheritedBy(context, asked);
  const { workload = {}, kafka = {}, cluster } = context;
  const groups =
    workload.consumerGroups ?? inherited.consumerGroups ?? (result.operation === "mixed" ? 1 : 0);
  const consumerGroups = result.operation === "consume" ? 1 : groups;
  const replicas =
    kafka.replicationFactor ?? inherited.replicationFactor ?? filledSettings({}).kafka.replicationFactor;
  return {
    profile: "exact",
    workload: {
      ...workload,
      messagesPerSecond,
      messageBytes,
      messagesPerSecondRange: undefined,
      peakFactor: 1,
      consumerGroups,
      laggingGroups: Math.min(consumerGroups, workload.laggingGroups ?? 0),
      batchBytes: context.sendMode === "sync" ? 0 : (workload.batchBytes ?? result.effectiveBatchBytes),
    },
    kafka: {
      ...kafka,
      version: kafka.jvm && javaVersion(kafka.jvm) < 17 ? "3" : kafka.version,
      tls: kafka.tls ?? inherited.tls ?? false,
      replicationFactor: Math.min(replicas, cluster?.brokers ?? 1),
    },
    placement: { survive: "none", zones: 1 },
  };
}

/** Over the whole run, warm-up included, which is the cautious figure and the one that the tool reports. */
function rateOf(
  result: Partial<RunResult>,
  context: RunContext,
): { messagesPerSecond: number; messageBytes: number } | null {
  const records = result.fetchRecordsPerSecond ?? result.recordsPerSecond;
  const bytes = result.fetchBytesPerSecond ?? result.bytesPerSecond;
  const stated = context.workload?.messageBytes;
  const read = result.messageBytes ?? (records && bytes ? bytes / records : undefined);
  const messageBytes = stated && (!read || Math.abs(stated / read - 1) <= SAME_SIZE) ? stated : read;
  const messagesPerSecond = records ?? (bytes && messageBytes ? bytes / messageBytes : null);
  return messagesPerSecond && messageBytes ? { messagesPerSecond, messageBytes } : null;
}

const readsOnly = (load: Load): Load =>
  changedLoad(load, {
    topics: [],
    led: NO_WRITES,
    followed: NO_WRITES,
    writeBytes: 0,
    averageWriteBytes: 0,
    toFollowersBytes: 0,
    hottest: { ...NO_WRITES, sentBytes: 0 },
  });

function describe(
  evidence: Evidence,
  index: number,
  parameters: ModelParameters,
  asked: SizingScenario,
): ModelledRun {
  // One client of several carried only a part of what the cluster did.
  const { result = {}, clientOf } = evidence;
  const saturated = clientOf === undefined ? evidence.saturated : false;

  const context = contextOf(evidence);
  const { instance, hardware, storage, brokers = 1 } = context.cluster ?? {};
  const machine = instance
    ? cloudMachine(findInstance(parameters.catalog, instance, "cluster.instance"))
    : ownMachine("the test machine", {
        ...UNSTATED,
        ...Object.fromEntries(Object.entries(hardware ?? {}).filter(([, value]) => value !== undefined)),
      });
  const volume = VOLUME_TYPES.some((type) => type === storage?.type);
  const cloudOnly = volume || storage?.type === "local";
  const rates =
    storage &&
    (storage.sizeGiB ?? storage.throughputMiBps ?? storage.writeMBps ?? storage.iops ?? storage.disks) !==
      undefined;
  const diskKnown = storage !== undefined && !(cloudOnly && !instance) && (!volume || rates === true);
  const disk = diskKnown
    ? givenDisk(storage, machine, parameters, "cluster.storage")
    : { ...UNLIMITED_DISK, storage: storage ?? { type: "local" as const } };
  const rate = rateOf(result, context);
  const settings = resolveSettings(
    scenarioOf(context, rate?.messagesPerSecond ?? 1, rate?.messageBytes ?? 1, result, asked),
  );
  const load = rate && healthyLoad(trafficOf(settings, parameters.common), brokers);
  const read = result.verdict ?? "unknown";
  return {
    name: runName(evidence, index),
    evidence,
    result,
    context,
    verdict: saturated
      ? "saturated"
      : saturated === false && (read === "saturated" || read === "unknown")
        ? "lower-bound"
        : read,
    // A JVM that is not stated is taken as the fastest, so that no plan gains by changing it.
    broker: withFastestJvm(machine, disk, searchedJvms(settings), parameters),
    known: {
      machine: Boolean(instance ?? hardware?.vcpu),
      disk: diskKnown,
      copies:
        context.cluster?.brokers !== undefined &&
        (brokers === 1 ||
          context.kafka?.replicationFactor !== undefined ||
          isChecked(context, asked.cluster)),
      network: Boolean(instance ?? hardware?.networkGbps) && !context.loopback,
    },
    inherited: Object.entries(inheritedBy(context, asked))
      .filter(([, value]) => Number(value) > 0)
      .map(([name, value]) => `${name}: ${value}`),
    load: load && result.operation === "consume" ? readsOnly(load) : load,
  };
}

export function modelledRunOf(
  evidence: Evidence,
  index: number,
  parameters: ModelParameters,
  asked: SizingScenario,
): ModelledRun {
  if (!evidence.result) {
    const [field, message] = evidence.file
      ? ["file", 'is read by the command line only: give a stored "runId" or the parsed "result"']
      : ["runId", 'needs the server that stores it: give the "file" or the parsed "result"'];
    throw new InputError([{ path: `evidence.${index}.${field}`, message }]);
  }
  try {
    return describe(evidence, index, parameters, asked);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.issues.map((issue) => ({ ...issue, path: `evidence.${index}.${issue.path}` })),
    );
  }
}
