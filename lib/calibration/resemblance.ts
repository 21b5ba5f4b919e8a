/** How near a run is to what is being planned: in its hardware, and in its traffic. */
import { group } from "d3-array";
import type { EstimateKey, Setup } from "@/lib/model/parameters";
import { type Machine, UNKNOWN_PROCESSOR } from "@/lib/model/machine";
import type { FilledWorkload } from "@/lib/model/filled-workload";
import type { Settings } from "@/lib/model/settings";
import { highestBy } from "@/lib/model/sizing";
import { sameMachine, type ModelledRun } from "./modelled-run";

export const HARDWARE = { same: 0, otherJvm: 1, relative: 2, unrelated: 3 } as const;
export const TRAFFIC = { same: 0, sameSize: 1, other: 2, notKafka: 3 } as const;
const NEAR_SIZE = 1.1;

/** Keys are compared by content. */
export const groupsOf = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] => [
  ...group(items, (item) => JSON.stringify(keyOf(item))).values(),
];

export const machineOf = ({ id, vcpu, processor }: Machine): string => `${id} ${vcpu} ${processor}`;

export const siteOf = ({ broker: { machine, jvm } }: ModelledRun): string => `${machineOf(machine)} ${jvm}`;

export const sameProcessor = (a: Machine, b: Machine): boolean =>
  sameMachine(a, b) || (a.processor === b.processor && a.processor !== UNKNOWN_PROCESSOR);

export const mainWorkload = ({ workloads }: Settings): FilledWorkload =>
  highestBy(workloads, (each) => each.messagesPerSecond * each.messageBytes);

export function shapeOf(settings: Settings): Record<string, unknown> {
  const {
    messageBytes,
    batchBytes,
    producers,
    partitions,
    consumerGroups,
    replicationFactor,
    compressionRatio,
  } = mainWorkload(settings);
  const { tls, acks, fsync } = settings.kafka;
  // Sizes that a tool infers from rounded rates differ in their last digits.
  const size = Math.round(Math.log(messageBytes) / Math.log(NEAR_SIZE));
  return {
    size,
    batchBytes,
    producers,
    partitions,
    consumerGroups,
    replicationFactor,
    compressionRatio,
    tls,
    acks,
    fsync,
  };
}

export const within = (a: number, b: number, factor: number): boolean => a <= b * factor && b <= a * factor;

export function trafficDistance(
  { load }: ModelledRun,
  planned: Settings,
  brokers: number | undefined,
): number {
  if (!load) return TRAFFIC.notKafka;
  if (!within(mainWorkload(load.settings).messageBytes, mainWorkload(planned).messageBytes, NEAR_SIZE))
    return TRAFFIC.other;
  const rest = (settings: Settings): string => JSON.stringify({ ...shapeOf(settings), size: 0 });
  return rest(load.settings) === rest(planned) && (brokers ?? load.brokers) === load.brokers
    ? TRAFFIC.same
    : TRAFFIC.sameSize;
}

/** Null where the run says nothing about this figure on that hardware. */
export function hardwareDistance(
  key: EstimateKey,
  modelled: ModelledRun,
  { machine, storageType, rated, jvm }: Setup,
): number | null {
  const tested = modelled.broker;
  const same = sameMachine(tested.machine, machine);
  const family = machine.instance !== null && machine.family === tested.machine.family;
  const sameStorage = tested.disk.storage.type === storageType;
  const byJvm = (modelled.context.kafka?.jvm ?? jvm) === jvm ? HARDWARE.same : HARDWARE.otherJvm;
  switch (key) {
    case "processor":
      if (same) return tested.jvm === jvm ? HARDWARE.same : HARDWARE.otherJvm;
      return sameProcessor(tested.machine, machine) ? HARDWARE.relative : HARDWARE.unrelated;
    case "writeEfficiency":
    case "readEfficiency":
    case "iopsEfficiency":
      if (!sameStorage || tested.disk.rated !== rated) return null;
      return same ? HARDWARE.same : storageType !== "local" || family ? HARDWARE.relative : null;
    case "networkEfficiency":
      return same && machine.networkGbps === tested.machine.networkGbps
        ? HARDWARE.same
        : family
          ? HARDWARE.relative
          : null;
    case "producerRate":
    case "pipelineRate":
      // A round trip on one host is no guide to one over a network.
      return same ? byJvm : modelled.context.loopback ? null : HARDWARE.relative;
    default:
      return same && (sameStorage || !modelled.known.disk) ? byJvm : null;
  }
}
