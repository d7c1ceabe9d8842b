import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";

/** Writes the service worker, with the list of files that it must keep and a version that any change alters. */
const offline = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    // The largest icon is only ever fetched to install the page.
    const copied = readdirSync("public").filter((name) => name !== "icon-512.png");
    // Hosts differ on whether they serve `index.html` by that name, so the page is kept as its folder.
    const files = ["./", ...copied, ...Object.keys(bundle).filter((name) => name !== "index.html")];
    const version = createHash("sha256").update(files + bundle["index.html"].source);
    for (const name of copied) version.update(readFileSync(`public/${name}`));
    const source = `const FILES = ${JSON.stringify(files)};\nconst VERSION = "${version.digest("hex")}";\n`;
    this.emitFile({
      type: "asset",
      fileName: "offline.js",
      source: source + readFileSync("offline.js", "utf8"),
    });
  },
};

export default {
  base: "./",
  plugins: [offline],
  build: { assetsInlineLimit: 0, modulePreload: false, cssTarget: ["chrome123", "firefox120", "safari17.5"] },
};
