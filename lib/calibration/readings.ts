/** What each run says of each figure. Use is inversely proportional to its figure, so a use of 70% at saturation is a factor of 0.7. */
import { type Broker, networkSupply } from "@/lib/model/broker";
import type { EstimateKey } from "@/lib/model/parameters";
import { cpuDemand, steadyCpu } from "@/lib/model/limits/cpu";
import { stageRate, stagesOf } from "@/lib/model/limits/pipeline";
import type { Load } from "@/lib/model/load";
import type { LimitId } from "@/lib/model/vocabulary";
import { MB } from "@/lib/units/constants";
import { formatPercent } from "@/lib/units/format";
import type { Measurement } from "@/lib/runs/result";
import { busyVcpus, type Finding, PAST_BASELINE, PAST_RATING, referenceVcpus, unusable } from "./bottleneck";
import { measuredLoad } from "./cpu-terms";
import type { ModelledRun } from "./modelled-run";

export interface Reading {
  modelled: ModelledRun;
  key: EstimateKey;
  limit: LimitId;
  /** A factor on the published figure; the value itself for a figure that only runs give. */
  value: number;
  atLeast: boolean;
}

const FIGURE_OF: Partial<Record<LimitId, EstimateKey>> = {
  "disk-write": "writeEfficiency",
  "disk-read": "readEfficiency",
  "disk-iops": "iopsEfficiency",
  "network-in": "networkEfficiency",
  "network-out": "networkEfficiency",
};

function pipelineReadings(modelled: ModelledRun, load: Load, limiting: boolean): Reading[] {
  const stages = load.topics
    .flatMap((topic) =>
      stagesOf(modelled.broker, load, topic)
        .filter((stage) => stage !== null)
        .map((stage) => ({
          key: stage.delivered,
          value: topic.bytesPerSecond / stageRate(modelled.broker, stage),
        })),
    )
    .sort((a, b) => b.value - a.value);
  // A stage past half explains the run. Otherwise the client is suspected, which has a figure only if producers are counted.
  const suspect =
    (stages[0]?.value ?? 0) > 0.5 ? stages[0] : stages.find(({ key }) => key === "producerRate");
  return [
    ...stages.map((stage) => ({
      modelled,
      limit: "pipeline" as const,
      ...stage,
      atLeast: !(limiting && stage === suspect),
    })),
    {
      modelled,
      key: "brokerCeiling",
      limit: "pipeline",
      value: load.led.bytes / MB,
      atLeast: !limiting || suspect !== undefined,
    },
  ];
}

/** `fitted` is the run's broker with the CPU terms that the runs have fitted. */
function cpuReading(modelled: ModelledRun, load: Load, fitted: Broker, finding: Finding): Reading[] {
  const busy = busyVcpus(modelled);
  const reading = { modelled, key: "processor", limit: "cpu" } as const;
  if (load.writeBytes === 0 || modelled.verdict === "invalid" || !modelled.known.machine) return [];
  if (busy !== null && finding.limit !== "cpu") {
    return [
      {
        ...reading,
        value: cpuDemand(fitted, measuredLoad(modelled, load)) / referenceVcpus(modelled, busy),
        atLeast: modelled.result.throttled === true,
      },
    ];
  }
  return finding.usable
    ? [{ ...reading, value: steadyCpu.utilization(fitted, load), atLeast: finding.limit !== "cpu" }]
    : [];
}

export function kafkaReadings(
  modelled: ModelledRun,
  load: Load,
  fitted: Broker,
  finding: Finding,
): Reading[] {
  const readings = cpuReading(modelled, load, fitted, finding);
  if (!finding.usable) return readings;
  for (const [limit, value] of Object.entries(finding.uses) as [LimitId, number][]) {
    const key = FIGURE_OF[limit];
    if (key) readings.push({ modelled, key, limit, value, atLeast: finding.limit !== limit });
  }
  // A guess at the brokers or replicas multiplies every demand, so nothing is raised on one.
  const believed =
    modelled.known.copies || busyVcpus(modelled) !== null
      ? readings
      : readings.map((each) => ({ ...each, value: Math.min(1, each.value) }));
  return [...believed, ...pipelineReadings(modelled, load, finding.limit === "pipeline")];
}

type Measured = NonNullable<Measurement["measures"]>;

/** A disk tool tests one disk. Infinity where nothing is known to compare with. */
function expected({ broker, known }: ModelledRun, measures: Measured): { limit: LimitId; rate: number } {
  const { disk } = broker;
  const oneDisk = disk.singleWriteBytesPerSecond / disk.writeBytesPerSecond;
  if (measures === "network")
    return { limit: "network-out", rate: known.network ? networkSupply(broker) : Infinity };
  if (measures === "disk-write") return { limit: measures, rate: disk.singleWriteBytesPerSecond };
  if (measures === "disk-read") return { limit: measures, rate: disk.readBytesPerSecond * oneDisk };
  return { limit: "disk-iops", rate: measures === "disk-write-iops" ? disk.iops * oneDisk : Infinity };
}

/** fio, dd and iperf3 correct the rating; what Kafka gets of a rating stays as published. */
export function deviceReadings(modelled: ModelledRun): { readings: Reading[]; finding: Finding } {
  const refused = (reason: string): ReturnType<typeof deviceReadings> => ({
    readings: [],
    finding: unusable(reason),
  });
  if (modelled.verdict === "invalid" || modelled.verdict === "unsustainable")
    return refused(`It is ${modelled.verdict}. ${modelled.result.verdictReason ?? ""}`.trim());
  const best = new Map<LimitId, number>();
  for (const { measures, baseValue } of modelled.result.measurements ?? []) {
    if (!measures || !baseValue) continue;
    const { limit, rate } = expected(modelled, measures);
    if (Number.isFinite(rate)) best.set(limit, Math.max(best.get(limit) ?? 0, baseValue / rate));
  }
  if (best.size === 0)
    return refused(
      "Say what it tested: a storage type with its size, or a machine with its network. tmpfs and loopback have no limit to set.",
    );
  const possible = [...best].filter(([limit, share]) =>
    limit === "network-out" ? share <= PAST_BASELINE : share <= PAST_RATING || !modelled.broker.disk.rated,
  );
  const [first] = possible;
  if (!first)
    return refused(
      `It reached ${formatPercent(Math.min(...best.values()))} of the rating, which only a burst or a cache gives.`,
    );
  return {
    readings: possible.map(([limit, value]) => ({
      modelled,
      key: FIGURE_OF[limit] ?? "writeEfficiency",
      limit,
      value,
      atLeast: modelled.verdict === "lower-bound",
    })),
    finding: {
      uses: Object.fromEntries(possible),
      limit: first[0],
      usable: true,
      reason: `It reached ${formatPercent(first[1])} of the rate that the model expected.`,
    },
  };
}

export const testsDevice = ({ result }: ModelledRun): boolean =>
  result.measurements?.some(({ measures }) => measures !== undefined) === true;
