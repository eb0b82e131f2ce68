/** Past these, a file is refused by name. docs/limits.md states them. */
export const LIMITS = {
  fileBytes: 64 * 2 ** 20,
  nesting: 200,
  valuesPerDocument: 3_000_000,
  renderedCharacters: 64 * 2 ** 20,
  templateSteps: 3_000_000,
  templateDepth: 100,
  valueSteps: 1_500_000,
  schemaReferences: 50_000,
  kustomizationDepth: 50,
  kustomizedResources: 20_000,
  linkedFiles: 20_000,
  goFiles: 50_000,
  goFileBytes: 4 * 2 ** 20,
  goParserSteps: 5_000_000,
} as const;
