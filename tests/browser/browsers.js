// Starts the browsers that are on PATH, without a window.

import { execFileSync } from "node:child_process";

import { chromium, firefox } from "playwright-core";

export function launchChromium() {
  return chromium.launch({
    executablePath: pathOf("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** This channel drives Mozilla's own Firefox, and not the one that Playwright has patched. */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox") });
}

/** @param {string} command */
function pathOf(command) {
  return execFileSync("which", [command], { encoding: "utf8" }).trim();
}
