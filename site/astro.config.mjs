// `rules site` runs this in a temporary copy, beside the data, the manual and the engine that it has put there.
import fs from "node:fs";
import path from "node:path";
import { defineConfig, passthroughImageService } from "astro/config";
import { manualLinks } from "./src/lib/manual-links.ts";

const { base, modules } = JSON.parse(fs.readFileSync("settings.json", "utf8"));

export default defineConfig({
  base,
  // node_modules is a link to the user's own, so nothing may be cached there.
  cacheDir: ".cache/astro",
  build: { assets: "assets", inlineStylesheets: "never" },
  image: { service: passthroughImageService() },
  markdown: { syntaxHighlight: false, smartypants: false, remarkPlugins: [[manualLinks, { base }]] },
  vite: {
    cacheDir: ".cache/vite",
    resolve: { alias: { "#oprules": path.resolve("browser.js"), ...modules } },
    // The pages' security policy allows no inline script.
    build: { assetsInlineLimit: 0, reportCompressedSize: false },
  },
});
