import { type Broker, withDisk } from "../broker";
import { billOf, sharedUsd, type Tariff, volumeOf } from "../cost/bill";
import { type Charge, totalOf } from "../cost/charge";
import { cpu } from "../limits/cpu";
import { memory } from "../limits/memory";
import { fewestBrokers } from "../limits/minimum";
import { partitions } from "../limits/partitions";
import type { Cluster } from "../schema/hardware";
import { bottleneckOf, brokersFor, pressure } from "../sizing";
import { boughtDirectoriesOf, directoriesOf } from "../storage/disk";
import { provisioned } from "../storage/options";
import { largestVolumes } from "../storage/provisioning";
import { replicasIn } from "../load";
import type { Traffic } from "../traffic";
import type { LimitId } from "../vocabulary";

/** A cluster that is sized and priced. */
export interface Candidate {
  tariff: Tariff;
  /** With the settings of its design. */
  traffic: Traffic;
  brokers: number;
  /** With the best volumes of its type, which decide the count and the headroom. */
  best: Broker;
  /** With the volumes that are bought. */
  broker: Broker;
  charges: Charge[];
  usd: number | null;
  /** Where its targets alone take fewer brokers, and this limit asks for more to reach the profile's chance. */
  raised?: { from: number; limit(): LimitId };
}

/** The part of its bill that every candidate of its place and design has. */
export const sharedOf = ({ tariff, traffic }: Candidate): number => sharedUsd(tariff, traffic);

/** As `check` takes it. */
export const clusterOf = ({ brokers, broker: { machine, disk } }: Candidate): Cluster => ({
  brokers,
  ...(machine.hardware ? { hardware: machine.hardware } : { instance: machine.id }),
  storage: { ...disk.storage },
});

export const bottleneckIn = ({ raised, best, traffic, brokers }: Candidate): LimitId =>
  raised?.limit() ?? bottleneckOf(best, traffic, brokers).id;

export function priced(
  best: Broker,
  broker: Broker,
  brokers: number,
  tariff: Tariff,
  traffic: Traffic,
): Candidate {
  const charges = billOf(broker, brokers, tariff, traffic);
  return { tariff, traffic, brokers, best, broker, charges, usd: totalOf(charges), raised: undefined };
}

export const candidateOf = (best: Broker, brokers: number, tariff: Tariff, traffic: Traffic): Candidate =>
  priced(best, provisioned(best, traffic, brokers, tariff), brokers, tariff, traffic);

/** More log directories can take more partitions, which the count for the largest volumes did not allow for. */
function isOverloaded({ best, broker, brokers, traffic }: Candidate): boolean {
  const replicasOn = ({ disk }: Broker): number =>
    replicasIn(traffic.loads(brokers)[0]!, boughtDirectoriesOf(disk));
  return (
    replicasOn(broker) > replicasOn(best) && pressure(broker, traffic, brokers, [cpu, memory, partitions]) > 1
  );
}

/**
 * The count comes from the largest volumes, but replicas may divide better among as many as are bought.
 * Where that spares brokers, or overloads them, it is found again with that many.
 */
export function leanestOf(best: Broker, brokers: number, tariff: Tariff, traffic: Traffic): Candidate {
  const candidate = candidateOf(best, brokers, tariff, traffic);
  const { zones, maxVolumeGiBPerBroker } = traffic.settings.placement;
  const {
    disk,
    machine: { instance },
  } = candidate.broker;
  const volume = volumeOf(tariff.catalog, disk.storage.type);
  if (!volume || !instance) return candidate;
  const withVolumes = (count: number): Broker =>
    withDisk(best, largestVolumes(volume, instance, maxVolumeGiBPerBroker, count));
  if (isOverloaded(candidate)) {
    const fitting = [directoriesOf(disk), 1].map(withVolumes).flatMap((other) => {
      const needed = brokersFor(other, traffic, { hint: brokers });
      if (needed === null) return [];
      const bought = candidateOf(other, needed, tariff, traffic);
      return isOverloaded(bought) ? priced(other, other, needed, tariff, traffic) : bought;
    });
    return fitting.sort(byCost)[0] ?? candidate;
  }
  if (directoriesOf(disk) === directoriesOf(best.disk) || brokers === fewestBrokers(traffic.settings))
    return candidate;
  if (pressure(candidate.broker, traffic, brokers - zones) > 1) return candidate;
  const other = withVolumes(directoriesOf(disk));
  const fewer = brokersFor(other, traffic, { hint: brokers });
  return fewer !== null && fewer < brokers ? leanestOf(other, fewer, tariff, traffic) : candidate;
}

const cents = ({ usd }: Candidate): number => (usd === null ? Number.MAX_VALUE : Math.round(usd * 100));
const vcpus = ({ brokers, best }: Candidate): number => brokers * best.machine.vcpu;

/** An incomplete total never ranks above a complete one. */
export const byCost = (a: Candidate, b: Candidate): number =>
  cents(a) - cents(b) ||
  (a.usd === null ? vcpus(a) - vcpus(b) : 0) ||
  a.brokers - b.brokers ||
  (a.best.machine.id < b.best.machine.id ? -1 : 1);
