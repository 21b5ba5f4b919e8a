/** A candidate that keeps its targets, raised to its profile's chance of not saturating. */
import type { Limit } from "../limits/limit";
import { provisioned } from "../storage/options";
import { brokersFor, highestBy, pressure } from "../sizing";
import { underSettings } from "../traffic";
import { cautiousCount, cautiousUse, limitsAtRisk } from "../uncertainty/saturation";
import type { LimitId } from "../vocabulary";
import { type Candidate, candidateOf, priced } from "./candidate";
import type { Broker } from "../broker";

const VOLUME_LIMITS: LimitId[] = ["disk-write", "disk-read", "disk-iops", "storage"];
/** Shares of their targets to buy volumes for, in turn. */
const TIGHTER = [0.9, 0.8, 0.65, 0.5];
/** Keeps a target within reach of the largest volumes, whatever floating point does. */
const MARGIN = 1 + 1e-6;

/** Null if no volumes that are worth buying reach the chance. */
function withAmpleVolumes(
  { best, broker, brokers, tariff, traffic }: Candidate,
  limits: Limit[],
): Candidate | null {
  const { settings } = traffic;
  // Space is certain unless the rate is not, and it is the dearest part of a volume.
  const bought = limits.filter(
    (limit) =>
      VOLUME_LIMITS.includes(limit.id) &&
      (limit.id !== "storage" || settings.workloads.some((each) => each.messagesPerSecondRange)),
  );
  for (const share of broker === best ? [] : TIGHTER) {
    const targets = { ...settings.targets };
    for (const limit of bought)
      targets[limit.id] *= Math.min(1, Math.max(share, MARGIN * pressure(best, traffic, brokers, [limit])));
    const tighter = underSettings(traffic, { ...settings, targets });
    const ample = provisioned(best, tighter, brokers, tariff);
    if (cautiousUse(ample, traffic, brokers, limits) <= 1 && pressure(ample, traffic, brokers) <= 1)
      return priced(best, ample, brokers, tariff, traffic);
  }
  return null;
}

function grownTo(count: number, { best, tariff, traffic }: Candidate): Candidate | null {
  const grown = candidateOf(best, count, tariff, traffic);
  const limits = limitsAtRisk(grown.broker, traffic, count);
  return cautiousUse(grown.broker, traffic, count, limits) <= 1 ? grown : withAmpleVolumes(grown, limits);
}

/** For a broker with faster disks than the real one's, on the same terms. Null if no count is enough. */
export function cautiousBrokers(faster: Broker, { traffic, brokers }: Candidate): number | null {
  const needed = brokersFor(faster, traffic, { hint: brokers });
  return needed === null || needed >= brokers
    ? needed
    : Math.min(brokers, cautiousCount(faster, traffic, needed));
}

/** A candidate that misses the chance: by which limits, and the brokers that it takes on the best volumes. */
export interface Shortfall {
  limits: Limit[];
  needed: number;
}

export function shortfallOf({ best, broker, brokers, traffic }: Candidate): Shortfall | null {
  const limits = limitsAtRisk(broker, traffic, brokers);
  return cautiousUse(broker, traffic, brokers, limits) <= 1
    ? null
    : { limits, needed: cautiousCount(best, traffic, brokers) };
}

export function cautious(
  candidate: Candidate,
  shortfall: Shortfall | null = shortfallOf(candidate),
): Candidate {
  if (!shortfall) return candidate;
  const { best, brokers, traffic } = candidate;
  const { limits, needed } = shortfall;
  for (const count of [needed, needed + traffic.settings.placement.zones]) {
    const ample = count === brokers ? withAmpleVolumes(candidate, limits) : grownTo(count, candidate);
    if (!ample) continue;
    if (count === brokers) return ample;
    // Only the rows that are shown need to name it.
    let id: LimitId | undefined;
    const limit = (): LimitId =>
      (id ??= highestBy(limits, (each) => cautiousUse(best, traffic, brokers, [each])).id);
    return Object.assign(ample, { raised: { from: brokers, limit } });
  }
  return candidate;
}
