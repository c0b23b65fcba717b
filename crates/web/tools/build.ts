// `node build.ts OUT ENGINE`: bundles `page/` into OUT, beside the compressed engine.

import { build, type BuildOptions } from "esbuild";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

const [outdir, engine] = process.argv.slice(2);
const sources = (...names: string[]) => names.map((name) => join(import.meta.dirname, "../page", name));
const shared: BuildOptions = { outdir, bundle: true, minify: true, target: "es2023", metafile: true, loader: { ".svg": "copy" } };

for (const name of readdirSync(outdir)) if (name !== ".gitignore") rmSync(join(outdir, name));
// The checks import `engine.js`, and so reach the same worker as the page that they are on.
const { metafile } = await build({ ...shared, entryPoints: sources("app.tsx", "handout.ts", "engine.ts"), format: "esm", splitting: true });
await build({ ...shared, entryPoints: sources("worker.ts", "offline.ts", "theme.ts", "site.css", "icon.svg") });
writeFileSync(join(outdir, "engine.bin"), brotliCompressSync(readFileSync(engine), { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }));
const decoder = readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")));
writeFileSync(join(outdir, "decoder.bin"), gzipSync(decoder, { level: 9 }));

const packages = Object.keys(metafile?.inputs ?? {}).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
const termsIn = (folder: string) => readdirSync(folder).filter((name) => name.startsWith("LICENSE")).map((name) => readFileSync(join(folder, name), "utf8"));
const licence = (folder: string) => [folder.split("node_modules/").at(-1), ...termsIn(folder)].join("\n\n");
writeFileSync(join(outdir, "licences.txt"), [...new Set(packages)].sort().map(licence).join("\n\n"));
