import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** Writes the service worker, with the list of files that it must keep. */
const offline = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = ["./", ...Object.keys(bundle)];
    const version = createHash("sha256")
      .update(files + bundle["index.html"].source)
      .digest("hex");
    const source = `const FILES = ${JSON.stringify(files)};\nconst VERSION = "${version}";\n`;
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
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
};
