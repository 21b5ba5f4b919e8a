import { GBPS, GiB } from "@/lib/units/constants";
import type { Figures, Knowledge } from "./figures";
import type { Machine } from "./machine";
import { javaVersion, type Settings } from "./settings";
import type { Disk } from "./storage/disk";
import { SEARCHED_JVMS } from "./vocabulary";

/** One machine with its disks and JVM: the supply side of every limit. */
export interface Broker {
  machine: Machine;
  disk: Disk;
  jvm: string;
  figures: Figures;
}

export function searchedJvms({ kafka }: Settings): readonly string[] {
  return kafka.jvm
    ? [kafka.jvm]
    : SEARCHED_JVMS.filter((jvm) => kafka.version === "3" || javaVersion(jvm) >= 17);
}

export function brokerOf(machine: Machine, disk: Disk, jvm: string, knowledge: Knowledge): Broker {
  const setup = { machine, storageType: disk.storage.type, rated: disk.rated, hardDisk: disk.hardDisk, jvm };
  return { machine, disk, jvm, figures: knowledge.figures(setup) };
}

export const withDisk = ({ machine, jvm, figures }: Broker, disk: Disk): Broker => ({
  machine,
  disk,
  jvm,
  figures,
});

export const coreSpeed = ({ figures }: Broker): number =>
  figures.processor.value * figures.jvm.value * figures.referenceCpu.value;

/** A JVM is free and touches only the CPU limit, so the fastest is never worse and the rest need no sizing. */
export function withFastestJvm(
  machine: Machine,
  disk: Disk,
  jvms: readonly string[],
  knowledge: Knowledge,
): Broker {
  return jvms
    .map((jvm) => brokerOf(machine, disk, jvm, knowledge))
    .reduce((best, broker) => (coreSpeed(broker) > coreSpeed(best) ? broker : best));
}

export const networkSupply = ({ machine, figures }: Broker): number =>
  machine.networkGbps * GBPS * figures.networkEfficiency.value;

/** Kafka keeps its data in the page cache, so a larger heap only takes memory from it. */
export const heapBytes = (machine: Machine): number => Math.min(machine.memoryGiB / 4, 6) * GiB;

/** The `num.replica.fetchers` that the plan assumes and advises. */
export const replicaFetchers = (machine: Pick<Machine, "vcpu">): number =>
  Math.max(2, Math.floor(machine.vcpu / 4));
