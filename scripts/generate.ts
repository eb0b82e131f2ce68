// Writes the files that are made from the rules' declarations.
import { writeFileSync } from "node:fs";
import { generatedFiles } from "../src/output/generated.ts";

for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
