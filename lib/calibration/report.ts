/** What an answer says of the runs: what they show, which moved which figure, and why the others moved none. */
import { brokerOf } from "@/lib/model/broker";
import type { CalibrationReport } from "@/lib/model/schema/calibration";
import type { Evaluation, Estimate, Recommendation } from "@/lib/model/schema/plan";
import { effectsOf, jvmReason } from "./experiment/effects";
import { bestClientSettings } from "./experiment/sweep";
import type { Calibration } from "./index";
import type { Move } from "./overlay";

/** The moves behind the answer come first; then, for a run that has none there, those on its own hardware. */
export function reportOf(
  { moves, findings, parameters, experiment, repeated }: Calibration,
  answer: Evaluation | undefined,
): Omit<CalibrationReport, "before"> {
  const movesOf = (ids: string[]): Move[] => ids.flatMap((id) => moves.get(id) ?? []);
  const shown = new Set(movesOf(answer?.limits.flatMap(({ figures }) => figures) ?? []));
  const credited = new Set([...shown].flatMap(({ modelledRuns }) => modelledRuns));
  const unused: CalibrationReport["unused"] = [...repeated];
  for (const [modelled, { usable, limit, reason }] of findings) {
    if (credited.has(modelled)) continue;
    const { machine, disk, jvm } = modelled.broker;
    const ids = Object.values<Estimate | undefined>({
      ...brokerOf(machine, disk, jvm, parameters).estimates,
    }).flatMap((estimate) => estimate?.id ?? []);
    const own = movesOf(ids).filter(({ modelledRuns }) => modelledRuns.includes(modelled));
    for (const move of own) {
      shown.add({
        ...move,
        message: `${move.message} That holds for ${machine.name} as tested, and this answer does not rest on it.`,
      });
      for (const each of move.modelledRuns) credited.add(each);
    }
    if (own.length > 0 || answer?.predictedLatency?.runs.includes(modelled.name)) continue;
    const why = !usable
      ? reason
      : limit
        ? "Other runs are nearer to this plan."
        : `${reason} The estimates already allow its rate.`;
    unused.push({ run: modelled.name, reason: why });
  }
  return {
    effects: effectsOf(experiment),
    moves: [...shown].map(({ modelledRuns: _modelledRuns, ...move }) => move),
    unused,
  };
}

export function withJvmReason({ experiment }: Calibration, first: Recommendation): Recommendation {
  const reason = jvmReason(experiment, first);
  return reason ? { ...first, why: `${first.why} ${reason}` } : first;
}

export function advisedBy<Cluster extends Evaluation>(
  { experiment, settings }: Calibration,
  cluster: Cluster,
): Cluster {
  const sweep = bestClientSettings(experiment, cluster, settings);
  return sweep ? { ...cluster, advice: { ...cluster.advice, sweep } } : cluster;
}
