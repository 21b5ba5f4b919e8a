/** Every offering that is sized here. A new one is a file, a line below and its name in `OFFERING_IDS`. */
import { confluentCloud } from "./confluent-cloud";
import { diskless } from "./diskless";
import { eventHubs } from "./event-hubs";
import { googleManaged } from "./google-managed";
import type { OfferingId } from "./ids";
import { mskExpress } from "./msk/express";
import { mskServerless } from "./msk/serverless";
import { mskStandard } from "./msk/standard";
import type { Offering } from "./offering";
import { warpstream } from "./warpstream";

/** The plan sizes `self-run`, and the user a `quote`. */
export const OFFERINGS: Record<Exclude<OfferingId, "self-run" | "quote">, Offering> = {
  "msk-standard": mskStandard,
  "msk-express": mskExpress,
  "msk-serverless": mskServerless,
  "google-managed": googleManaged,
  "event-hubs": eventHubs,
  "confluent-cloud": confluentCloud,
  diskless,
  warpstream,
};

/** Whether the user's own people run it. */
export const isRunByYou = (offering: string): boolean =>
  offering === "self-run" ||
  Object.entries(OFFERINGS).some(([id, { operator }]) => id === offering && operator === "you");
