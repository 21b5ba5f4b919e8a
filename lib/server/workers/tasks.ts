import { inspectSheet } from "@/lib/importers";
import { writeExport } from "@/lib/reports/registry";
import { clusterCosts, judgeCluster, packSnapshot, reportCluster } from "./clusters";
import { check, plan, planAsJson } from "./planning";
import { combineStored, previewFile, readResults } from "./read-results";
import { readYaml } from "./read-yaml";

/** What worker threads can run: pure functions whose arguments and results survive `structuredClone`. */
export const TASKS = {
  readYaml,
  previewFile,
  inspectSheet,
  readResults,
  combineStored,
  plan,
  planAsJson,
  check,
  packSnapshot,
  judgeCluster,
  reportCluster,
  clusterCosts,
  writeExport,
};
