/** MSK Standard brokers are EC2 instances with one volume each, so the model sizes them, within AWS's limits. */
import { sum } from "d3-array";
import { zonesIn } from "@/lib/catalog/providers";
import { withPlannedSegments } from "@/lib/model/answer";
import type { Broker } from "@/lib/model/broker";
import type { ManagedBroker } from "@/lib/model/catalog";
import { knownTotalOf, totalOf } from "@/lib/model/cost/charge";
import { givenBroker } from "@/lib/model/given-cluster";
import { obstacle } from "@/lib/model/limits/minimum";
import { storage } from "@/lib/model/limits/storage";
import { layoutsOf } from "@/lib/model/logs/report";
import { KAFKA_CHECK_SECONDS } from "@/lib/model/logs/segments";
import type { Kafka } from "@/lib/model/schema/scenario";
import { filledSettings } from "@/lib/model/settings";
import { bottleneckOf, brokersFor, healthyLoad, pressure } from "@/lib/model/sizing";
import { smallestCount } from "@/lib/model/solve";
import { type Traffic, trafficOf } from "@/lib/model/traffic";
import { jvmLabel, LIMIT_LABELS } from "@/lib/model/vocabulary";
import { GiB, MB, MiB, SECONDS_PER_HOUR } from "@/lib/units/constants";
import { formatBinaryBytes, formatNumber, formatPercent, formatRate } from "@/lib/units/format";
import { bestOf, charge, moved, stored } from "../charges";
import { crossingOf } from "../client-load";
import type { Offering, Question, Reason, Sized } from "../offering";
import {
  brokerCharges,
  inClusters,
  mskPlacement,
  networkCharges,
  NO_BROKER,
  pricedBrokers,
  quotaNeeds,
} from "./provisioned";
import { cautiousCount, cautiousUse, limitsAtRisk } from "@/lib/model/uncertainty/saturation";

/**
 * AWS's developer guide, "Provisioning storage throughput": a volume of 10 GiB or more gives 250 MiB/s, and
 * from kafka.m5.4xlarge and kafka.m7g.2xlarge up to 1,000 can be bought, within the instance's own link.
 */
const VOLUME = { leastGiB: 10, mostGiB: 16_384, includedMiBps: 250, mostMiBps: 1000 };
const buysThroughput = ({ name, vcpu }: ManagedBroker): boolean => vcpu >= (name.includes("m7g") ? 8 : 16);
/** The same guide, "Tiered storage": the low-cost tier keeps data for three days at least. */
const LEAST_TIERED_HOURS = 72;
/** AWS chooses the JVM, so no gain from a newer one is assumed. */
const JVM = "corretto-17";
/** Covers the rounding of floating point, so that the volume passes the storage limit. */
const MARGIN = 1 + 1e-9;

interface Design {
  kafka: Kafka;
  traffic: Traffic;
}

interface Candidate extends Required<Pick<Sized, "charges" | "brokers" | "clusters" | "volume">> {
  type: ManagedBroker;
  design: Design;
  /** With the largest volume, which decides the count. */
  best: Broker;
}

function designsOf({ settings, parameters, open }: Question, chosen: Kafka, zones: number): Design[] {
  // The shortest is the cheapest, as for a cluster that one runs oneself; here tiering takes no plug-in.
  const tiered = open.localHours.slice(0, 1).map((hours) => ({ ...chosen, localRetentionHours: hours }));
  return [chosen, ...tiered].map((choices) => {
    // An MSK configuration cannot set the retention check.
    const kafka = { ...settings.scenario.kafka, ...choices, retentionCheckSeconds: KAFKA_CHECK_SECONDS };
    const scenario = withPlannedSegments({ ...settings.scenario, kafka });
    const planned = filledSettings(scenario);
    return {
      kafka: scenario.kafka,
      traffic: trafficOf(
        // AWS runs the controllers on machines of their own, in three zones.
        {
          ...planned,
          placement: mskPlacement(settings, zones),
          kafka: { ...planned.kafka, jvm: JVM, controllers: 3 },
        },
        parameters.common,
      ),
    };
  });
}

function tierCharges(question: Question, { topics }: Traffic): Sized["charges"] {
  const tiered = topics.filter((topic) => topic.tiered);
  const bytes = sum(tiered, (topic) =>
    Math.max(topic.tieredBytes, topic.averageBytesPerSecond * LEAST_TIERED_HOURS * SECONDS_PER_HOUR),
  );
  const lagging = sum(tiered, (topic) => topic.averageBytesPerSecond * topic.workload.laggingGroups);
  return [
    ...charge(
      question,
      "msk-standard/tiered-storage",
      "storage",
      "Tiered storage",
      stored(bytes, "one copy, for three days at least"),
    ),
    ...charge(
      question,
      "msk-standard/tiered-retrieval",
      "storage",
      "Reads from it by lagging consumers",
      moved(lagging),
    ),
  ];
}

/** None whose brokers alone cost more than `mostUsd`. */
function candidatesOf(question: Question, type: ManagedBroker, design: Design, mostUsd: number): Candidate[] {
  const { traffic } = design;
  const instance = type.name.replace("kafka.", "aws/");
  const brokerAt = (throughputMiBps: number): Broker =>
    givenBroker(
      {
        brokers: 1,
        instance,
        storage: {
          type: "gp3",
          sizeGiB: VOLUME.mostGiB,
          throughputMiBps,
          iops: Math.max(3000, 4 * throughputMiBps),
        },
      },
      question.parameters,
      traffic.settings,
    );
  const linkMBps = question.parameters.catalog.instances.get(instance)?.volumeBaselineMBps ?? Infinity;
  const mostMiBps = Math.min(VOLUME.mostMiBps, Math.floor((linkMBps * MB) / MiB));
  return [VOLUME.includedMiBps, ...(buysThroughput(type) ? [mostMiBps] : [])].flatMap((most) => {
    const best = brokerAt(most);
    const needed = brokersFor(best, traffic);
    if (needed === null || knownTotalOf(brokerCharges(question, type, needed)) > mostUsd) return [];
    const { brokers, clusters } = inClusters(
      cautiousCount(best, traffic, needed),
      traffic.settings.placement,
    );
    const atRisk = limitsAtRisk(best, traffic, brokers);
    const use = (broker: Broker): number =>
      Math.max(pressure(broker, traffic, brokers), cautiousUse(broker, traffic, brokers, atRisk));
    const miBps =
      smallestCount((each) => (each < most ? use(brokerAt(each)) : 1), VOLUME.includedMiBps, 1, most) ?? most;
    const throughputMiBps = miBps > VOLUME.includedMiBps ? miBps : undefined;
    const sizeGiB = Math.min(
      VOLUME.mostGiB,
      Math.max(
        VOLUME.leastGiB,
        Math.ceil(VOLUME.mostGiB * MARGIN * pressure(best, traffic, brokers, [storage])),
      ),
    );
    const charges = [
      ...brokerCharges(question, type, brokers),
      ...charge(question, "msk-standard/storage", "storage", "Storage provisioned", {
        quantity: brokers * sizeGiB,
        unit: "GiB-months",
        arithmetic: () =>
          `${formatNumber(brokers)} × ${formatBinaryBytes(sizeGiB * GiB)}, at most ${formatPercent(traffic.settings.targets.storage)} full`,
      }),
      ...charge(question, "msk-standard/storage-throughput", "storage", "Storage throughput", {
        quantity: brokers * (throughputMiBps ?? 0),
        unit: "MiB/s-months",
        arithmetic: () => `${formatNumber(brokers)} × ${miBps} MiB/s, assumed to be billed in full`,
      }),
      ...tierCharges(question, traffic),
    ];
    return {
      type,
      design,
      best,
      brokers,
      clusters,
      volume: { sizeGiB, ...(throughputMiBps && { throughputMiBps }) },
      charges,
    };
  });
}

function size(question: Question): Sized[] | Reason {
  const { settings, region, load } = question;
  const zones = zonesIn(region.id, Math.min(3, Math.max(2, settings.placement.zones)));
  const crossing = crossingOf(question, zones);
  const designs = designsOf(question, crossing.kafka, zones);
  const blocked = obstacle(designs[0]!.traffic.settings);
  if (blocked) return { code: "zones", reason: `In its ${zones} zones, ${blocked.reason}.` };
  const priced = pricedBrokers(question, "msk-standard");
  // Size for size, m7g is cheaper than m5 and no slower.
  const graviton = priced.filter(({ name }) => name.includes("m7g"));
  const types = graviton.length > 0 ? graviton : priced;
  if (types.length === 0) return NO_BROKER;
  let found: Candidate | undefined;
  for (const design of designs)
    for (const type of types) {
      // A dearer one wins only by needing one cluster, or by having a full price.
      const mostUsd = (found?.clusters === 1 ? totalOf(found.charges) : null) ?? Infinity;
      found = bestOf([...(found ? [found] : []), ...candidatesOf(question, type, design, mostUsd)]);
    }
  if (!found)
    return {
      code: "nothing-fits",
      reason: "No number of its brokers carries the load: one partition or producer asks too much.",
    };

  const { type, design, best, brokers, clusters, volume, charges } = found;
  const bottleneck = bottleneckOf(best, design.traffic, brokers);
  const localRetentionHours = question.open.localHours.length > 0 && design.kafka.localRetentionHours;
  return [
    {
      size: `${formatNumber(brokers)} × ${type.name}`,
      brokers,
      clusters,
      instance: type.name,
      vcpu: type.vcpu,
      zones,
      volume,
      kafka: design.kafka,
      topics: layoutsOf(best, healthyLoad(design.traffic, brokers)),
      charges: [...charges, ...networkCharges(question, crossing.clients)],
      requires: [
        ...crossing.requires,
        ...(localRetentionHours ? [`Tiered storage, with ${localRetentionHours} hours on the brokers`] : []),
        ...quotaNeeds(question, found, zones),
      ],
      givesUp: ["The choice of machines and JVM", "Shrinking a volume"],
      arithmetic: [
        `The fewest that pass every limit of the model, as ${best.machine.name} on ${jvmLabel(JVM)} with one volume of up to 16 TiB. Limited by ${LIMIT_LABELS[bottleneck.id]}`,
        ...design.traffic
          .loads(brokers)
          .slice(-1)
          .flatMap((worst) => bottleneck.arithmetic(best, worst)),
        `The busiest takes ${formatRate(load.busiest.produced / brokers)} from producers; AWS's own guidance for this size is ${formatRate(type.ingressSustainedMBps * MB)}`,
      ],
    },
  ];
}

export const mskStandard: Offering = { name: "MSK Standard", provider: "aws", operator: "vendor", size };
