/** Why no number of brokers is enough: which limit, which workload, and the field that would cure it. */
import type { Broker } from "../broker";
import type { Limit } from "../limits/limit";
import type { FilledWorkload } from "../filled-workload";
import { workloadName } from "../settings";
import { highestBy, mostPressed, pressure } from "../sizing";
import { type Traffic, trafficOf } from "../traffic";
import { LIMIT_LABELS } from "../vocabulary";
import type { Cause } from "./rejections";

const SO_MANY_BROKERS = 1e15;

interface Culprit {
  limit: Limit;
  /** The one workload, by itself. */
  alone: Traffic;
  cause: Cause;
}

export interface Culprits {
  /** A workload that was too much for another broker is mostly too much for this one, and is quick to try. */
  known(broker: Broker): Cause | undefined;
  /** For a broker of which no count is enough. */
  find(broker: Broker): Cause;
}

export function culpritsOf(traffic: Traffic): Culprits {
  const { settings, common } = traffic;
  const found: Culprit[] = [];
  const byItself = (workload: FilledWorkload): Traffic =>
    trafficOf({ ...settings, workloads: [workload] }, common);
  const overloads = (broker: Broker, alone: Traffic, limit: Limit): boolean =>
    pressure(broker, alone, SO_MANY_BROKERS, [limit]) > 1;
  let each: { workload: FilledWorkload; alone: Traffic }[] | undefined;
  return {
    known: (broker) => found.find(({ alone, limit }) => overloads(broker, alone, limit))?.cause,
    find(broker): Cause {
      const limit = mostPressed(broker, traffic, SO_MANY_BROKERS);
      each ??= settings.workloads.map((workload) => ({ workload, alone: byItself(workload) }));
      const { workload, alone } = highestBy(each, (one) =>
        pressure(broker, one.alone, SO_MANY_BROKERS, [limit]),
      );
      const label = LIMIT_LABELS[limit.id];
      const name = workloadName(workload, settings);
      const cures = (change: Partial<FilledWorkload>): boolean =>
        !overloads(broker, byItself({ ...workload, ...change }), limit);
      const short =
        workload.producers !== undefined && limit.id === "pipeline" && cures({ producers: undefined })
          ? "producers"
          : workload.partitions !== undefined && cures({ partitions: undefined })
            ? "partitions"
            : null;
      const single = overloads(broker, alone, limit);
      const field = short && `${workload.path}.${short}`;
      const cause: Cause = field
        ? {
            reason: `No number of brokers is enough: ${name} has too few ${short} for ${label}`,
            remedy: `Raise its ${short}, or leave them empty. ${limit.remedy}`,
            field,
          }
        : {
            reason: `No number of brokers is enough: ${name} overloads ${label} on every one`,
            remedy: limit.remedy,
            field: workload.path,
          };
      cause.limit = limit.id;
      if (single) found.push({ limit, alone, cause });
      return cause;
    },
  };
}
