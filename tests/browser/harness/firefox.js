// The machine's own Firefox. Playwright needs a patched or a newer one, so Puppeteer drives it, over WebDriver BiDi.

import puppeteer from "puppeteer-core";
import { findProgram } from "./browser.js";

/** Keeps Firefox to the pages that a test opens, which are all at 127.0.0.1 and need no name looked up. */
const OFFLINE = {
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.documentServerURI": "",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.webservice.discoverURL": "",
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
  "toolkit.telemetry.unified": false,
};

/** Starts the Firefox that $FIREFOX names, or else the one on PATH. */
export function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: OFFLINE,
    // Without this, a released Firefox ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    timeout: 180_000,
  });
}
