// What a browser test needs:
//
//   const site = await publish(new Project([record("disk is full")]));
//   const browser = await launch();
//   after(() => browser.close());
//   const { page, faults } = await newPage(browser);
//   await page.goto(`${site.url}acme/lib/disk-is-full/`);
//
// Run them with `npm ci && cargo build && npm test`.

export { launch, newPage } from "./browser.js";
export { launchFirefox } from "./firefox.js";
export { host, publish } from "./host.js";
export { preview } from "./preview.js";
export { CHECKOUT, ERRBOOK, Project, record } from "./project.js";
export { launchWebKit } from "./webkit.js";
