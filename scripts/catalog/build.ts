/** Rebuilds lib/catalog/data from a folder of CSV tables, which docs/catalog.md describes. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { group } from "d3-array";
import { format } from "prettier";
import { compactPrices } from "@/lib/catalog/compact";
import { expandInstances } from "@/lib/catalog/hardware-data";
import { readHardware } from "./hardware";
import { readPrices } from "./prices";

const [folder, out = "lib/catalog/data"] = process.argv.slice(2);
if (!folder) throw new Error("Usage: npm run catalog:build -- TABLES_FOLDER [OUTPUT_FOLDER]");

const hardware = readHardware(folder);
const families = group(hardware.instances.flatMap(expandInstances), ({ family }) => family);
const prices = compactPrices(readPrices(folder), families);

for (const [name, data] of Object.entries({ hardware, prices })) {
  const json = JSON.stringify(data);
  // Wide lines keep a size or a family's rule on one line, so that a diff shows what changed.
  writeFileSync(join(out, `${name}.json`), await format(json, { parser: "json", printWidth: 160 }));
  console.log(`${name}.json: ${(gzipSync(json).length / 1000).toFixed(1)} kB gzipped`);
}
