/**
 * Best first. Each machine waits at the least that it can cost, and each step raises that bound: a quick count, its
 * machine's count, a draft, and the profile's chance. Most are beaten before the slow steps.
 */
import { bisector } from "d3-array";
import FlatQueue from "flatqueue";
import { type Broker, searchedJvms } from "../broker";
import type { Region } from "../catalog";
import { sharedUsd, type Tariff, tariffOf } from "../cost/bill";
import { knownTotalOf } from "../cost/charge";
import { fewestBrokers } from "../limits/minimum";
import type { Machine } from "../machine";
import { getOrSet } from "../memo";
import type { ModelParameters } from "../parameters";
import type { Settings } from "../settings";
import { WORTH_ANOTHER_VOLUME } from "../storage/provisioning";
import type { Traffic } from "../traffic";
import { storageLabel } from "../vocabulary";
import { costBound } from "./bounds";
import { draftOf, type Finishing, finishingOf } from "./build";
import { byCost, type Candidate } from "./candidate";
import { type Counts, countsOf } from "./counts";
import type { Design } from "./designs";
import { cloudOptions, ownOptions } from "./options";
import { regionsOf } from "./places";
import { type Cause, Rejections } from "./rejections";

export interface SearchGoal {
  /** How many families to list. */
  listed: number;
  /** Candidates within this share of the least comparable cost are all drafted, for the picks. */
  band: number;
  /** Nothing dearer than this is of interest. */
  belowUsd?: number;
}

export interface Found {
  /** The best of each family, cheapest first, and every one of the user's own. */
  listed: Candidate[];
  /** Everything that was sized for its targets. */
  drafts: Candidate[];
  /** A draft at its profile's chance of not saturating, which never takes fewer brokers. Those listed are finished. */
  finish(draft: Candidate): Candidate;
  designAt(region: Region | null): Design;
  /** The part of the bill that no candidate avoids. */
  sharedUsd: number;
  searched: number;
  rejections: Rejections;
}

/** Asked for more, it goes on from where it stopped. */
export type Search = (goal: SearchGoal) => Found;

/** A region, or one's own servers. */
interface Place {
  tariff: Tariff;
  design: Design;
  counts: Counts;
  leastUsd(broker: Broker, brokers: number): number;
  /** By family, or by instance where the scenario names some. */
  bests: Map<string, Candidate>;
  /** Each machine's first that was finished. */
  firsts: Map<Machine, Candidate>;
}

interface Step {
  atLeastUsd: number;
  place: Place;
  machine: Machine;
  /** False if the goal has no use for it yet. */
  take(): boolean | void;
}

const UNPRICED: Cause = {
  reason: "The catalogue has no price for the instance or its volumes in this region, on these terms",
  remedy: "Enter your own price, update the prices, or choose another region.",
  field: "pricing.overrides",
};
/** Keeps a candidate that ties to the cent from being pruned by rounding. */
const SLACK_USD = 0.01;

const inCostOrder = bisector(byCost);

const nameOf = ({ machine, disk }: Broker): string => `${machine.name} on ${storageLabel(disk.storage.type)}`;

/** The same machine is already cheaper on other storage, with no more brokers and no slower disks. */
function isOutdone(place: Place, broker: Broker, brokers: number): boolean {
  const first = place.firsts.get(broker.machine);
  return (
    first !== undefined &&
    (first.usd ?? Infinity) < place.leastUsd(broker, brokers) - SLACK_USD &&
    first.brokers <= brokers &&
    first.best.disk.writeBytesPerSecond >= broker.disk.writeBytesPerSecond
  );
}

export function search(
  parameters: ModelParameters,
  settings: Settings,
  designAt: Found["designAt"],
  wanted: (machine: Machine) => boolean,
): Search {
  const rejections = new Rejections();
  const queue = new FlatQueue<Step>();
  const unpriced: [Place, Broker][] = [];
  const drafts = new Map<Candidate, Finishing>();
  /** Those of every place, cheapest first. */
  const bests: Candidate[] = [];
  const own: Candidate[] = [];
  let [shared, searched, cheapestUsd, listUsd] = [Infinity, 0, Infinity, Infinity];
  let goal: SearchGoal;

  const groupOf = ({ id, family }: Machine): string => (settings.placement.instances?.length ? id : family);
  const bandUsd = (): number =>
    Math.min(goal.belowUsd ?? Infinity, shared + (cheapestUsd - shared) * (1 + goal.band));
  const later = (place: Place, { machine }: Broker, usd: number, take: Step["take"]): void =>
    queue.push({ atLeastUsd: usd - SLACK_USD, place, machine, take }, usd - SLACK_USD);

  const finish = (draft: Candidate): Candidate => drafts.get(draft)!.finish();

  function updateList(): void {
    listUsd = Math.min(goal.belowUsd ?? Infinity, bests[goal.listed - 1]?.usd ?? Infinity);
  }

  /** `atLeastUsd` is what is known so far of its finished cost. */
  function admit(place: Place, draft: Candidate, atLeastUsd: number): boolean {
    const { machine } = draft.best;
    const rival = place.bests.get(groupOf(machine));
    if (
      rival &&
      (draft.usd === null ? byCost(rival, draft) < 0 : (rival.usd ?? Infinity) < atLeastUsd - SLACK_USD)
    )
      return true;
    if (place.tariff.region && draft.usd !== null) {
      if (atLeastUsd > listUsd + SLACK_USD) return false;
      const leastUsd = drafts.get(draft)!.leastUsd();
      if (leastUsd > atLeastUsd) {
        later(place, draft.best, leastUsd, () => admit(place, draft, leastUsd));
        return true;
      }
    }
    const candidate = finish(draft);
    if (!place.firsts.has(machine)) place.firsts.set(machine, candidate);
    cheapestUsd = Math.min(cheapestUsd, candidate.usd ?? Infinity);
    if (!place.tariff.region) own.push(candidate);
    else if (!rival || byCost(candidate, rival) <= 0) {
      place.bests.set(groupOf(machine), candidate);
      if (rival) bests.splice(bests.indexOf(rival), 1);
      bests.splice(inCostOrder.right(bests, candidate), 0, candidate);
      updateList();
    }
    return true;
  }

  function size(place: Place, broker: Broker, atLeast: number): void {
    const { tariff, design, counts } = place;
    if (isOutdone(place, broker, atLeast)) return;
    const brokers = counts.needed(broker, atLeast);
    if (typeof brokers !== "number") return rejections.add(brokers, [nameOf(broker)]);
    const draft = draftOf(broker, brokers, tariff, design);
    drafts.set(draft, finishingOf(draft, design, place.leastUsd));
    if (!tariff.region || draft.usd === null) return void admit(place, draft, 0);
    // Finishing buys its volumes anew, and may then take the further ones that saved too little to be worth it.
    const usd =
      draft.usd -
      WORTH_ANOTHER_VOLUME * knownTotalOf(draft.charges.filter(({ item }) => item.startsWith("volume-")));
    later(place, broker, usd, () => admit(place, draft, usd));
  }

  function bound(place: Place, broker: Broker): void {
    const { counts, leastUsd } = place;
    const quick = counts.atLeast(broker);
    later(place, broker, leastUsd(broker, quick), () => {
      const atLeast = Math.max(quick, counts.ofMachine(broker));
      later(place, broker, leastUsd(broker, atLeast), () => size(place, broker, atLeast));
    });
  }

  const counted = new Map<Traffic, Counts>();
  const menus = new Map<string, Broker[][]>();
  const regions = regionsOf(settings, parameters.catalog);
  for (const region of settings.servers.length > 0 ? [null, ...regions] : regions) {
    const menu = getOrSet(menus, region?.provider ?? "", () =>
      region
        ? cloudOptions(region.provider, parameters, settings, rejections).filter((options) =>
            wanted(options[0]!.machine),
          )
        : ownOptions(parameters, settings, rejections).map((option) => [option]),
    );
    if (menu.length === 0) continue;
    const design = designAt(region);
    const { traffic } = design;
    const tariff = tariffOf(region, parameters.catalog, traffic);
    const place: Place = {
      tariff,
      design,
      counts: getOrSet(counted, traffic, () => countsOf(traffic)),
      leastUsd: costBound(tariff, design.inside ?? traffic),
      bests: new Map(),
      firsts: new Map(),
    };
    shared = Math.min(shared, sharedUsd(tariff, traffic));
    const fewest = fewestBrokers(traffic.settings);
    for (const options of menu) {
      let leastUsd = Infinity;
      for (const broker of options) {
        const usd = place.leastUsd(broker, fewest);
        if (usd === Infinity) unpriced.push([place, broker]);
        leastUsd = Math.min(leastUsd, usd);
      }
      searched += options.length;
      if (leastUsd < Infinity)
        later(place, options[0]!, leastUsd, () => options.forEach((broker) => bound(place, broker)));
    }
  }
  if (searched === 0) shared = 0;

  function advance(): void {
    const skipped: Step[] = [];
    for (let step = queue.peek(); step && step.atLeastUsd < Infinity; step = queue.peek()) {
      const { atLeastUsd, place, machine } = step;
      const outOfBand = atLeastUsd > bandUsd();
      if (outOfBand && atLeastUsd > listUsd) break;
      queue.pop();
      const beaten = outOfBand && atLeastUsd > (place.bests.get(groupOf(machine))?.usd ?? Infinity);
      if (beaten || step.take() === false) skipped.push(step);
    }
    for (const step of skipped) queue.push(step, step.atLeastUsd);
  }

  /** With no priced candidate at all, a size at an unknown cost is still an answer. */
  function settleUnpriced(): void {
    const left = unpriced.splice(0);
    if (bests.length > 0)
      return rejections.add(
        UNPRICED,
        left.map(([, { machine }]) => machine.name),
      );
    for (const [place, broker] of left) size(place, broker, place.counts.atLeast(broker));
    advance();
  }

  return (asked) => {
    goal = asked;
    updateList();
    advance();
    if (goal.belowUsd === undefined) settleUnpriced();
    return {
      listed: [...bests.slice(0, goal.listed), ...own].sort(byCost),
      drafts: [...drafts.keys()],
      finish,
      designAt,
      sharedUsd: shared,
      searched: searched * searchedJvms(settings).length,
      rejections,
    };
  };
}
