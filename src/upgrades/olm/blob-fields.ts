import { textAt } from "../../data/json.ts";
import type { Document } from "../../yaml/document.ts";
import { itemsIn } from "../../yaml/document.ts";

export const schemaOfBlob = ({ value }: Document): string | undefined => textAt(value, "schema");

export function packageNameOf(blob: Document): string | undefined {
  return textAt(blob.value, schemaOfBlob(blob) === "olm.package" ? "name" : "package");
}

export function propertiesOf(blob: Document, ...types: string[]): Document[] {
  return itemsIn(blob, "properties").filter(({ value }) => types.includes(textAt(value, "type") ?? ""));
}

const stated = (blob: Document, key: string): string | undefined =>
  textAt(propertiesOf(blob, "olm.package")[0]?.value, "value", key);

export const versionOfBlob = (blob: Document): string | undefined => stated(blob, "version");
export const releaseOfBlob = (blob: Document): string | undefined => stated(blob, "release") || undefined;

export const HOLDS_BLOBS = /schema["']?\s*:\s*["']?olm\./i;
