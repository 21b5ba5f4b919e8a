/** What the model knows before the user has measured anything. */
import type { Catalog } from "@/lib/model/catalog";
import { type Figures, figuresOf, type Knowledge, type Setup } from "@/lib/model/figures";
import { commonFigures, diskFigures } from "./broker";
import type { Fit } from "./coefficients";
import { DEVICES, HALF_MEMORY_SHARE, HARD_DISK_CURVE } from "./devices";
import shippedFit from "./fit.json";
import { jvmFigure } from "./jvms";
import { processorFigure } from "./processors";

/** Users name their own processors, so the names that a long-running server sees have no end. */
const MOST_PROCESSORS_KEPT = 200;

export function knowledgeFrom(catalog: Catalog, fit: Fit): Knowledge {
  const common = commonFigures(fit);
  const byProcessor = new Map<string, Map<string, (Setup & { figures: Figures })[]>>();
  function figures(setup: Setup): Figures {
    const { machine, jvm, storageType, rated, hardDisk } = setup;
    if (byProcessor.size > MOST_PROCESSORS_KEPT) byProcessor.clear();
    const byJvm = byProcessor.get(machine.processor) ?? new Map<string, (Setup & { figures: Figures })[]>();
    const known = byJvm.get(jvm) ?? [];
    const found = known.find(
      (each) =>
        each.machine.threadsPerCore === machine.threadsPerCore &&
        each.storageType === storageType &&
        each.rated === rated &&
        each.hardDisk === hardDisk,
    );
    if (found) return found.figures;
    const made = figuresOf(common, {
      processor: processorFigure(machine),
      jvm: jvmFigure(jvm, machine),
      ...diskFigures(setup, fit),
    });
    byProcessor.set(machine.processor, byJvm.set(jvm, [...known, { ...setup, figures: made }]));
    return made;
  }
  return {
    catalog,
    common,
    figures,
    devices: DEVICES,
    halfMemoryShare: HALF_MEMORY_SHARE,
    hardDiskCurve: HARD_DISK_CURVE,
  };
}

const published = new WeakMap<Catalog, Knowledge>();

export function publishedKnowledge(catalog: Catalog): Knowledge {
  const knowledge = published.get(catalog) ?? knowledgeFrom(catalog, shippedFit);
  published.set(catalog, knowledge);
  return knowledge;
}
