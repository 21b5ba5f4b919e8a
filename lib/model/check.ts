import { GiB } from "@/lib/units/constants";
import { formatNumber, formatPercent, formatRate, formatUsd } from "@/lib/units/format";
import { type AnswerOptions, contextOf, knownSettings, trafficIn } from "./answer";
import type { Broker } from "./broker";
import { sharedUsd, type Tariff, tariffOf, volumeOf } from "./cost/bill";
import { evaluate } from "./evaluation";
import type { ModelParameters } from "./parameters";
import { givenBroker, regionFor } from "./given-cluster";
import { clusterPhrase, profilePhrase } from "./headline";
import { firstToBind } from "./headroom";
import { InputError } from "@/lib/errors/input-error";
import { minimum } from "./limits/minimum";
import type { Cluster } from "./schema/hardware";
import type { Check, Evaluation, Estimate, Warning } from "./schema/plan";
import type { SizingScenario } from "./schema/scenario";
import { type Candidate, priced } from "./search/candidate";
import { SMALL_BROKER_RISK } from "./search/floor";
import { meetsFloor } from "./search/options";
import { headroomOf, mostPressed, pressure, saturationOf } from "./sizing";
import { givenDisk } from "./storage/given";
import { bestVolumes, provisioned, volumeBytesFor } from "./storage/options";
import type { Traffic } from "./traffic";
import { finish } from "./task";
import { maxIngressRange, rangesOf } from "./uncertainty/ranges";
import { clusterWarnings } from "./warnings";

/** With a count or a speed stated, a volume's size is all that is left to choose. */
const isPinned = ({ disks, throughputMiBps, iops }: Cluster["storage"]): boolean =>
  (disks ?? throughputMiBps ?? iops) !== undefined;

/**
 * Volumes with no size get the one that a plan would buy; what the user did state stays. `roomiest` has
 * the largest, since a size that was made to fit says nothing about the room that is left.
 */
function withSize(
  given: Broker,
  { storage, brokers }: Cluster,
  parameters: ModelParameters,
  traffic: Traffic,
  tariff: Tariff,
): { broker: Broker; roomiest: Broker } {
  const volume = volumeOf(parameters.catalog, storage.type);
  const { instance } = given.machine;
  if (!volume || !instance || storage.sizeGiB !== undefined || (volume.sets && storage.disks))
    return { broker: given, roomiest: given };
  const { maxVolumeGiBPerBroker } = traffic.settings.placement;
  const best = {
    ...given,
    disk: bestVolumes(volume, instance, maxVolumeGiBPerBroker),
  };
  const { disks = 1, sizeGiB = 0, ...bought } = provisioned(best, traffic, brokers, tariff).disk.storage;
  const eachGiB = Math.max(
    volume.minGiB,
    (sizeGiB * disks) / (storage.disks ?? disks),
    volumeBytesFor(traffic, brokers, storage.disks ?? disks) / GiB,
    (storage.iops ?? 0) / (volume.maxProvisionedIopsPerGiB ?? Infinity),
    (storage.throughputMiBps ?? 0) / (volume.maxProvisionedMiBpsPerGiB ?? Infinity),
  );
  const sized = {
    ...(isPinned(storage) ? {} : bought),
    disks,
    ...storage,
    sizeGiB: Math.min(volume.maxGiB, Math.ceil(eachGiB)),
  };
  const withDisks = (each: Cluster["storage"]): Broker => ({
    ...given,
    disk: givenDisk(each, given.machine, parameters, "cluster.storage"),
  });
  const mostGiB = Math.min(
    volume.maxGiB,
    Math.max(sized.sizeGiB, Math.floor(maxVolumeGiBPerBroker / sized.disks)),
  );
  return {
    broker: withDisks(sized),
    roomiest: isPinned(storage) ? withDisks({ ...sized, sizeGiB: mostGiB }) : best,
  };
}

function verdict(fits: boolean, candidate: Candidate, cluster: Evaluation): string {
  const limit = cluster.limits.find(({ id }) => id === cluster.bottleneck);
  const cost = cluster.monthlyUsd === null ? "" : ` for ${formatUsd(cluster.monthlyUsd)} a month`;
  const grows = cluster.headroomWorking?.asBought != null;
  const binds =
    !limit || limit.id === "minimum"
      ? `it breaks the minimum cluster size. ${limit?.arithmetic.at(-1)?.replace(/\.$/, "")}`
      : `${limit.label} ${fits ? `would bind first${grows ? " if the volumes grow" : ""}, ` : ""}at ${formatPercent(limit.utilization)} against a target of ${formatPercent(limit.target)}`;
  return `${clusterPhrase(candidate)} ${fits ? `fits${cost}` : "does not fit"}: ${binds}. It saturates at ${formatRate(cluster.maxIngressBytesPerSecond)}${grows ? " on the volumes that today's load needs" : ""} ${profilePhrase(candidate)}`;
}

function givenWarnings({ machine, disk }: Broker, given: Cluster, { settings }: Traffic): Warning[] {
  const usual = settings.defaults.placement;
  const warnings: Warning[] = [];
  if (!meetsFloor(machine, usual)) {
    const message = `A broker under ${usual.minVcpu} vCPUs or ${usual.minMemoryGiB} GiB has ${SMALL_BROKER_RISK}.`;
    warnings.push({ code: "below-floor", message });
  }
  if (
    given.storage.sizeGiB === undefined &&
    disk.storage.sizeGiB !== undefined &&
    disk.storage.type !== "local" &&
    machine.instance
  ) {
    const [grows, enough] = isPinned(given.storage)
      ? ["", "large"]
      : [" in size and speed", "large and fast"];
    const message = `The volumes' size is not given, so each is taken as the ${formatNumber(disk.storage.sizeGiB)} GiB that this load needs, and as growing with it${grows}. Whether yours are ${enough} enough is not checked.`;
    warnings.push({ code: "size-assumed", message });
  }
  return warnings;
}

/** The scenario's own cluster, with its volumes sized and its bill. */
export function givenCandidate(
  scenario: SizingScenario,
  parameters: ModelParameters,
): { given: Cluster; candidate: Candidate; roomiest: Broker } {
  const given = scenario.cluster;
  if (!given)
    throw new InputError([
      { path: "cluster", message: "is required for a check: expected brokers, instance and storage" },
    ]);
  const asked = knownSettings(scenario, parameters);
  const { brokers } = given;
  const described = givenBroker(given, parameters, asked);
  const region = regionFor(
    described.machine,
    parameters,
    asked,
    Boolean(scenario.placement?.regions?.length),
  );
  const traffic = trafficIn(asked, parameters, region ? [region] : []);
  const tariff = tariffOf(region, parameters.catalog, traffic);
  const { broker, roomiest } = withSize(described, given, parameters, traffic, tariff);
  return { given, candidate: priced(broker, broker, brokers, tariff, traffic), roomiest };
}

export function check(
  scenario: SizingScenario,
  parameters: ModelParameters,
  options: AnswerOptions = {},
): Check {
  const { given, candidate, roomiest } = givenCandidate(scenario, parameters);
  const { broker, brokers, tariff, traffic } = candidate;
  const overloaded = pressure(broker, traffic, brokers) > 1;
  const tooFew = pressure(broker, traffic, brokers, [minimum]) > 1;
  const headroom = headroomOf(roomiest, traffic, brokers);
  const { id: bottleneck } = tooFew
    ? minimum
    : overloaded
      ? mostPressed(broker, traffic, brokers)
      : firstToBind(roomiest, headroom, traffic, brokers);
  const saturation = saturationOf(broker, traffic, brokers);
  const findings = {
    bottleneck,
    maxIngressBytesPerSecond: saturation.bytesPerSecond,
    headroom,
    roomiest,
    sharedUsd: sharedUsd(tariff, traffic),
  };
  const cited = new Map<string, Estimate>();
  const cluster = evaluate(candidate, findings, parameters, traffic, cited);
  const fits = !overloaded && !tooFew;
  return {
    fits,
    ...cluster,
    headline: verdict(fits, candidate, cluster),
    saturatesOn: saturation.limit.id,
    ...(options.uncertainty && {
      uncertainty: finish(rangesOf([candidate])).get(candidate)?.uncertainty,
      maxIngressRange: maxIngressRange(candidate),
    }),
    ...contextOf(
      parameters,
      traffic,
      [
        ...givenWarnings(broker, given, traffic),
        ...clusterWarnings(candidate, cluster, traffic, options.today),
      ],
      cited,
    ),
  };
}
