/** Which run moved which figure, and why the others moved none. */
import { brokerOf } from "@/lib/model/broker";
import type { CalibrationReport, Evaluation, Figure } from "@/lib/model/schema/plan";
import type { Calibration } from "./index";
import type { Move } from "./overlay";

/** The moves behind the answer come first; then, for a run that has none there, those on its own hardware. */
export function reportOf(
  { moves, findings, knowledge }: Calibration,
  answer: Evaluation | undefined,
): Omit<CalibrationReport, "before"> {
  const movesOf = (ids: string[]): Move[] => ids.flatMap((id) => moves.get(id) ?? []);
  const shown = new Set(movesOf(answer?.limits.flatMap(({ figures }) => figures) ?? []));
  const credited = new Set([...shown].flatMap(({ trials }) => trials));
  const unused: CalibrationReport["unused"] = [];
  for (const [trial, { usable, limit, reason }] of findings) {
    if (credited.has(trial)) continue;
    const { machine, disk, jvm } = trial.broker;
    const ids = Object.values<Figure | undefined>({
      ...brokerOf(machine, disk, jvm, knowledge).figures,
    }).flatMap((figure) => figure?.id ?? []);
    const own = movesOf(ids).filter(({ trials }) => trials.includes(trial));
    for (const move of own) {
      shown.add({
        ...move,
        message: `${move.message} That holds for ${machine.name} as tested, and this answer does not rest on it.`,
      });
      for (const each of move.trials) credited.add(each);
    }
    if (own.length > 0) continue;
    const why = !usable
      ? reason
      : limit
        ? "Other runs are nearer to this plan."
        : `${reason} The estimates already allow its rate.`;
    unused.push({ run: trial.name, reason: why });
  }
  return { moves: [...shown].map(({ trials: _trials, ...move }) => move), unused };
}
