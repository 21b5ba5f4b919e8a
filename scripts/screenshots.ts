/** `npm run screenshots` remakes the README's pictures from the production build. */

import { chromium } from "@playwright/test";

import { build } from "./build/dist";
import { launchOptions, obtainChromium } from "./harness/chromium";
import { ServerProcess } from "./harness/server";

const PICTURES = [
  { name: "planner", path: "/", colorScheme: "light" },
  { name: "what-if", path: "/?rate=500k&size=1KB&view=what-if", colorScheme: "dark" },
] as const;
/** Charts draw just after the worker has answered. */
const SETTLE_MS = 1000;

await build();
const server = await ServerProcess.launch();
const browser = await chromium.launch(launchOptions(await obtainChromium()));
try {
  for (const { name, path, colorScheme } of PICTURES) {
    const page = await browser.newPage({ colorScheme, viewport: { width: 1440, height: 900 } });
    await page.goto(server.url + path, { waitUntil: "networkidle" });
    await page.waitForSelector("[data-ready=true]:not(:has([aria-busy=true]))", { timeout: 120_000 });
    await page.waitForTimeout(SETTLE_MS);
    await page.screenshot({ path: `docs/images/${name}.png` });
  }
} finally {
  await browser.close();
  await server.dispose();
}
