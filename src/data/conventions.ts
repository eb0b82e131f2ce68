// Every guess about a repository's habits. docs/conventions.md has the table. A guess has to hold in several projects.

const inFolder = (names: string, flags = ""): RegExp => new RegExp(`(^|/)(${names})/`, flags);

const FOREIGN_OR_TEST = inFolder("vendor|third_party|node_modules|((e2e|integration)[-_]?)?tests?|test[-_]?data");
const ILLUSTRATION = inFolder(
  String.raw`examples?|samples?|demos?|docs?|tutorials?|playground|hack|e2e|chainsaw|kuttl|fixtures|\.github`,
  "i",
);
/** An operator that runs tests is named like them too. */
const OF_TESTS = /(^|\/)([\w-]+[-_]tests|cluster-up)\/|^tests?[-_](?![\w-]*operator)[\w-]+\//i;
const EXPECTED_OUTPUT = /\.(snap|golden)\.\w+$/;

const TOOLING = /(^|\/)(tools?|scripts?|[._][^/]*)\/|^build\//;

/** Nobody gets it, unless something that is shipped reads it. */
export const isUnshipped = (path: string): boolean => FOREIGN_OR_TEST.test(path) || EXPECTED_OUTPUT.test(path);

/** operator-sdk makes a bundle from this build, and nobody applies it. A project may have one for each catalog. */
export const isBundleInput = (path: string): boolean =>
  /(^|\/)config\/(manifests(-[\w-]+|\/(community|openshift|certified|redhat|olm))?|csv)\/kustomization\.ya?ml$/.test(
    path,
  );

/** It shows how to use the operator, and nobody upgrades from it. */
export const isIllustration = (path: string): boolean =>
  ILLUSTRATION.test(path) || OF_TESTS.test(path) || isBundleInput(path);

/** Whether a Go program at this path is one that users run. */
export const isProgramForUsers = (path: string): boolean => !isIllustration(path) && !TOOLING.test(path);

export const isUnderBindata = (path: string): boolean => /(^|\/)bindata\//.test(path);

export const isJavaResource = (path: string): boolean => /(^|\/)src\/main\/resources(\/|$)/.test(path);

export const isDockerfile = (path: string): boolean =>
  /(Docker|Container)file[^/]*$/i.test(path) && !isUnshipped(path) && !isIllustration(path);

/** A chart there is the operator's own input, if its image holds the folder. */
export const mayHoldBuiltInChart = (folder: string): boolean =>
  /(^|\/)(internal|resources|src\/main)(\/|$)/.test(folder);

const CONFIG_FOLDER = /(^|\/)config(\/|$)/;

/** Manifests there are the operator's own input, if its image holds the folder. */
export const mayHoldOperands = (folder: string): boolean =>
  /(^|\/)(addons|assets|data|kustomize|manifests|resources|templates)(\/|$)/.test(folder) &&
  !CONFIG_FOLDER.test(folder);

/** Where a project keeps the CRDs of others, to start a test's API server with. */
export const isAmongBorrowedCrds = (path: string): boolean =>
  /(^|\/)config\/crds?\/(external|third[-_]?party|dep(endencie)?s)[\w-]*\//.test(path);

/** Manifests among a Go program's sources are its input. It applies them itself, and may complete or replace them first. */
export const isAmongSources = (folder: string): boolean =>
  /(^|\/)(internal|pkg|controllers|bindata|kodata)(\/|$)/.test(folder) && !CONFIG_FOLDER.test(folder);

/** Its domain is reserved for examples. */
export const isExampleGroup = (group: string): boolean => /(^|\.)example\.(com|org|net)$/.test(group);

/** Where controller-gen writes the CRDs that all other copies are made from. */
export const isGeneratorOutput = (path: string): boolean => /(^|\/)config\/crds?\//.test(path);

/** Where a build gathers manifests that are written elsewhere. */
export const isBuildOutput = (path: string): boolean => /(^|\/)(dist|releases?)\//.test(path);

/** A snapshot of one release, such as `releases/widget-1.2.0.yaml`, is meant to stay as it is. */
export const snapshotVersionOf = (path: string): string | undefined =>
  /(?:^|[/_-])v?(\d+\.\d+(?:\.\d+)?)/.exec(path)?.[1];

/** For a file in a folder where the next release is prepared: its path once that is out. */
export const pathOnceReleased = (path: string): string =>
  path.replace(/^[\w-]*(packaging|staging|unreleased|next)\//i, "");

/** Scaffolding leaves patches beside its kustomizations that none lists until someone wants them. */
export const isNamedLikePatch = (path: string): boolean =>
  /(^|[/_.-])patch(es)?[/_.-]/i.test(path) && !/crd[^/]*$/i.test(path);

const PLACEHOLDER =
  /\$[{(A-Z]|\{\{|\[\[ [^[\]]* \]\]|<[\w .-]+>|[%@][A-Za-z_]{3,}[%@]|__\w+__|\b[A-Z]+_[A-Z_]+\b|^[A-Z]{4,}$|REPLACE|PLACEHOLDER|^(replace|change)-?me$/;

/** Whether a text holds something that a project's own scripts fill in. A value that is only put in capitals doesn't. */
export const isFilledInLater = (text: string, former?: string): boolean =>
  PLACEHOLDER.test(text) && (text === former || text !== former?.toUpperCase());

/** Scaffolding tools start a package at 0.0.0, 0.0.1 or 0.1.0, and a build that fills in the version leaves it there. */
export const isScaffolded = (version: string): boolean => /^v?0\.[01]\.[01]\b/.test(version);

/** kubebuilder starts each kind with a field that nothing reads. */
export const describesScaffoldField = (description: string): boolean =>
  /^[Ff]oo is an example field of /.test(description);

/** Whether the word that ends a tag says that it is no final release. */
export const namesAStage = (word: string): boolean =>
  /alpha|beta|^rc|candidate|^pre|dev|snapshot|nightly|next|canary|edge|test|experimental|stag|unstable/i.test(word);

/** What else than its name a chart's release tags may begin with. */
export const chartTagPrefixes = (name: string): string[] =>
  ["chart", "helm-chart", "helm"].flatMap((word) => [`${name}-${word}`, `${word}-${name}`, word]);

/** Nobody installs from a registry whose host says that it is for staging. */
export function isInStagingRegistry(image: string): boolean {
  const host = /^([^/:]*\.[^/:]*)(:\d+)?\//.exec(image)?.[1] ?? "";
  return host.split(".").some((label) => /^stag(e|ing)$/i.test(label));
}

/** By the last part of an image's name. */
export const isNamedLikeOperator = (name: string): boolean => /operator|controller|manager|webhook/.test(name);

/** A chart and its `-crds` companion, or a chart and a bundle of one name, are one operator. */
export const operatorBehind = (packageName: string): string =>
  packageName.toLowerCase().replace(/[-_]?(operator|controller|crds?|chart|helm|certified)\b/g, "");

/** A version that a build replaces, or that only marks the time between two releases. It is never published. */
export function isPlaceholderVersion(version: string | undefined): boolean {
  const suffix =
    /[-.+](snapshot|dev|devel|development|prerelease|unreleased|latest|local|main|master|git|dirty)([-.+]?\d*)?$/i;
  return (
    version !== undefined &&
    (/^v?0\.0\.0($|[-+])/.test(version) || suffix.test(version) || (!/^v?\d/.test(version) && isFilledInLater(version)))
  );
}

/** Such objects are read by a tool that builds or tests a package. No cluster takes them. */
export const isToolInput = (apiVersion: string): boolean =>
  /^(scorecard\.operatorframework\.io|kustomize\.config\.k8s\.io)\//.test(apiVersion);

/** Where catalogs keep the packages of many projects. */
export const isFolderOfOperators = (folder: string): boolean => /(^|\/)[\w-]*operators$/.test(folder);

/** Where a release's changes are written down: one file for all, or a fragment for each. */
export const isChangelog = (path: string): boolean =>
  /(^|\/)(change(log|s)|release[-_ ]?notes|news|history|upgrad(e|ing)(?!.test))[^/]*\.(md|markdown|rst|txt|adoc)$|(^|\/)(CHANGELOG|CHANGES)$/i.test(
    path,
  ) || /(^|\/)(\.chloggen|\.changes(et)?|\.?changelogs?(\.d)?|release-?notes)\//i.test(path);

/** Nothing that users run changes with it. */
export const isDocOrTest = (path: string): boolean =>
  /\.(md|markdown|rst|adoc|png|jpe?g|svg|gif)$|[._](test|spec)\.\w+$|(^|\/)(test_[^/]*|LICENSE|OWNERS|CODEOWNERS)$/.test(
    path,
  ) ||
  inFolder(String.raw`docs?|site|website|tests?|testdata|e2e|\.github`).test(path) ||
  isChangelog(path);

/** A project keeps it for its own tests and tools, so its users never hear of it. */
export const isFixture = (path: string): boolean =>
  inFolder(
    String.raw`hack|e2e|fixtures?|mocks?|testing|testutils?|[\w-]*[-_](?:tests?|testdata)|tests?[-_][\w-]*|\.github`,
    "i",
  ).test(path);

/** A Go constant or variable of this name is what applies where users set nothing. */
export const NAMES_DEFAULT = /^[dD]efault[A-Z]|^DEFAULT_|[a-z]Default$/;

export const NAMES_DEFAULTS_FUNCTION =
  /^(New|Get)?Defaults?(\w*(Config|Configuration|Options|Settings|Parameters|Params))?$/i;

/** A Go map of this name holds feature gates. */
export const NAMES_GATES = /(feature(gate|flag)s?|^(default|known|all|supported)?(features|gates))(map|defaults)?$/i;

/** A Go list or map of this name holds the values that users may choose from. */
export const NAMES_CHOICES =
  /^([sS]upported|[vV]alid|[aA]llowed|[aA]ccepted|[aA]vailable)[A-Z]|[a-z]Supported[A-Z]\w*s$/;

/** Code that names one of these makes a CRD's conversion itself. kubebuilder's, which leaves that to the manifest, names neither. */
export const SETS_UP_CONVERSION = /Strategy *[:=] *\w+\.WebhookConverter\b|\bConversionWebhook(::|\()/;
