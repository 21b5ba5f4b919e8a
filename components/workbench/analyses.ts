/** What the views can ask of the worker. Each takes the planner, the scenario and one object of options. */

import { currentCluster } from "@/lib/model/analysis/current-cluster";
import { failure } from "@/lib/model/analysis/failure";
import { growth } from "@/lib/model/analysis/growth";
import { managedKafka } from "@/lib/model/analysis/managed";
import { savings } from "@/lib/model/analysis/savings";
import type { Steps } from "@/lib/model/analysis/steps";
import { storageJvmMatrix } from "@/lib/model/analysis/storage-jvm";
import { sweep } from "@/lib/model/analysis/sweep";
import { winnerMap } from "@/lib/model/analysis/winner-map";
import { workings } from "@/lib/model/analysis/workings";

export const ANALYSES = {
  sweep,
  winnerMap,
  storageJvmMatrix,
  growth,
  failure,
  savings,
  currentCluster,
  managedKafka,
  workings,
};

export type AnalysisName = keyof typeof ANALYSES;
export type OptionsOf<Name extends AnalysisName> = Parameters<(typeof ANALYSES)[Name]>[2];
export type ResultOf<Name extends AnalysisName> =
  ReturnType<(typeof ANALYSES)[Name]> extends Steps<infer Result> ? Result : never;
