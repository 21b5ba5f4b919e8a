/** What a scenario leaves open of its design, and the settings that each place then takes. */
import { max, sum } from "d3-array";
import { MB, SECONDS_PER_HOUR } from "@/lib/units/constants";
import { trafficFor, withPlannedSegments } from "../answer";
import type { Region } from "../catalog";
import { knownTotalOf, totalOf } from "../cost/charge";
import { serviceCharges } from "../cost/services";
import { fewestBrokers, obstacle } from "../limits/minimum";
import { getOrSet } from "../memo";
import type { ModelParameters } from "../parameters";
import { PROFILES } from "../profiles";
import type { Kafka, SizingScenario } from "../schema/scenario";
import type { Settings } from "../settings";
import { QUORUM } from "../survival";
import { type Traffic, underSettings } from "../traffic";

// The figures below are judgements.
/** The shortest lets a consumer restart, or a broker come back, without reading from the object store. */
const LOCAL_HOURS = [2, 6, 24];
/** Below this a month, follower fetching is not worth a setting on every consumer. */
const FETCHING_EARNS_USD = 10;
/** Controllers inside share a disk with the logs, and a slow metadata write can cost the quorum. */
const LIGHT_WRITE_BYTES_PER_SECOND = 20 * MB;
const LIGHT_REPLICAS = 1000;

/** The most that `kafka.localRetentionHours` may be, which no retention passes. */
export const UNTIERED_HOURS = 1e6;

export interface OpenDesign {
  followerFetching: boolean;
  /** The local retentions worth trying, shortest first. None if tiering is not open. */
  localHours: number[];
  controllers: boolean;
}

export function openDesignOf({ profile, scenario, workloads, placement }: Settings): OpenDesign {
  const { kafka = {} } = scenario;
  const { designs } = PROFILES[profile];
  const tierable = workloads.filter((each) => !each.compaction && each.localRetentionHours === undefined);
  const longestHours = max(tierable, (each) => each.retentionHours) ?? 0;
  const lagHours = (max(tierable, (each) => each.allowedLagSeconds) ?? 0) / SECONDS_PER_HOUR;
  const leastHours = Math.max(lagHours, placement.outageMinutes / 60);
  const described = [
    kafka.controllers,
    kafka.controllerVcpu,
    kafka.controllerMemoryGiB,
    placement.controllerZones,
  ];
  return {
    followerFetching: designs && kafka.followerFetching === undefined,
    localHours: designs ? LOCAL_HOURS.filter((hours) => hours >= leastHours && hours < longestHours) : [],
    controllers: designs && described.every((field) => field === undefined),
  };
}

export interface Design {
  traffic: Traffic;
  /** The same with the controllers inside the brokers, where a load this light allows it. */
  inside: Traffic | null;
}

/** Hours on the brokers, in a cloud and on one's own servers; unset for no tiering but what the scenario states. */
export type Tiering = Partial<Record<"cloud" | "own", number>>;

export interface Designs {
  /** With nothing chosen but the segments. */
  plain: Traffic;
  open: OpenDesign;
  /** `region` is null for one's own servers. */
  at(region: Region | null, tiering: Tiering): Design;
}

export function designsOf(scenario: SizingScenario, parameters: ModelParameters): Designs {
  const known = new Map<string, Traffic>();
  const trafficWith = (choices: Kafka): Traffic =>
    getOrSet(known, JSON.stringify(choices), () =>
      trafficFor(withPlannedSegments({ ...scenario, kafka: { ...scenario.kafka, ...choices } }), parameters),
    );
  const plain = trafficWith({});
  const { settings, topics } = plain;
  const open = openDesignOf(settings);
  const kafka = { ...settings.kafka, followerFetching: true };
  const fetching = underSettings(plain, { ...settings, kafka });
  const fetches = (region: Region | null): boolean =>
    open.followerFetching &&
    knownTotalOf(serviceCharges(region, plain)) - knownTotalOf(serviceCharges(region, fetching)) >=
      FETCHING_EARNS_USD;
  const perBroker = (total: number): number => total / fewestBrokers(settings);
  const light =
    open.controllers &&
    // Transactions mark a cluster as critical, for which Kafka's manual advises controllers of their own.
    !settings.workloads.some(({ transactions }) => transactions) &&
    fewestBrokers(settings) <= QUORUM &&
    perBroker(sum(topics, (each) => each.bytesPerSecond * each.workload.replicationFactor)) <=
      LIGHT_WRITE_BYTES_PER_SECOND &&
    perBroker(sum(topics, ({ workload, partitions }) => (partitions ?? 1) * workload.replicationFactor)) <=
      LIGHT_REPLICAS;

  function at(region: Region | null, tiering: Tiering): Design {
    const localRetentionHours = tiering[region ? "cloud" : "own"];
    const fetched = fetches(region) ? { followerFetching: true } : {};
    const tiered = localRetentionHours !== undefined && { ...fetched, localRetentionHours };
    const choices =
      tiered && totalOf(serviceCharges(region, trafficWith(tiered))) !== null ? tiered : fetched;
    const inside = light ? trafficWith({ ...choices, controllers: 0 }) : null;
    return { traffic: trafficWith(choices), inside: inside && !obstacle(inside.settings) ? inside : null };
  }
  return { plain, open, at };
}
