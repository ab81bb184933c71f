// Runs Khronos' validator on every GLB file below the folders that are given. Any error fails.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import validator from "gltf-validator";

const below = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const files = process.argv
  .slice(2)
  .flatMap(below)
  .filter((file) => file.endsWith(".glb"));
let errors = 0;
for (const file of files) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  const faults = issues.messages.filter(({ severity }) => severity === 0);
  for (const { code, message, pointer } of faults.slice(0, 5))
    console.error(`${file}: ${code} at ${pointer}: ${message}`);
  errors += issues.numErrors;
}
console.log(`${files.length} GLB files, ${errors} errors`);
process.exitCode = errors > 0 || files.length === 0 ? 1 : 0;
