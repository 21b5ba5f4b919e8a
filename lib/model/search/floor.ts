/** The smallest broker that a plan recommends, and what that caution costs. */
import { formatUsd } from "@/lib/units/format";
import { clusterPhrase } from "../headline";
import type { Machine } from "../machine";
import type { Warning } from "../schema/plan";
import type { Settings } from "../settings";
import type { Candidate } from "./candidate";
import { type Floor, meetsFloor } from "./options";
import type { Rejection } from "./rejections";

export const SMALL_BROKER_RISK =
  "little page cache, so that slow consumers reach the disks, and little CPU to spare for a rebalance";

const floorText = ({ minVcpu, minMemoryGiB }: Floor): string => `${minVcpu} vCPUs and ${minMemoryGiB} GiB`;

/** The cheapest cloud candidate among these machines, in the plan's design. */
export type CheapestOf = (wanted: (machine: Machine) => boolean, belowUsd?: number) => Candidate | undefined;

/** Judgements: nobody runs a broker on less, nor trades a few brokers for dozens of small ones. */
const SMALLEST_OFFERED: Floor = { minVcpu: 2, minMemoryGiB: 4 };
export const MOST_SMALL_BROKERS = 12;

/** `helps` says whether a lower floor would give a cheaper plan, or the only one. */
export function floorRejection(
  winner: Candidate | undefined,
  { placement: floor }: Settings,
  cheapestOf: CheapestOf,
): { rejections: Rejection[]; helps: boolean } {
  const names = new Set<string>();
  const wanted = (machine: Machine): boolean =>
    !meetsFloor(machine, floor) &&
    names.add(machine.name).size > 0 &&
    (!winner || meetsFloor(machine, SMALLEST_OFFERED));
  const small = cheapestOf(wanted, winner?.usd ?? undefined);
  const below = [...names];
  if (below.length === 0) return { rejections: [], helps: false };
  const savedUsd = (winner?.usd ?? NaN) - (small?.usd ?? NaN);
  const cheaper = small !== undefined && (winner?.usd == null || savedUsd > 0);
  const helps = cheaper && (!winner || small.brokers <= Math.max(winner.brokers, MOST_SMALL_BROKERS));
  const outcome = !helps
    ? cheaper
      ? "would only give many small brokers"
      : "would gain nothing"
    : `would give ${clusterPhrase(small)}${savedUsd > 0 ? ` and save ${formatUsd(savedUsd)} a month` : ""}, with ${SMALL_BROKER_RISK}`;
  const rejections = [
    {
      reason: `Smaller than the floor of ${floorText(floor)} for a broker`,
      limit: null,
      remedy: `Lowering the minimum vCPUs and memory ${outcome}.`,
      field: "placement.minVcpu",
      candidates: below.length,
      examples: below.slice(0, 3),
    },
  ];
  return { rejections, helps };
}

export function loweredFloorWarning(winner: Candidate, cheapestOf: CheapestOf): Warning[] {
  const { machine } = winner.best;
  const floor = winner.traffic.settings.defaults.placement;
  if (!machine.instance || meetsFloor(machine, floor)) return [];
  const usual = cheapestOf((each) => meetsFloor(each, floor));
  const savedUsd = (usual?.usd ?? NaN) - (winner.usd ?? NaN);
  const saving =
    usual && savedUsd > 0 ? ` saves ${formatUsd(savedUsd)} a month against ${clusterPhrase(usual)}, and` : "";
  return [
    {
      code: "below-floor",
      message: `Going below ${floorText(floor)}${saving} leaves ${SMALL_BROKER_RISK}.`,
    },
  ];
}
