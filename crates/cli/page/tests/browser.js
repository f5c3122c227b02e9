// Starts the server and Chromium for the tests.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY = process.env.NOISYMOUSE ?? fileURLToPath(new URL("../../../../target/debug/noisymouse", import.meta.url));

export async function startServer() {
  const server = spawn(BINARY, ["serve", "--port", "0", "--no-open", "--time-limit", "3600"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [banner] = await once(server.stdout, "data");
  return { server, address: String(banner).match(/http:\S+/)[0] };
}

export function startBrowser() {
  const search = () => execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]);
  const executablePath = process.env.CHROMIUM ?? String(search()).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page as a player handles it. Each action waits for the server's reply. */
export function player(page) {
  const settle = () => page.locator('body[aria-busy="false"]').waitFor();
  const place = (name) => page.locator(`#stage [data-name=${JSON.stringify(name)}]`);
  const click = (target) => target.click().then(settle);
  return {
    page,
    settle,
    place,
    text: (id) => page.locator(`#${id}`).textContent(),
    marked: (mark) => page.locator(`#stage .${mark}`).evaluateAll((all) => all.map((one) => one.dataset.name)),
    press: (id) => click(page.locator(`#${id}`)),
    async choose(...names) {
      for (const name of names) await click(place(name));
    },
  };
}
