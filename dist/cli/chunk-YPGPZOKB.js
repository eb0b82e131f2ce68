import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
var e={fileBytes:67108864,nesting:200,valuesPerDocument:3e6,renderedCharacters:67108864,templateSteps:3e6,templateDepth:100,kustomizationDepth:50,kustomizedResources:2e4,linkedFiles:2e4};export{e as a};
