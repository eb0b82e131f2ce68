import { type Config } from "./config/config.js";
import { type Report } from "./report.js";
import { type CheckOptions, type CommonOptions, type Sources } from "./sources.js";
export declare function filterFor(config: Config, { isExplicit }: Pick<Sources, "isExplicit">): {
    ships(path: string): boolean;
    isManifest(path: string): boolean;
};
export declare function checkSources(sources: Sources, options: CheckOptions): Promise<Report>;
/** Compares two revisions of a git repository. Throws `UsageError` for an unknown revision or a bad configuration. */
export declare function check(options?: CheckOptions): Promise<Report>;
/** Compares two files or two folders, with no git. */
export declare function diff(oldPath: string, newPath: string, options?: CommonOptions): Promise<Report>;
