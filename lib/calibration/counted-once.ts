/** One test is one piece of evidence, however often and in whatever form a scenario cites it. */
import type { CalibrationReport } from "@/lib/model/schema/calibration";
import type { ModelledRun } from "./modelled-run";

export function countedOnce(cited: ModelledRun[]): {
  modelledRuns: ModelledRun[];
  repeated: CalibrationReport["unused"];
} {
  const firsts = new Map(cited.toReversed().map((modelled) => [modelled.evidence.runId, modelled]));
  const repeated: CalibrationReport["unused"] = [];
  const modelledRuns = cited.filter((modelled) => {
    const { runId, clientOf } = modelled.evidence;
    const whole = clientOf === undefined ? undefined : firsts.get(clientOf);
    if (whole)
      repeated.push({
        run: modelled.name,
        reason: `It is one client of ${whole.name}, which counts in its place.`,
      });
    const again = !whole && runId !== undefined && firsts.get(runId) !== modelled;
    if (again) repeated.push({ run: modelled.name, reason: "It is listed more than once, and counts once." });
    return !whole && !again;
  });
  return { modelledRuns, repeated };
}
