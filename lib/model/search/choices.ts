/** What a plan chose of its design. Each saving is the rise in the bill when the scenario is planned with it off. */
import { max } from "d3-array";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import { formatDuration, formatUsd } from "@/lib/units/format";
import { clusterPhrase } from "../headline";
import { isTiered } from "../logs/segments";
import type { ModelParameters } from "../parameters";
import { PROFILES } from "../profiles";
import type { Choice } from "../schema/plan";
import type { Kafka, SizingScenario } from "../schema/scenario";
import { QUORUM } from "../survival";
import { underSettings } from "../traffic";
import { built } from "./build";
import { type Candidate, priced } from "./candidate";
import { type Picker, pickerOf, winnerOf } from "./decide";
import { designsOf, type Tiering } from "./designs";

/** Segments are always fitted, but are worth a line only where they save this share of the bill. */
const SEGMENTS_NOTED_SHARE = 0.01;

interface Chosen extends Pick<Choice, "value" | "label" | "requires" | "off"> {
  name: keyof Kafka;
}

const tiers = ({ traffic }: Candidate): boolean => traffic.settings.workloads.some(isTiered);

function segmentsMatter(pick: Candidate, scenario: SizingScenario, parameters: ModelParameters): boolean {
  if (scenario.kafka?.fitSegments !== undefined || pick.usd === null) return false;
  const { followerFetching, localRetentionHours, controllers } = pick.traffic.settings.kafka;
  const kafka = { ...scenario.kafka, followerFetching, localRetentionHours, controllers, fitSegments: false };
  const { plain } = designsOf({ ...scenario, kafka }, parameters);
  const usual = built(pick.best, pick.tariff, { traffic: plain, inside: null });
  return (usual?.usd ?? Infinity) > pick.usd * (1 + SEGMENTS_NOTED_SHARE);
}

function chosenOf(pick: Candidate, scenario: SizingScenario, parameters: ModelParameters): Chosen[] {
  const { kafka, workloads } = pick.traffic.settings;
  const { kafka: given = {} } = scenario;
  const hours = kafka.localRetentionHours;
  const all: (Chosen | false)[] = [
    given.followerFetching === undefined &&
      kafka.followerFetching && {
        name: "followerFetching",
        value: true,
        off: false,
        label: "Consumers read from a replica in their own zone",
        requires: "client.rack on every consumer. They see a message slightly later.",
      },
    given.localRetentionHours === undefined &&
      hours !== undefined && {
        name: "localRetentionHours",
        value: hours,
        off: max(workloads, (each) => each.retentionHours) ?? hours,
        label: `Tiered storage, with ${formatDuration(hours * SECONDS_PER_HOUR)} on the brokers`,
        requires:
          "Kafka 3.9 or later, a bucket, and a RemoteStorageManager plug-in, which Apache Kafka does not ship. Older data is slower to read.",
      },
    given.controllers === undefined &&
      kafka.controllers === 0 && {
        name: "controllers",
        value: 0,
        off: QUORUM,
        label: "Controllers run inside the brokers",
        requires:
          "accepting that a broker's restart or overload also hits a controller, which Kafka's manual advises against for critical clusters. Move them out before it grows.",
      },
    segmentsMatter(pick, scenario, parameters) && {
      name: "fitSegments",
      value: true,
      off: false,
      label: "Segments sized to each topic's retention",
      requires: "segment.bytes and segment.ms on the topics, as the exports set them.",
    },
  ];
  return all.filter((each) => each !== false);
}

function withoutText(name: keyof Kafka, pick: Candidate, other: Candidate | undefined): string {
  if (!other) return "Nothing fits without it.";
  const changed = name !== "localRetentionHours" && tiers(other) !== tiers(pick);
  const tiering = tiers(other) ? ", with tiering" : ", and tiering no longer earns its place";
  return `Without it: ${clusterPhrase(other)}, ${formatUsd(other.usd)} a month${changed ? tiering : ""}.`;
}

/** `pickWith` and `tiering` are those that gave `pick`, so that what was searched is not searched again. */
export function choicesOf(
  pick: Candidate,
  scenario: SizingScenario,
  parameters: ModelParameters,
  pickWith: Picker,
  tiering: Tiering,
): Choice[] {
  if (!PROFILES[pick.traffic.settings.profile].designs) return [];
  function without({ name, off }: Pick<Chosen, "name" | "off">): Candidate | undefined {
    if (name === "localRetentionHours") return pickWith({});
    const designs = designsOf({ ...scenario, kafka: { ...scenario.kafka, [name]: off } }, parameters);
    if (name !== "followerFetching") return pickerOf(designs, parameters)(tiering);
    // It changes the bill and no broker's load, but on a larger bill tiering may not earn its place.
    return winnerOf(designs, parameters, (tried, side) => {
      const same = pickWith(tried, side);
      if (!same) return undefined;
      const { settings } = same.traffic;
      const kafka = { ...settings.kafka, followerFetching: false };
      return priced(
        same.best,
        same.broker,
        same.brokers,
        same.tariff,
        underSettings(same.traffic, { ...settings, kafka }),
      );
    });
  }
  return chosenOf(pick, scenario, parameters).flatMap(({ name, ...chosen }) => {
    const other = without({ name, off: chosen.off });
    const savesMonthlyUsd = other?.usd == null || pick.usd === null ? null : other.usd - pick.usd;
    // Another machine may not need them.
    if (name === "fitSegments" && savesMonthlyUsd !== null && savesMonthlyUsd <= 0) return [];
    return {
      field: `kafka.${name}`,
      ...chosen,
      savesMonthlyUsd,
      without: withoutText(name, pick, other),
    };
  });
}
