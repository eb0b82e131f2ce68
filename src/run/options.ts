import type { Approvable, Mode } from "../model/report.ts";

export interface CommonOptions {
  /** A configuration file on disk, instead of the head's `.upgate.yaml`. */
  readonly config?: string | undefined;
  /** Files or folders of custom resources to run through the head. */
  readonly objects?: readonly string[] | undefined;
  /** Values files to try on both sides of each chart. */
  readonly values?: readonly string[] | undefined;
  /** Folders of charts, packaged or unpacked, to take dependencies and pins from. */
  readonly charts?: readonly string[] | undefined;
  /** Downloads the charts, remote bases and bundle images that the change needs. */
  readonly fetch?: boolean | undefined;
  /** Is told what is being downloaded. */
  readonly onProgress?: ((text: string) => void) | undefined;
}

export interface CheckOptions extends CommonOptions {
  /** Default: the current folder. */
  readonly repo?: string | undefined;
  /** Default: the merge base with the default branch; in release mode, the last release. */
  readonly base?: string | undefined;
  /** Default: the working tree. */
  readonly head?: string | undefined;
  readonly mode?: Mode | undefined;
  /** The configuration's path within the head. */
  readonly configPath?: string | undefined;
  /** Says which breaks the approval label declares. */
  readonly isApproved?: ((fingerprint: string, finding: Approvable) => boolean) | undefined;
  /** The change's own breaks are approved or, in release mode, all of them. */
  readonly approved?: boolean | undefined;
  /** The pull request's title and text, which may announce a break. */
  readonly description?: string | undefined;
  /** In release mode: what the pull request that was merged as a commit says, if there was one. */
  readonly pullRequestOf?:
    | ((commit: string) => Promise<{ readonly isApproved: boolean; readonly text: string } | undefined>)
    | undefined;
  /** The branch that the change is for, which picks the last release in a shallow clone. */
  readonly branch?: string | undefined;
  /** The tag being released, if the clone may lack it. */
  readonly tag?: string | undefined;
  /** Only this chart, bundle or KUDO package counts. */
  readonly package?: string | undefined;
  /** Also looks up what only the upgrade notes need: the change behind each warning, and what authors announced. */
  readonly isForNotes?: boolean | undefined;
  /** Added to git's environment, for credentials. */
  readonly gitEnvironment?: Readonly<Record<string, string>> | undefined;
}
